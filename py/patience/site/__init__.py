"""Builds and serves the static site."""

from __future__ import annotations

import sys
from pathlib import Path

from patience.errors import PatienceError
from patience.site.files import Files, read_folder
from patience.site.sources import BUILT_PARTS, language_codes

__all__ = ["build_site", "serve"]


def build_site(directory: Path, winnable: Path | None = None, config: Path | None = None) -> None:
    """Writes the complete site into the directory, and leaves any other files there alone.

    `winnable` is a winnable.json of one's own, to publish, and `config` a site.toml.
    """
    from patience.site.publish import publish

    files = _site(winnable, config)
    try:
        directory.mkdir(parents=True, exist_ok=True)
        publish(directory, files)
    except FileExistsError as error:
        raise PatienceError(f"{error.filename} is a file, not a directory.") from error
    except OSError as error:
        raise PatienceError(f"Cannot write the site into {directory}: {error.strerror}.") from error


def serve(port: int | None = None, config: Path | None = None) -> None:
    """Serves the site on loopback until interrupted, and prints its address."""
    from patience.site.server import listen

    with listen(port) as server:
        if not BUILT_PARTS.is_dir():
            print("Building the site...", file=sys.stderr, flush=True)
        server.site = _site(None, config)
        print(
            f"Patience is at http://127.0.0.1:{server.server_port}/ (Ctrl+C stops it)", flush=True
        )
        try:
            server.serve_forever()
        except KeyboardInterrupt:
            return


def _site(winnable: Path | None, config: Path | None) -> Files:
    from patience.site.config import Site, read_config
    from patience.site.deal_lists import winnable_list

    try:
        from patience.site.release import assemble

        # The owner's files are read first, so that a mistake in them is reported at once.
        site = read_config(config, language_codes()) if config else Site()
        deals = winnable_list(winnable, site.games, config and config.parent)
        return assemble(_parts(), deals, site)
    except ModuleNotFoundError as error:
        raise PatienceError(
            f"Building the site needs {error.name}. In a clone, `python build.py serve` and "
            "`python build.py site DIR` install it."
        ) from error
    except OSError as error:
        raise PatienceError(f"Cannot build the site: {error}.") from error


def _parts() -> Files:
    if BUILT_PARTS.is_dir():
        return read_folder(BUILT_PARTS)
    from patience.site.parts import make_parts

    return make_parts()
