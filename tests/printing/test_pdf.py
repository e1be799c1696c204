import re
import sys
from itertools import pairwise
from pathlib import Path

import pdfplumber
import pytest
from helpers import ROOT, write
from PIL import ExifTags, Image

from yatzy_cli.exchange.rule_files import load_rules

MM = 72 / 25.4
LONG = "Wilhelmina Wolfeschlegelsteinhausen-Berg"


def pages(file):
    """Each page's text, after checking that none of it leaves the page or crosses a cell's side."""
    with pdfplumber.open(file) as pdf:
        assert pdf.metadata["Title"]
        for page in pdf.pages:
            walls = [edge for edge in page.vertical_edges if edge["height"] > 20 * MM]
            for char in page.chars:
                assert 0 < char["x0"] <= char["x1"] < page.width
                assert 0 < char["top"] < char["bottom"] < page.height
                middle = (char["top"] + char["bottom"]) / 2
                assert not any(char["x0"] < w["x0"] < char["x1"] and w["top"] < middle < w["bottom"] for w in walls)
        return [page.extract_text(use_text_flow=True) for page in pdf.pages]


def box_size(file):
    with pdfplumber.open(file) as pdf:
        lines = pdf.pages[0].lines
    xs = sorted({round(line["x0"], 2) for line in lines if line["height"] > 50})
    ys = sorted({round(line["top"], 2) for line in lines if line["width"] > 300})
    return len(xs), min(b - a for a, b in pairwise(xs)) / MM, min(b - a for a, b in pairwise(ys)) / MM


@pytest.mark.parametrize(("players", "spread"), [(1, [1]), (4, [4]), (5, [3, 2]), (30, [4] * 6 + [3] * 2)])
def test_players_are_spread_over_pages(yatzy, players, spread):
    names = [f"Player{number:02}" for number in range(players)]
    assert yatzy.json("sheet", *names) == {"file": "yatzy-sheet.pdf"}
    yatzy("new-game", *names)
    yatzy("board --pdf board.pdf")
    for file in ("yatzy-sheet.pdf", "board.pdf"):
        assert [sum(name in text for name in names) for text in pages(file)] == spread


@pytest.mark.parametrize("options", ["", "--rules maxi --players 12", "--dice 6 --paper letter", "--columns 9"])
@pytest.mark.parametrize("template", ["default", "large-print"])
def test_a_box_takes_handwriting(yatzy, options, template):
    yatzy(f"sheet {options} --template {template}")
    columns, width, height = box_size("yatzy-sheet.pdf")
    assert columns <= 12
    assert width >= 9
    assert height >= 7
    assert "Yatzy" in pages("yatzy-sheet.pdf")[0]


def test_the_blank_sheet(yatzy):
    yatzy("sheet --copies 3 --with-rules --paper letter -o a.pdf")
    texts = pages("a.pdf")
    assert len(texts) == 4
    assert texts[0] == texts[2]
    for expected in ["Full house", "Hus", "Balance", "Best column", "Date", "Highest column", "−4", "✓", "+4"]:
        assert expected in texts[0]
    assert "three throws" in texts[3]
    yatzy("sheet -o b.pdf")
    for file, size in [("a.pdf", (612, 792)), ("b.pdf", (595, 842))]:
        with pdfplumber.open(file) as pdf:
            assert (round(pdf.pages[0].width), round(pdf.pages[0].height)) == size


@pytest.mark.parametrize("language", ["en", "da"])
def test_the_rules_take_one_page(yatzy, language):
    yatzy(f"sheet --rules maxi --template large-print --paper letter --lang {language} -o without.pdf")
    yatzy(f"sheet --rules maxi --template large-print --paper letter --lang {language} --with-rules")
    assert len(pages("yatzy-sheet.pdf")) == len(pages("without.pdf")) + 1


def test_the_same_input_gives_the_same_bytes(yatzy):
    for file in ("a.pdf", "b.pdf"):
        yatzy.process("sheet Åse Łukasz -o", file)
    assert Path("a.pdf").read_bytes() == Path("b.pdf").read_bytes()


def test_a_filled_sheet(game):
    game("play", stdin="4 -4\nhus 28")
    game("board --pdf running.pdf")
    words = pages("running.pdf")[0].split()
    assert words.count("−4") + words.count("−4,") == 2
    assert words.count("28") == 1
    game("record Anna=251,230,262 Bo=198,305,230")
    game("board --game 2 --pdf done.pdf")
    text = pages("done.pdf")[0]
    assert all(part in text for part in ["251", "★ 743", "★ 305", "Anna, 743", "Bo, 305"])


def test_names_print_as_typed(yatzy):
    names = ["<b>&", '<img src="x">', "ÅøŁŠ Жук Ωμ✓", LONG]
    assert yatzy("sheet", *names).err == ""
    text = "".join(pages("yatzy-sheet.pdf")[0].split())
    assert all("".join(name.split()) in text for name in names)
    warning = yatzy("sheet 李 -o other.pdf").err
    assert "李" in warning
    assert "--font" in warning


def test_standings_of_500_rows(as_typed, yatzy):
    yatzy("record --league Friday --date 2026-01-02", *(f"Player{n}={300 + n}" for n in range(499)), f"{LONG}=200")
    yatzy("record --league Friday --date 2026-02-06 Player498=251,230,262 Player1=198,305,230")
    yatzy("standings Friday --pdf table.pdf")
    texts = pages("table.pdf")
    whole = "\n".join(texts)
    assert all(f" Player{n} " in whole for n in range(499))
    assert all(f"Page {number} of {len(texts)}" in text for number, text in enumerate(texts, 1))
    assert all("Average" in text for text in texts[:-1])
    for expected in ["1 Player498 2 12.0", "2026-01-02 – 2026-02-06", "1 Player1 1 305", "6, 4, 2 and 0"]:
        assert expected in whole
    assert "High scores" in whole
    assert "points behind the best" in whole


def test_a_tournaments_pages(yatzy):
    names = [f"Player{number:02}" for number in range(89)] + [LONG]
    yatzy("tournament new Open", *names)
    first = yatzy.json("tournament next Open")["rounds"][0]["tables"][0]
    yatzy("tournament sheets Open -o sheets.pdf")
    sheets = pages("sheets.pdf")
    assert len(sheets) == 23
    assert all(part in sheets[0] for part in ["Open", "Round 1", "Table 1", "Game 1", first["players"][0][:8]])
    yatzy("tournament seating Open --pdf seating.pdf")
    seating = "\n".join(pages("seating.pdf"))
    assert all(seating.count(name) == 2 for name in names[:-1])
    yatzy("standings Open --pdf standings.pdf")
    assert "Player88" in "".join(pages("standings.pdf"))


def test_a_clubs_own_template(yatzy):
    Image.new("RGB", (60, 30), "red").save("logo.png")
    font = (ROOT / "yatzy_cli/templates/fonts/DejaVuSans-Bold.ttf").as_posix()
    text = f'title = "Klub Å"\nfooter = "Fridays"\nlogo = "logo.png"\npaper = "letter"\n[fonts]\nregular = "{font}"'
    yatzy("sheet --template", write("club.toml", text, "cp1252"))
    assert all(part in pages("yatzy-sheet.pdf")[0] for part in ["Klub Å", "Fridays"])
    with pdfplumber.open("yatzy-sheet.pdf") as pdf:
        assert len(pdf.pages[0].images) == 1
        assert pdf.pages[0].width == 612


@pytest.mark.parametrize(
    ("text", "key"),
    [
        ("margn = 3", "margn"),
        ("margin = 300", "margin"),
        ("margin = nan", "margin"),
        ('paper = "a3"', "paper"),
        ('[colours]\nink = "reddish"', "colours.ink"),
        ('logo = "missing.png"', "logo"),
        ('logo = "club.toml"', "logo"),
        ('[fonts]\nbold = "club.toml"', "fonts.bold"),
    ],
)
def test_a_mistake_in_a_template_is_named(yatzy, text, key):
    assert f"{key}:" in yatzy.refused("sheet --template", write("club.toml", text))
    assert not Path("yatzy-sheet.pdf").exists()


@pytest.mark.skipif(sys.platform == "win32", reason="needs resource limits")
def test_a_full_disk_leaves_no_half_pdf(yatzy, tmp_path):
    import resource

    write("old.pdf", "old")
    full = yatzy.process(
        "sheet -o old.pdf --force", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (999, 999))
    )
    assert full.status == 1
    assert "Cannot write old.pdf" in full.err
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("old.pdf", "old")]


def printed_grid(file):
    """Each row of the sheet, as its label's text and the texts in the first player's boxes."""
    with pdfplumber.open(file) as pdf:
        page = pdf.pages[0]
        ys = sorted({round(line["top"], 1) for line in page.lines if line["width"] > 400})
        xs = sorted({round(line["x0"], 1) for line in page.lines if line["height"] > 100})
        ys.append(2 * ys[-1] - ys[-2])
        return [
            (
                page.crop((0, top, xs[0], end)).extract_text(),
                page.crop((xs[0], top, page.width, end)).extract_text().split(),
            )
            for top, end in pairwise(ys)
        ]


@pytest.mark.parametrize("name", ["standard", "six-dice"])
def test_a_sheet_filled_in_by_its_own_labels_gives_the_programs_sums(yatzy, name):
    rules = load_rules(name)
    yatzy(f"new-game Anna --rules {name}")
    yatzy.play_out(1, seed=3, rules=rules)
    for face in range(1, 7):
        yatzy(f"correct {face}.2 {'+6' if face == 6 else 'ok'}")
    yatzy("board --pdf done.pdf")
    named = {}
    boxes = []
    for label, texts in printed_grid("done.pdf"):
        numbers = [0 if text in "✓×" else int(text.replace("−", "-")) for text in texts]
        if "add the marks" in label or "all boxes from One pair to Yatzy" in label:
            worked_out = [sum(column) for column in zip(*boxes, strict=True)]
            boxes = []
        elif found := re.search(r"(\d+) \+ balance", label):
            worked_out = [int(found[1]) + balance for balance in named["Balance"]]
        elif found := re.search(r"(\d+) if A is (\d+) or more", label):
            worked_out = [int(found[1]) * (points >= int(found[2])) for points in named["A"]]
        elif "A + B + C" in label:
            worked_out = [sum(parts) for parts in zip(named["A"], named["B"], named["C"], strict=True)]
        elif "add your 3 column totals" in label:
            worked_out = [sum(named["Column"])]
        elif "your highest column total" in label:
            worked_out = [max(named["Column"])]
        else:
            boxes.append(numbers)
            continue
        assert numbers == worked_out, label
        named[label.split()[0]] = worked_out
    player = yatzy.json("board")["players"][0]
    assert named["B"] == [0, 50, 0]
    assert named["Total"] == [player["total"]]
    assert named["Best"] == [player["best_column"]]


@pytest.mark.parametrize("options", ["", "--paper letter", "--lang da"])
def test_a_league_of_eight_takes_one_page(yatzy, options):
    names = ["Anna", "Søren", "Åse", "Bo", "Carl", "Dorte", "Erik", "Wilhelmina Berg"]
    for game in range(8):
        results = (f"{names[(game + seat) % 8]}={200 + 7 * game + seat},230,{240 + seat % 2}" for seat in range(4))
        yatzy(f"record --league L --date 2026-01-0{game + 1}", *results)
    yatzy(f"standings L --pdf table.pdf {options}")
    (text,) = pages("table.pdf")
    assert " 0 games" not in text
    assert " 0 spil" not in text
    with pdfplumber.open("table.pdf") as pdf:
        words = pdf.pages[0].extract_words()
    top = next(word["top"] for word in words if word["text"] == "Wilhelmina" and word["x0"] < 100)
    ends = [word["x1"] for word in words if abs(word["top"] - top) < 2][3:]
    gaps = [after - before for before, after in pairwise(ends)]
    assert len(gaps) == 8
    assert max(gaps) - min(gaps) < 0.5


def test_a_logo_from_a_camera_stands_upright(yatzy):
    picture = Image.new("RGB", (60, 30))
    notes = Image.Exif()
    notes[ExifTags.Base.Orientation] = 6
    picture.save("logo.jpg", exif=notes)
    yatzy("sheet -o a.pdf --template", write("club.toml", 'logo = "logo.jpg"'))
    with pdfplumber.open("a.pdf") as pdf:
        assert pdf.pages[0].images[0]["srcsize"] == (30, 60)


def test_a_name_that_cannot_be_shaped_is_warned_of(yatzy):
    assert "prints wrongly: محمد علي and שרה." in yatzy("sheet 'محمد علي' שרה Søren").err
    assert yatzy("sheet Σοφία Søren --force").err == ""
