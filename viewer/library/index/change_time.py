"""When a file last changed, by the time that no program sets back. On Windows, `st_ctime` is its creation."""

import os
import sys
from pathlib import Path

if sys.platform == "win32":
    import ctypes
    import msvcrt
    from ctypes import wintypes

    _READ_ATTRIBUTES = 0x80
    _SHARED_WITH_ALL = 7
    _OPEN_EXISTING = 3
    _FILE_BASIC_INFO = 0
    _BasicInfo = ctypes.c_int64 * 5  # the times of creation, access, writing and change, and the attributes
    _CHANGE_TIME = 3
    _kernel = ctypes.WinDLL("kernel32")
    _kernel.CreateFileW.restype = wintypes.HANDLE

    def change_time(file: Path | int, _: os.stat_result) -> int:
        """0 where the drive keeps no such time. A path is opened so that it stands in no other program's way."""
        if isinstance(file, int):
            return _of_handle(wintypes.HANDLE(msvcrt.get_osfhandle(file)))
        opened = _kernel.CreateFileW(str(file), _READ_ATTRIBUTES, _SHARED_WITH_ALL, None, _OPEN_EXISTING, 0, None)
        try:
            return _of_handle(wintypes.HANDLE(opened))
        finally:
            _kernel.CloseHandle(wintypes.HANDLE(opened))

    def _of_handle(handle: wintypes.HANDLE) -> int:
        """Return the change time that Windows keeps for an open file."""
        info = _BasicInfo()
        _kernel.GetFileInformationByHandleEx(handle, _FILE_BASIC_INFO, ctypes.byref(info), ctypes.sizeof(info))
        return int(info[_CHANGE_TIME])

else:

    def change_time(_: Path | int, status: os.stat_result) -> int:
        return status.st_ctime_ns
