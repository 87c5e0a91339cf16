"""Cuts from Pyodide's interpreter the libraries that the page never imports: a third of its bytes.

Every function keeps its number and all data its address, so nothing else need change.
"""

from collections.abc import Collection, Iterator
from io import BytesIO

from patience.errors import PatienceError

# The page may not import these. Each span below holds only their code or data, in link order.
CUT_MODULES = (
    *("_bz2", "_ctypes", "_elementtree", "_lzma", "_multibytecodec", "_sqlite3", "_zstd"),
    *("ctypes", "pyexpat", "sqlite3", "unicodedata", "xml"),
)
_CODE = (  # from one exported function up to another
    (b"PyInit__ctypes", b"PyInit__bz2"),
    (b"PyInit__sqlite3", b"PyInit__zstd"),
    (b"PyInit_pyexpat", b"PyInit_unicodedata"),
    (b"PyInit_xxsubtype", b"PyInit__testclinic_limited"),
    (b"lzma_code", b"ZDICT_trainFromBuffer_fastCover"),
)
_DATA = b"Parse($self, data, isfinal", b"This module performs file control"  # two docstrings

_SHARED_SIZE = 150  # Pyodide's build merges functions that are alike, which small ones often are
_TRAP = b"\x00\x00\x0b"  # a function body: no locals, `unreachable`, `end`
_FUNCTION, _GLOBAL = 0, 3
_IMPORTS, _EXPORTS, _BODIES, _SEGMENTS, _SEGMENT_COUNT = 2, 7, 10, 11, 12


def trimmed(wasm: bytes, used_exports: Collection[bytes]) -> bytes:
    reader, sections = BytesIO(wasm[8:]), {}
    while kind := reader.read(1):
        sections[kind[0]] = _sized(reader)
    exports = [(_sized(it), it.read(1)[0], _number(it)) for it in _items(sections[_EXPORTS])]
    numbers = {name: number for name, kind, number in exports if kind == _FUNCTION}
    segments = [  # each has its address between two fixed parts
        (it.read(2), _number(it), it.read(1), _sized(it)) for it in _items(sections[_SEGMENTS])
    ]
    try:
        cut = {n for first, last in _CODE for n in range(numbers[first], numbers[last])}
        start, end = (next(at for _, at, _, data in segments if mark in data) for mark in _DATA)
    except (KeyError, StopIteration) as error:
        raise PatienceError("This Pyodide is laid out otherwise: see trimming.py.") from error

    bodies = enumerate(map(_sized, _items(sections[_BODIES])), _imported(sections[_IMPORTS]))
    sections[_BODIES] = _vector(
        [_with_size(_TRAP if n in cut and len(body) > _SHARED_SIZE else body) for n, body in bodies]
    )
    sections[_EXPORTS] = _vector(
        [
            _with_size(name) + bytes([kind]) + _written(number)
            for name, kind, number in exports
            if name in used_exports or kind not in (_FUNCTION, _GLOBAL)
        ]
    )
    kept = [
        opening + _written(address, is_signed=True) + closing + _with_size(data)
        for opening, address, closing, data in segments
        if not start < address < end
    ]
    sections[_SEGMENTS], sections[_SEGMENT_COUNT] = _vector(kept), _written(len(kept))
    return wasm[:8] + b"".join(bytes([kind]) + _with_size(it) for kind, it in sections.items())


def _imported(section: bytes) -> int:
    """How many functions are imported. They are numbered first. The other imports are globals."""
    count = 0
    for reader in _items(section):
        _sized(reader), _sized(reader)
        is_function = reader.read(1)[0] == _FUNCTION
        count += is_function
        _number(reader) if is_function else reader.read(2)
    return count


def _items(section: bytes) -> Iterator[BytesIO]:
    """The reader, once for each item that the caller then reads from it."""
    reader = BytesIO(section)
    return (reader for _ in range(_number(reader)))


def _number(reader: BytesIO) -> int:
    [byte] = reader.read(1)
    return byte if byte < 0x80 else byte - 0x80 + (_number(reader) << 7)


def _sized(reader: BytesIO) -> bytes:
    return reader.read(_number(reader))


def _written(number: int, *, is_signed: bool = False) -> bytes:
    if number < (0x40 if is_signed else 0x80):
        return bytes([number])
    return bytes([number & 0x7F | 0x80]) + _written(number >> 7, is_signed=is_signed)


def _with_size(content: bytes) -> bytes:
    return _written(len(content)) + content


def _vector(items: list[bytes]) -> bytes:
    return _written(len(items)) + b"".join(items)
