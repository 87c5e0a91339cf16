"""Finds Chromium and starts it under Playwright. Run as a module, it installs one if need be."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import Browser, Playwright, sync_playwright

_NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
_MISSING = (
    "Chromium was not found, and Playwright could not download it. Install it (on Debian: "
    "apt-get install chromium), or set PATIENCE_CHROMIUM to the program's path."
)
# The address bar's pop-ups cost every new profile over a second of CPU. This flag replaces
# Playwright's own, so the rest are those of its list that bear on a page or on the network.
_FEATURES_OFF = """WebUIOmniboxPopup WebUIOmniboxAimPopup WebUIOmniboxFullPopup InitialWebUI
WebUIReloadButton AvoidUnnecessaryBeforeUnloadCheckSync DestroyProfileOnBrowserClose HttpsUpgrades
HttpsFirstBalancedModeAutoEnable LensOverlay MediaRouter PaintHolding ThirdPartyStoragePartitioning
AvoidCorsURLLoaderRestartOnRedirect OptimizationHints NetworkTimeServiceQuerying AimEnabled
PreconnectToSearch"""
QUIET = "--disable-features=" + ",".join(_FEATURES_OFF.split())


def find(playwright: Playwright) -> str | None:
    if chosen := os.environ.get("PATIENCE_CHROMIUM"):
        return chosen
    downloaded = playwright.chromium.executable_path
    installed = (path for name in _NAMES if (path := shutil.which(name)))
    return next(installed, downloaded if Path(downloaded).exists() else None)


def launch(playwright: Playwright, *arguments: str) -> Browser:
    path = find(playwright)
    if path is None:
        sys.exit(_MISSING)
    return playwright.chromium.launch(executable_path=path, args=[QUIET, *arguments])


if __name__ == "__main__":
    with sync_playwright() as started:
        found = find(started)
    install = [sys.executable, "-m", "playwright", "install", "--no-shell", "chromium"]
    if found is None and subprocess.run(install).returncode:
        sys.exit(_MISSING)
