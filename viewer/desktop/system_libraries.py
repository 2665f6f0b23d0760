"""The system libraries that Qt's window needs on Linux. Only the standard library is used, so set-up can ask too."""

from __future__ import annotations

import ctypes
import os
import sys

# Each library, and its package on Debian and Ubuntu.
_ALWAYS = {
    "libGL.so.1": "libgl1",
    "libEGL.so.1": "libegl1",
    "libfontconfig.so.1": "libfontconfig1",
    "libdbus-1.so.3": "libdbus-1-3",
    "libxkbcommon.so.0": "libxkbcommon0",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libgssapi_krb5.so.2": "libgssapi-krb5-2",
}
_FOR_X11 = {
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-randr.so.0": "libxcb-randr0",
}


def missing_packages(for_x11: bool = True) -> list[str]:
    """Returns the Linux packages whose libraries the window needs but cannot load."""
    if sys.platform != "linux":
        return []
    missing = []
    for library, package in (_ALWAYS | _FOR_X11 if for_x11 else _ALWAYS).items():
        try:
            ctypes.CDLL(library)
        except OSError:
            missing.append(package)
    return missing


def advice(packages: list[str]) -> str:
    """Return the sentence that says how to install these missing packages."""
    from viewer.base.translation import tr  # not at the top: set-up runs this file without the package

    return tr(
        "Qt needs system libraries that are missing. On Debian or Ubuntu: sudo apt install {packages}",
        packages=" ".join(packages),
    )


def why_no_window() -> str | None:
    """Return why Qt could not open a window, or None. Qt itself would abort the process."""
    from viewer.base.translation import tr  # not at the top: set-up runs this file without the package

    platform = os.environ.get("QT_QPA_PLATFORM", "")
    if sys.platform != "linux" or platform not in ("", "xcb") or (not platform and os.environ.get("WAYLAND_DISPLAY")):
        return None
    if not os.environ.get("DISPLAY"):
        return tr("there is no display to open the window on. See scoresheet --help for the commands that need none.")
    missing = missing_packages()
    return advice(missing) if missing else None
