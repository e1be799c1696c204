"""Showing a file in the program that the user has for its kind."""

import contextlib
import os
import subprocess
import sys
from pathlib import Path

from yatzy_cli.base.i18n import _
from yatzy_cli.cli import terminal

_QUICK_FAILURE = 1  # seconds; a viewer that lives longer has opened


def open_in_viewer(path: Path) -> None:
    """typer.launch would let the viewer write into our output, and does not notice that it fails."""
    try:
        if sys.platform == "win32":
            os.startfile(path.absolute())
        else:
            command = ["open" if sys.platform == "darwin" else "xdg-open", str(path.absolute())]
            silent = subprocess.DEVNULL
            viewer = subprocess.Popen(command, stdin=silent, stdout=silent, stderr=silent, start_new_session=True)
            with contextlib.suppress(subprocess.TimeoutExpired):
                if viewer.wait(_QUICK_FAILURE):
                    raise OSError
    except OSError:
        terminal.warn(_("No program here could show {file}. Open it yourself.", file=path))
