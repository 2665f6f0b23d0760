"""Other programs that some tests use. CI installs them all for Linux, so there nothing is skipped."""

import os
import sys

import pytest

from viewer.base.programs import find_program

SCORESHEET = [sys.executable, "-m", "viewer"]


def program(name):
    path = find_program(name, "/usr/games")
    if not path and os.environ.get("CI") and sys.platform == "linux":
        pytest.fail(f"{name} is not installed")
    return path or pytest.skip(f"{name} is not installed")
