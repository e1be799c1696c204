"""Redraw the docs' pictures: of PDFs, of pages, and of the terminal. It takes Chromium."""

import html
import json
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import pexpect
import pypdfium2
import pyte
from demo import fill, yatzy
from playwright.sync_api import Browser, sync_playwright

from yatzy_cli.base.places import shipped

PICTURES = Path(__file__).parent.parent / "docs" / "pictures"
PDFS = {
    "sheet": "sheet Anna Søren Åse Bo --output",
    "standings": "standings Friday --pdf",
    "diploma": "season diplomas Friday --output",
}
PLAYERS = ["Anna", "Bo", "Carl", "Dorte", "Erik", "Freja", "Gorm", "Hanne", "Ida", "Jens", "Karen", "Lars"]
TERMINAL = "margin: 0; padding: 12px; width: 80ch; font: 15px/1.17 DejaVu Sans Mono; color: #eee; background: #222"


def command(store: Path, line: str) -> list[str]:
    return [sys.executable, "-m", "yatzy_cli", "--store", str(store), "--lang", "en", *line.split()]


def draw_pdfs(store: Path) -> None:
    for name, line in PDFS.items():
        pdf = store.with_name(f"{name}.pdf")
        yatzy(store, "--lang", "en", *line.split(), pdf, quiet=True)
        page = pypdfium2.PdfDocument(pdf.read_bytes())[0]
        page.render(scale=1.4, grayscale=True).to_pil().save(PICTURES / f"{name}.png", optimize=True)


def draw_terminal(browser: Browser, name: str, store: Path, line: str, keys: str) -> None:
    """Run a command line in a terminal, type the keys, and save a picture of the screen under `name`."""
    screen = pyte.Screen(80, 24)
    stream = pyte.ByteStream(screen)
    program, *arguments = command(store, line)
    with pexpect.spawn(program, arguments, dimensions=(24, 80)) as child:
        for typed in ("", keys):
            child.send(typed)
            child.expect(pexpect.TIMEOUT, timeout=5)
        stream.feed(child.before)
    page = browser.new_page()
    text = "\n".join(screen.display).rstrip()
    page.set_content(f'<pre style="{TERMINAL}">{html.escape(text)}</pre>')
    page.locator("pre").screenshot(path=PICTURES / f"{name}.png")


@contextmanager
def served(store: Path, options: str) -> Iterator[None]:
    with subprocess.Popen(command(store, f"serve --json {options}"), stdout=subprocess.PIPE) as server:
        try:
            assert server.stdout
            server.stdout.readline()
            yield
        finally:
            server.terminate()


def draw_pages(browser: Browser, store: Path) -> None:
    with served(store, "--port 0"):
        for name, locale in {"phone": "en", "phone-da": "da"}.items():
            page = browser.new_page(viewport={"width": 360, "height": 740}, device_scale_factor=1.5, locale=locale)
            link = json.loads(subprocess.check_output(command(store, "link --game 1 --json")))
            page.goto(link["url"])
            for face in "66655":
                page.locator("#faces").get_by_label(face).click()
            page.locator(".offer").first.wait_for()
            page.screenshot(path=PICTURES / f"{name}.png")
    with served(store, "--address 192.168.1.20"):  # This is how it would be shown in a hall.
        page = browser.new_page(viewport={"width": 960, "height": 540}, locale="en")
        page.goto("http://127.0.0.1:8045/projector/Cup")
        page.screenshot(path=PICTURES / "projector.png")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        club = Path(folder, "club")
        fill(club)
        draw_pdfs(club)
        store = Path(folder, "store")
        turns = shipped("data", "demo-game.txt").read_bytes().splitlines(keepends=True)
        yatzy(store, "play", "Anna", "Søren", "Åse", "--date", "2026-12-24", typed=b"".join(turns[:60]), quiet=True)
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        draw_terminal(browser, "play", store, "play", "66655")
        yatzy(store, "draw", "Friday", *PLAYERS[:7], "--date", "2026-01-09", "--seed", "1", quiet=True)
        draw_terminal(browser, "desk", store, "desk Friday", "1\r251230262743198305")
        yatzy(store, "tournament", "new", "Cup", *PLAYERS, "--seed", "1", quiet=True)
        yatzy(store, "tournament", "next", "Cup", quiet=True)
        draw_pages(browser, store)


if __name__ == "__main__":
    main()
