"""Launch Services opens documents only with bundles, so an install from Python gets a small one in ~/Applications."""

from __future__ import annotations

import ctypes
import os
import platform
import plistlib
import shlex
import shutil
from pathlib import Path

from viewer import __version__
from viewer.base.folders import FOLDERS, make_folder
from viewer.base.programs import run_program
from viewer.base.resources import data_file
from viewer.base.translation import tr
from viewer.desktop.association import window_command
from viewer.reading.inputs.registry import DOCUMENT_SUFFIXES

BUNDLE_ID = "org.scoresheet.Scoresheet"
PGN_TYPE = "com.apple.chess.pgn"  # Apple's Chess owns the type, so we import it
_SERVICES = "/System/Library/Frameworks/CoreServices.framework"
_LSREGISTER = f"{_SERVICES}/Frameworks/LaunchServices.framework/Support/lsregister"
_LAUNCHER = "open-scoresheet"
_ALL_ROLES, _UTF8 = 0xFFFFFFFF, 0x08000100

# Also what the packaged bundle declares.
INFO = {
    "CFBundleIdentifier": BUNDLE_ID,
    "CFBundleName": "Scoresheet",
    "CFBundlePackageType": "APPL",
    "CFBundleShortVersionString": __version__,
    "CFBundleVersion": __version__,
    "NSHighResolutionCapable": True,
    "CFBundleDocumentTypes": [
        {
            "CFBundleTypeName": "Chess games (PGN)",
            "CFBundleTypeRole": "Editor",
            "LSHandlerRank": "Default",
            "LSItemContentTypes": [PGN_TYPE],
        },
        {
            "CFBundleTypeName": "Text",
            "CFBundleTypeRole": "Viewer",
            "LSHandlerRank": "Alternate",
            "LSItemContentTypes": ["public.plain-text"],
        },
        {
            "CFBundleTypeName": "Chess books and databases",
            "CFBundleTypeRole": "Viewer",
            "LSHandlerRank": "Alternate",
            "CFBundleTypeExtensions": [suffix[1:] for suffix in DOCUMENT_SUFFIXES],
        },
    ],
    "UTImportedTypeDeclarations": [
        {
            "UTTypeIdentifier": PGN_TYPE,
            "UTTypeConformsTo": ["public.plain-text"],
            "UTTypeTagSpecification": {
                "public.filename-extension": ["pgn"],
                "public.mime-type": ["application/vnd.chess-pgn"],
            },
        }
    ],
}


def _own_bundle() -> Path:
    """Returns the path of the bundle that registering creates in the user's Applications folder."""
    return Path.home() / "Applications/Scoresheet.app"


def _is_ours(bundle: Path) -> bool:
    """Tells whether a bundle holds the launcher that registering writes."""
    return (bundle / "Contents/MacOS" / _LAUNCHER).exists()


def is_registered() -> bool:
    """Return whether `register` has left its bundle or, for a packaged program, its marker file."""
    return _is_ours(_own_bundle()) or _marker().exists()


def _marker() -> Path:
    """Return the empty file which says that the packaged program is registered."""
    return FOLDERS.user_state_path / "registered"


def register(command: list[str]) -> None:
    """Registers the application bundle with Launch Services, creating one unless the program is packaged."""
    packaged = [folder for folder in Path(command[0]).parents if folder.suffix == ".app"] if len(command) == 1 else []
    bundle = packaged[0] if packaged else _own_bundle()
    if not packaged:
        if bundle.exists() and not _is_ours(bundle):
            raise FileExistsError(tr("{bundle} is another copy of Scoresheet; register from that one", bundle=bundle))
        for folder in ("MacOS", "Resources"):
            (bundle / "Contents" / folder).mkdir(parents=True, exist_ok=True)
        launcher = bundle / "Contents/MacOS" / _LAUNCHER
        launcher.write_bytes(os.fsencode(f'#!/bin/sh\nexec {shlex.join(command)} "$@"\n'))
        launcher.chmod(0o755)
        shutil.copyfile(data_file("resources/scoresheet.icns"), bundle / "Contents/Resources/scoresheet.icns")
        info = INFO | {"CFBundleExecutable": _LAUNCHER, "CFBundleIconFile": "scoresheet.icns"}
        info["LSArchitecturePriority"] = [platform.machine()]  # or a script is started under Rosetta
        (bundle / "Contents/Info.plist").write_bytes(plistlib.dumps(info))
    _tell_launch_services("-u", bundle)  # or it keeps what it knew of an earlier bundle
    _tell_launch_services("-f", bundle)
    _become_default()
    if packaged:
        make_folder(_marker().parent)
        _marker().touch()


def unregister() -> None:
    """Withdraws the bundle from Launch Services, and deletes it if registering created it."""
    for bundle in (_own_bundle(), *Path(window_command()[0]).parents):
        if bundle.name == "Scoresheet.app" and bundle.exists():
            _tell_launch_services("-u", bundle)
    if _is_ours(_own_bundle()):
        shutil.rmtree(_own_bundle())
    _marker().unlink(missing_ok=True)


def _tell_launch_services(flag: str, bundle: Path) -> None:
    """Runs lsregister on a bundle with this flag."""
    run_program(_LSREGISTER, flag, bundle)


def _become_default() -> None:
    """Ask Launch Services to open PGN files with our bundle."""
    services = ctypes.CDLL(f"{_SERVICES}/CoreServices")
    string, set_handler = services.CFStringCreateWithCString, services.LSSetDefaultRoleHandlerForContentType
    string.restype, string.argtypes = ctypes.c_void_p, [ctypes.c_void_p, ctypes.c_char_p, ctypes.c_uint32]
    set_handler.argtypes = [ctypes.c_void_p, ctypes.c_uint32, ctypes.c_void_p]
    status = set_handler(string(None, PGN_TYPE.encode(), _UTF8), _ALL_ROLES, string(None, BUNDLE_ID.encode(), _UTF8))
    if status:
        raise OSError(
            tr("Launch Services answered {status}; choose Scoresheet under Get Info, Open with", status=status)
        )
