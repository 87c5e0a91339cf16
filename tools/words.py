"""Writes locale/patience.pot, and brings each translation up to date with it."""

import sys

from patience.errors import PatienceError
from patience.site.sources import source_root
from patience.site.translation import update_po_files

if __name__ == "__main__":
    try:
        for path in update_po_files(source_root()):
            print(f"Wrote {path.relative_to(source_root())}")
    except PatienceError as error:
        sys.exit(str(error))
