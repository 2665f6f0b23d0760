"""Other programs that some tests use. CI installs them all, so there nothing is skipped."""

import os
import shutil
import sys

import pytest

SCORESHEET = [sys.executable, "-m", "viewer"]


def find_program(name):
    return shutil.which(name, path=os.environ["PATH"] + os.pathsep + "/usr/games")


def program(name):
    path = find_program(name)
    if not path and os.environ.get("CI"):
        pytest.fail(f"{name} is not installed")
    return path or pytest.skip(f"{name} is not installed")
