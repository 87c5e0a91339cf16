import doctest
import subprocess
import sys
from pathlib import Path

import pytest

import patience

PAGE = Path(__file__).parents[2] / "docs" / "python-api.md"


def test_the_documented_example_runs():
    results = doctest.testfile(str(PAGE), module_relative=False, encoding="utf-8")
    assert results.attempted > 10
    assert results.failed == 0


@pytest.mark.parametrize("name", patience.__all__)
def test_every_public_name_exists_and_is_documented(name):
    assert getattr(patience, name)
    assert name in dir(patience)
    assert f"`{name}" in PAGE.read_text(encoding="utf-8")


def test_other_names_are_not_offered():
    assert not hasattr(patience, "DECK")


def test_importing_the_package_loads_nothing_else():
    script = "import sys, patience; print([m for m in sys.modules if m.startswith('patience')])"
    source = Path(patience.__file__).parents[1]
    output = subprocess.check_output([sys.executable, "-c", script], cwd=source, text=True)
    assert output == "['patience']\n"
