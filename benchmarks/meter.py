"""Run a command, and write what it used to a file: python benchmarks/meter.py REPORT COMMAND...

Linux starts a process's peak memory at the peak of the process that started it. The benchmark grows large, so it
has this small program start whatever it measures.
"""

import json
import os
import signal
import subprocess
import sys
import time

# The peak memory comes in bytes on macOS, and in kilobytes on Linux.
UNITS_PER_MEGABYTE = 2**20 if sys.platform == "darwin" else 2**10


def main(report: str, command: list[str]) -> int:
    """Run the command, pass Ctrl-C on to it, and return its exit status."""
    start = time.perf_counter()
    child = subprocess.Popen(command)
    signal.signal(signal.SIGINT, lambda number, _frame: os.kill(child.pid, number))
    _pid, wait_status, usage = os.wait4(child.pid, 0)
    used = {
        "seconds": time.perf_counter() - start,
        "megabytes": usage.ru_maxrss / UNITS_PER_MEGABYTE,
        "processor_seconds": usage.ru_utime + usage.ru_stime,
    }
    with open(report, "w", encoding="utf-8") as file:
        json.dump(used, file)
    child.returncode = os.waitstatus_to_exitcode(wait_status)
    return child.returncode


if __name__ == "__main__":
    sys.exit(main(sys.argv[1], sys.argv[2:]))
