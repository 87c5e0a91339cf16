"""`python -m patience`."""

import sys

from patience.cli import main

if __name__ == "__main__":
    sys.exit(main())
