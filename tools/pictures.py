"""Redraw the README's pictures of the sheet and the standings."""

import tempfile
from pathlib import Path

import pypdfium2
from demo import fill, yatzy

DOCS = Path(__file__).parent.parent / "docs"
PAGES = {"sheet": ["sheet", "Anna", "Søren", "Åse", "Bo", "--output"], "standings": ["standings", "Friday", "--pdf"]}


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        fill(store := Path(folder, "store"))
        for name, arguments in PAGES.items():
            yatzy(store, "--lang", "en", *arguments, pdf := Path(folder, f"{name}.pdf"), quiet=True)
            page = pypdfium2.PdfDocument(pdf.read_bytes())[0]
            page.render(scale=1.4, grayscale=True).to_pil().save(DOCS / f"{name}.png", optimize=True)


if __name__ == "__main__":
    main()
