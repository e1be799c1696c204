"""What has to be asked of Windows itself. Elsewhere, each answers with None or False."""

import contextlib
import locale
import os
import stat
import sys
from typing import TextIO

_PROCESS_ESCAPE_CODES = 0x0004
_CURSOR_COLUMN = 2  # This is its place in CONSOLE_SCREEN_BUFFER_INFO.


def language() -> str | None:
    """Return the language of Windows, such as da_DK."""
    if sys.platform == "win32":
        import ctypes

        return locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage())
    return None


def list_and_decimal_marks() -> tuple[str, str] | None:
    """Return the region's marks. Excel reads a CSV file by those, whatever the language."""
    if sys.platform == "win32":
        import winreg

        with (
            contextlib.suppress(OSError),
            winreg.OpenKey(winreg.HKEY_CURRENT_USER, r"Control Panel\International") as key,
        ):
            between, point = (str(winreg.QueryValueEx(key, name)[0]) for name in ("sList", "sDecimal"))
            if between in (",", ";") and point in (",", "."):
                return ";" if between == point else between, point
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
        about = (ctypes.c_short * 11)()
        stream.write("\r\x1b[0m")
        stream.flush()
        if has_moved := bool(console.GetConsoleScreenBufferInfo(handle, about) and about[_CURSOR_COLUMN]):
            stream.write("\r    \r")
        return has_moved
    return False


def may_garble(stream: TextIO) -> bool:
    """Tell whether the stream may lead to PowerShell 5.1, which reads a pipe as MS-DOS text. Its > is a pipe too."""
    with contextlib.suppress(OSError):
        return sys.platform == "win32" and stat.S_ISFIFO(os.fstat(stream.fileno()).st_mode)
    return False
