"""Write the snapshot of the interface anew. `git diff` then shows what a change does to it."""

import os
import sys

import pytest

if __name__ == "__main__":
    os.environ["YATZY_NEW_SNAPSHOT"] = "1"
    sys.exit(pytest.main(["-q", "tests/project/test_interface.py"]))
