"""Keeps the results of slow build steps in build/cache, by what went into them."""

import os
import shutil
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from patience.site.files import Files, fingerprint
from patience.site.sources import source_root

_RESULTS_KEPT = 3  # for each step, beside any used in the last ten minutes
_IN_USE_SECONDS = 600


def cache_folder() -> Path:
    return Path(os.environ.get("PATIENCE_CACHE") or source_root() / "build" / "cache").resolve()


def cached(step: str, inputs: Files, make: Callable[[Path], None]) -> Path:
    """The folder that `make` fills from these inputs.

    It appears whole or not at all, so builds may run side by side or be interrupted.
    """
    shelf = cache_folder() / step
    result = shelf / fingerprint(inputs)
    if result.is_dir():
        result.touch()
        return result
    shelf.mkdir(parents=True, exist_ok=True)
    _drop_old_results(shelf)
    with tempfile.TemporaryDirectory(dir=shelf) as scratch:
        draft = Path(scratch) / "draft"
        draft.mkdir()
        make(draft)
        try:
            draft.rename(result)
        except OSError:
            if not result.is_dir():  # otherwise another build got there first
                raise
    return result


def _drop_old_results(shelf: Path) -> None:
    try:
        used = sorted((path.stat().st_mtime, path) for path in shelf.iterdir())
    except FileNotFoundError:  # another build is tidying
        return
    for when, path in used[:-_RESULTS_KEPT]:
        if time.time() - when > _IN_USE_SECONDS:
            shutil.rmtree(path, ignore_errors=True)
