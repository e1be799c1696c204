"""Redraw the README's pictures of the sheet, the standings and a phone. The last takes Chromium."""

import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pypdfium2
from demo import fill, yatzy
from playwright.sync_api import sync_playwright

from yatzy_cli.base.places import shipped

DOCS = Path(__file__).parent.parent / "docs"
PAGES = {"sheet": ["sheet", "Anna", "Søren", "Åse", "Bo", "--output"], "standings": ["standings", "Friday", "--pdf"]}


def draw_phone(store: Path) -> None:
    turns = shipped("data", "demo-game.txt").read_bytes().splitlines(keepends=True)[:60]
    yatzy(store, "play", "Anna", "Søren", "Åse", "--date", "2026-12-24", typed=b"".join(turns), quiet=True)
    command = [sys.executable, "-m", "yatzy_cli", "--store", str(store), "--json"]
    with (
        subprocess.Popen([*command, "serve", "--port", "0"], stdout=subprocess.PIPE) as server,
        sync_playwright() as playwright,
    ):
        try:
            assert server.stdout
            server.stdout.readline()
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
            page = browser.new_page(viewport={"width": 360, "height": 740}, device_scale_factor=1.5, locale="en")
            page.goto(json.loads(subprocess.check_output([*command, "link", "--game", "1"]))["url"])
            for face in "66655":
                page.locator("#faces").get_by_label(face).click()
            page.locator(".offer").first.wait_for()
            page.screenshot(path=DOCS / "phone.png")
        finally:
            server.terminate()


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        draw_phone(Path(folder, "phone"))
        fill(store := Path(folder, "store"))
        for name, arguments in PAGES.items():
            yatzy(store, "--lang", "en", *arguments, pdf := Path(folder, f"{name}.pdf"), quiet=True)
            page = pypdfium2.PdfDocument(pdf.read_bytes())[0]
            page.render(scale=1.4, grayscale=True).to_pil().save(DOCS / f"{name}.png", optimize=True)


if __name__ == "__main__":
    main()
