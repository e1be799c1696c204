"""A real terminal emulator around a real process."""

import sys
import time

import pytest

on_a_terminal = pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")

# These are what a terminal sends for the keys. Enter is "\r", and Tab is "\t".
UP = "\x1b[A"
DOWN = "\x1b[B"
RIGHT = "\x1b[C"
PAGE_DOWN = "\x1b[6~"
ESCAPE = "\x1b"
BACKSPACE = "\x7f"
CTRL_C = "\x03"
CTRL_D = "\x04"
CLEAR_LINE = "\x15"  # This is Ctrl-U.

SECONDS_TO_WAIT = 60


class Terminal:
    """One yatzy command that runs in a terminal. `lines` is what is on the screen, and `raw` is all that it wrote."""

    def __init__(self, yatzy, line, rows=24, columns=80, term="xterm"):
        import os

        import pexpect
        import pyte

        program, *arguments = yatzy.command(line)
        self.child = pexpect.spawn(
            program, arguments, dimensions=(rows, columns), encoding="utf-8", env=os.environ | {"TERM": term}
        )
        self.child.delaybeforesend = None
        self.screen = pyte.Screen(columns, rows)
        self.screen.write_process_input = self.child.send
        self.stream = pyte.Stream(self.screen)
        self.raw = ""

    @property
    def lines(self):
        return [line.rstrip() for line in self.screen.display]

    def wait(self, condition):
        """Wait until the condition is met. It is a text that must be on the screen, or a function that must be true."""
        import pexpect

        def is_met():
            if callable(condition):
                return condition()
            return condition in "\n".join(self.lines)

        deadline = time.monotonic() + SECONDS_TO_WAIT
        while not is_met():
            assert time.monotonic() < deadline, "\n".join(self.lines)
            try:
                text = self.child.read_nonblocking(size=65536, timeout=0.05)
            except pexpect.TIMEOUT:
                continue
            self.raw += text
            self.stream.feed(text)

    def type(self, keys, then):
        """Press the keys, and wait for the condition `then`."""
        self.child.send(keys)
        self.wait(then)

    def prompt(self, text):
        """Return the condition that the screen's last line is this text."""
        return lambda: self.lines[-1] == text

    def row(self, label):
        """Return a row of the board, as a list of boxes for each player. It is empty if the row is not in view."""
        for line in self.lines:
            if line.startswith(label):
                _label, *players = line.split("│")
                return [boxes.split() for boxes in players]
        return []

    def end(self, keys):
        """Press the keys, wait for the command to end, and return its exit status."""
        self.child.send(keys)
        self.raw += self.child.read()
        self.child.close()
        return self.child.exitstatus
