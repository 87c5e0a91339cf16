"""Benchmarks. Each part is a module with `run(quick)`, which prints Markdown tables."""

import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent

# Measure this checkout, whatever version may be installed.
sys.path.insert(0, str(ROOT / "py"))
