"""Set up .venv, and run one of the project's tasks in it.

python tools/task.py demo|test|lint|format|messages|interface|reference|pictures|bench

It is written in Python, so that it works in PowerShell too. Further arguments go to the task.
"""

import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
TEMPLATE_CHECKS = ["-m djlint --lint --check yatzy_cli/templates/pages"]
BIOME = {"lint": "ci --error-on-warnings", "format": "format --write"}  # It checks the pages' scripts and styles.
TASKS = {  # Each has the extra that it needs installed, and what it runs with Python.
    "demo": ("", ["tools/demo.py"]),
    "test": ("test", ["-m pytest -n auto --dist worksteal"]),
    "lint": ("lint", ["-m ruff check .", "-m ruff format --check .", "-m mypy", *TEMPLATE_CHECKS]),
    "format": ("lint", ["-m ruff format .", "-m djlint --reformat --quiet yatzy_cli/templates/pages"]),
    "messages": ("test", ["tools/messages.py"]),
    "interface": ("test", ["tools/interface.py"]),
    "reference": ("", ["tools/command_reference.py"]),
    "pictures": ("test", ["tools/pictures.py"]),
    "bench": ("bench", ["benchmarks/run.py"]),
}


def run(*command: str | Path) -> None:
    if status := subprocess.call(command, cwd=ROOT):
        sys.exit(status)


def install(extra: str) -> Path:
    """Make sure that the environment has the project with this extra, and return its Python.

    The benchmark measures an ordinary install, as users have it. The other tasks get an editable one.
    """
    is_ordinary = extra == "bench"
    folder = ROOT / (".venv-bench" if is_ordinary else ".venv")
    python = folder / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
    if not python.exists():
        run(sys.executable, "-m", "venv", folder)
    marker = folder / f"has-{extra}"
    is_up_to_date = marker.exists() and marker.stat().st_mtime >= (ROOT / "pyproject.toml").stat().st_mtime
    if is_ordinary or not is_up_to_date:
        print(f"Installing into {folder.name}, which takes a minute the first time.", flush=True)
        options = ["--quiet"] if is_ordinary else ["--quiet", "--editable"]
        project = f".[{extra}]" if extra else "."
        run(python, "-m", "pip", "install", *options, project)
        marker.write_text("done")
    return python


def run_biome(arguments: str) -> None:
    npx = shutil.which("npx")
    if npx is None:
        sys.exit("The pages' scripts and styles are checked with Biome, which takes Node.js. Install that.")
    run(npx, "--yes", "@biomejs/biome@2.6.12", *arguments.split())


def main(task: str = "", *arguments: str) -> None:
    if task not in TASKS:
        sys.exit(__doc__)
    if task in BIOME:
        run_biome(BIOME[task])
    extra, steps = TASKS[task]
    python = install(extra)
    for step in steps:
        run(python, *step.split(), *arguments)


if __name__ == "__main__":
    main(*sys.argv[1:])
