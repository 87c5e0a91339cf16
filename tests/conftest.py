"""What every test may use."""

from functools import cache

import pytest
from hypothesis import settings

from patience.site import build_site, parts
from pseudo_language import build_pseudo_site

# The same examples on every run, and no failure merely because the machine is busy.
settings.register_profile("repeatable", derandomize=True, deadline=None, database=None)
settings.load_profile("repeatable")

# Tests that change the sources build in a process of their own, so here the parts never change.
parts.make_parts = cache(parts.make_parts)


@pytest.fixture(scope="session")
def site_dir(tmp_path_factory):
    """The built site, two folders below the top of its host. Tests must not change it."""
    directory = tmp_path_factory.mktemp("host") / "games" / "patience"
    build_site(directory)
    return directory


@pytest.fixture(scope="session")
def pseudo_site_dir(tmp_path_factory):
    """The site with one more language, in which every text is bracketed. See pseudo_language.py."""
    return build_pseudo_site(tmp_path_factory.mktemp("pseudo"))
