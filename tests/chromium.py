"""Finds the browser for tests and benchmarks. Run as a script, it installs one if there is none."""

import os
import shutil
import subprocess
import sys

_NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")


def executable():
    """None stands for Playwright's own."""
    return os.environ.get("MLSTEPS_CHROMIUM") or next(filter(None, map(shutil.which, _NAMES)), None)


def launch(playwright):
    return playwright.chromium.launch(executable_path=executable())


if __name__ == "__main__" and not executable():
    subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=True)
