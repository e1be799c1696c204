"""These tests check that the benchmark measures a command's memory, and not its own."""

import subprocess
import sys
from pathlib import Path

import pytest

BENCHMARKS = Path(__file__).parents[2] / "benchmarks"
A_LARGE_BENCHMARK = """
import sys
from timing import python, run

held = b"x" * 200 * 2**20
print(run(python(sys.argv[1])).megabytes)
"""

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the benchmark does not run on Windows")


def megabytes_of(code):
    printed = subprocess.check_output([sys.executable, "-c", A_LARGE_BENCHMARK, code], cwd=BENCHMARKS)
    return float(printed)


def test_a_small_command_is_not_charged_with_the_benchmarks_memory():
    assert megabytes_of("pass") < 50


def test_a_command_is_charged_with_what_it_holds():
    assert 100 < megabytes_of("held = b'x' * 100 * 2**20") < 150
