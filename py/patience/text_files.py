"""Bytes as text, however an editor saved them."""

import codecs
import json


def _as_windows(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    if error.encoding != "utf-8":
        return "\0", error.end  # which no text holds
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error("windows-1252", _as_windows)


def decoded(content: bytes) -> str:
    """UTF-8, UTF-16 or UTF-32. Bytes that are not UTF-8 are what Windows editors call ANSI."""
    return content.decode(json.detect_encoding(content), "windows-1252")
