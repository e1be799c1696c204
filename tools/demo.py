"""Play a game and load a made-up club in a scratch store, and show the board and the standings."""

import contextlib
import subprocess
import sys
import tempfile
from pathlib import Path

from yatzy_cli.base.places import shipped


def yatzy(store: Path, *arguments: str | Path, typed: bytes = b"", quiet: bool = False) -> None:
    command = [sys.executable, "-m", "yatzy_cli", "--store", store, *arguments]
    subprocess.run(command, input=typed, capture_output=quiet, check=True)


def fill(store: Path) -> None:
    """Put the demo's game in the store, and its club as the league Friday with three seasons."""
    yatzy(store, "play", "Anna", "Søren", "Åse", typed=shipped("data", "demo-game.txt").read_bytes(), quiet=True)
    files = [shipped("data", f"demo-club-{part}.csv") for part in ("results", "boxes")]
    yatzy(store, "import", *files, "--league", "Friday", quiet=True)
    for label, date in {"New Year": "2026-01-01", "Winter": "2026-02-06", "Spring": "2026-03-20"}.items():
        yatzy(store, "season", "start", "Friday", label, "--date", date, quiet=True)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        store = Path(folder)
        fill(store)
        if sys.argv[1:] == ["serve"]:
            with contextlib.suppress(KeyboardInterrupt, subprocess.CalledProcessError):
                yatzy(store, "serve")
            return
        for arguments in (["board"], ["standings", "Friday"], ["season", "list", "Friday"], ["evening", "Friday"]):
            print("\n$ yatzy", *arguments, flush=True)
            yatzy(store, *arguments)
    print(f"\nTo see this club in a browser: {sys.executable} tools/demo.py serve")
    print(f"To play yourself: {Path(sys.executable).with_name('yatzy')} play Anna Bo")


if __name__ == "__main__":
    main()
