"""This module asks Windows what only it can tell. On other systems, each function returns None or False."""

import contextlib
import locale
import os
import stat
import sys
from typing import TextIO

_PROCESS_ESCAPE_CODES = 0x0004
# Windows' CONSOLE_SCREEN_BUFFER_INFO is eleven short integers, and the third is the cursor's column.
_BUFFER_INFO_LENGTH = 11
_CURSOR_COLUMN = 2


def language() -> str | None:
    """Return the language of Windows, such as da_DK."""
    if sys.platform == "win32":
        import ctypes

        return locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage())
    return None


def list_and_decimal_marks() -> tuple[str, str] | None:
    """Return the region's list separator and decimal mark. Excel reads CSV by those, whatever the language."""
    if sys.platform == "win32":
        import winreg

        with (
            contextlib.suppress(OSError),
            winreg.OpenKey(winreg.HKEY_CURRENT_USER, r"Control Panel\International") as key,
        ):
            separator = str(winreg.QueryValueEx(key, "sList")[0])
            decimal_mark = str(winreg.QueryValueEx(key, "sDecimal")[0])
            if separator in (",", ";") and decimal_mark in (",", "."):
                if separator == decimal_mark:
                    separator = ";"
                return separator, decimal_mark
    return None


def refuses_escape_codes(stream: TextIO) -> bool:
    """Ask the console to take escape codes, and tell whether it refuses."""
    if sys.platform == "win32":
        import ctypes
        import msvcrt

        console = ctypes.windll.kernel32
        mode = ctypes.c_ulong()
        handle = ctypes.c_void_p(msvcrt.get_osfhandle(stream.fileno()))
        is_console = console.GetConsoleMode(handle, ctypes.byref(mode))
        if not (is_console and console.SetConsoleMode(handle, mode.value | _PROCESS_ESCAPE_CODES)):
            return True
        # Some agree and still print them, which moves the cursor.
        buffer_info = (ctypes.c_short * _BUFFER_INFO_LENGTH)()
        stream.write("\r\x1b[0m")
        stream.flush()
        has_answered = bool(console.GetConsoleScreenBufferInfo(handle, buffer_info))
        has_moved = has_answered and buffer_info[_CURSOR_COLUMN] != 0
        if has_moved:
            stream.write("\r    \r")
        return has_moved
    return False


def may_garble(stream: TextIO) -> bool:
    """Tell whether the stream may lead to PowerShell 5.1, which reads a pipe as MS-DOS text. Its > is a pipe too."""
    with contextlib.suppress(OSError):
        return sys.platform == "win32" and stat.S_ISFIFO(os.fstat(stream.fileno()).st_mode)
    return False
