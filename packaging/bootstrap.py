#!/usr/bin/env python3
"""Sets Scoresheet up in .venv with nothing but Python 3.11 or later, then does one thing:

run [ARGUMENT ...]   start the viewer, or one of its commands
test [ARGUMENT ...]  run the tests
lint                 run ruff and mypy
package              build the self-contained package for this system
"""

from __future__ import annotations

import hashlib
import os
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
ENVIRONMENT = ROOT / ".venv"
PYTHON = str(ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python"))
LOCK = ROOT / "requirements.lock"
_COMPILED = ("viewer.library.search.positions.segment", "viewer.reading.sheets.search", "viewer.writing.bulk_spelling")
_COMPILE = "; ".join(f"import {module}; {module}.compile_ahead()" for module in _COMPILED)
_EXTRAS = {"run": "", "test": "[dev]", "lint": "[dev]", "package": "[package]"}


def install_system_packages(packages: list[str]) -> None:
    """Install them where we may; else name them."""
    if not packages:
        return
    sudo = [] if os.geteuid() == 0 else ["sudo"] if sys.stdin.isatty() else ["sudo", "-n"]
    if all(map(shutil.which, ["apt-get", *sudo[:1]])):
        print(f"Installing {' '.join(packages)}", file=sys.stderr)
        apt = [*sudo, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-q"]
        subprocess.run([*apt, "update"], stdout=sys.stderr, check=False)
        if not subprocess.run(
            [*apt, "install", "-y", "--no-install-recommends", *packages], stdout=sys.stderr, check=False
        ).returncode:
            return
    print(f"Please install these, or your system's equivalents: sudo apt install {' '.join(packages)}", file=sys.stderr)


def missing_system_packages() -> list[str]:
    if sys.platform != "linux":
        return []
    packages: list[str] = runpy.run_path(str(ROOT / "viewer/desktop/system_libraries.py"))["missing_packages"]()
    if not any(Path("/usr/share/fonts").glob("**/*.[ot]t[fc]")):
        packages.append("fonts-dejavu-core")
    if (
        not Path(PYTHON).exists()
        and subprocess.run([sys.executable, "-c", "import ensurepip"], capture_output=True, check=False).returncode
    ):
        packages.append("python3-venv")
    return packages


def has_pip() -> bool:
    """Tell whether .venv has a Python that can install packages."""
    command = [PYTHON, "-c", "import pip, ssl"]
    return Path(PYTHON).exists() and not subprocess.run(command, capture_output=True, check=False).returncode


def prepare(extras: str) -> None:
    install_system_packages(missing_system_packages())
    wanted = hashlib.sha256(LOCK.read_bytes() + (ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT)).hexdigest()
    stamp = ENVIRONMENT / f"installed{extras}"
    if stamp.exists() and stamp.read_text() == wanted:
        return
    print("Setting up .venv; this takes a minute the first time.", file=sys.stderr)
    if not has_pip():  # one that works is kept, since another Python's files would mix with its own
        subprocess.run([sys.executable, "-m", "venv", "--clear", ENVIRONMENT], check=True)
    subprocess.run(
        [PYTHON, "-m", "pip", "install", "--quiet", "--constraint", LOCK.name, "--editable", f".{extras}"],
        cwd=ROOT,
        stdout=sys.stderr,
        check=True,
    )
    subprocess.run([PYTHON, "-m", "compileall", "-q", ROOT / "viewer"], check=False)
    subprocess.run([PYTHON, "-P", "-c", _COMPILE], check=False)
    stamp.write_text(wanted)


def main() -> int:
    action, *arguments = sys.argv[1:] or [""]
    if action not in _EXTRAS:
        sys.exit(__doc__)
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Scoresheet needs Python 3.11 or later.")
    try:
        prepare(_EXTRAS[action])
    except subprocess.CalledProcessError:
        sys.exit("The set-up failed; the messages above say why.")
    commands = {
        "run": [["-P", "-m", "viewer", *arguments]],
        "test": [["-m", "pytest", "-n", "auto", *arguments]],
        "lint": [["-m", "ruff", "check", "."], ["-m", "ruff", "format", "--check", "."], ["-m", "mypy"]],
        "package": [["packaging/build.py", *arguments]],
    }
    try:
        return max(
            subprocess.call([PYTHON, *command], cwd=None if action == "run" else ROOT) % 256
            for command in commands[action]
        )
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main())
