# The PyInstaller recipe for all three systems. build.py runs it and wraps the result.
import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules

from viewer.desktop.association.macos import BUNDLE_ID, INFO

root = Path(SPECPATH).parent
icon = str(root / "resources" / ("scoresheet.icns" if sys.platform == "darwin" else "scoresheet.ico"))
analysis = Analysis(
    [str(root / "packaging/entry.py")],
    pathex=[str(root)],
    hiddenimports=collect_submodules("viewer"),
    datas=[
        (str(root / "resources"), "viewer/_data/resources"),
        (str(root / "packaging/linux"), "viewer/_data/packaging/linux"),
        (str(root / "docs"), "viewer/_data/docs"),
        (str(root / "CHANGELOG.md"), "viewer/_data"),
        (str(root / "LICENSE"), "."),
        *collect_data_files("ocn"),
    ],
    excludes=["tkinter"],
    module_collection_mode={"viewer.reading.compiled": "py"},  # Numba caches what it compiles by the source file
)
archive = PYZ(analysis.pure)
programs = [
    EXE(archive, analysis.scripts, exclude_binaries=True, name=name, console=console, icon=icon)
    for name, console in (("scoresheet-gui", False), ("scoresheet", True))
]
folder = COLLECT(*programs, analysis.binaries, analysis.datas, name="scoresheet")
if sys.platform == "darwin":
    info = INFO | {"CFBundleExecutable": "scoresheet-gui", "LSBackgroundOnly": False}
    BUNDLE(folder, name="Scoresheet.app", icon=icon, bundle_identifier=BUNDLE_ID, info_plist=info)
