"""A real terminal emulator around a real process."""

import sys
import time

import pytest

on_a_terminal = pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")


class Terminal:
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
        import pexpect

        met = condition if callable(condition) else lambda: condition in "\n".join(self.lines)
        deadline = time.monotonic() + 60
        while not met():
            assert time.monotonic() < deadline, "\n".join(self.lines)
            try:
                self.raw += (text := self.child.read_nonblocking(65536, 0.05))
                self.stream.feed(text)
            except pexpect.TIMEOUT:
                continue

    def type(self, keys, then):
        self.child.send(keys)
        self.wait(then)

    def prompt(self, text):
        return lambda: self.lines[-1] == text

    def row(self, label):
        return [
            part.split() for part in next((line for line in self.lines if line.startswith(label)), "").split("│")[1:]
        ]

    def end(self, keys):
        self.child.send(keys)
        self.raw += self.child.read()
        self.child.close()
        return self.child.exitstatus
