import re
import sys
from itertools import pairwise
from pathlib import Path

import pdfplumber
import pytest
from helpers import ROOT, write
from PIL import ExifTags, Image

from yatzy_cli.exchange.rule_files import load_rules

MM = 72 / 25.4  # A PDF is measured in points, 72 to the inch.
LETTER = (612, 792)
A4 = (595, 842)
LONG_NAME = "Wilhelmina Wolfeschlegelsteinhausen-Berg"


def assert_that_the_text_fits(page):
    """No character may leave the page or cross the side of a cell."""
    walls = [edge for edge in page.vertical_edges if edge["height"] > 20 * MM]
    for char in page.chars:
        assert 0 < char["x0"] <= char["x1"] < page.width
        assert 0 < char["top"] < char["bottom"] < page.height
        middle = (char["top"] + char["bottom"]) / 2
        for wall in walls:
            if char["x0"] < wall["x0"] < char["x1"]:
                assert not wall["top"] < middle < wall["bottom"]


def checked_pages(file):
    """Return each page's text, after checking that the file has a title and that its text fits."""
    with pdfplumber.open(file) as pdf:
        assert pdf.metadata["Title"]
        for page in pdf.pages:
            assert_that_the_text_fits(page)
        return [page.extract_text(use_text_flow=True) for page in pdf.pages]


def gaps_between(positions):
    return [after - before for before, after in pairwise(positions)]


def grid_lines(file):
    """Return where the first page's upright lines stand, and where its level lines lie."""
    with pdfplumber.open(file) as pdf:
        lines = pdf.pages[0].lines
    upright = sorted({round(line["x0"], 2) for line in lines if line["height"] > 50})
    level = sorted({round(line["top"], 2) for line in lines if line["width"] > 300})
    return upright, level


def paper_size(file):
    with pdfplumber.open(file) as pdf:
        return round(pdf.pages[0].width), round(pdf.pages[0].height)


def without_spaces(text):
    return "".join(text.split())


@pytest.mark.parametrize(
    ("players", "players_per_page"),
    [
        pytest.param(1, [1], id="one_player"),
        pytest.param(4, [4], id="four_fill_a_page"),
        pytest.param(5, [3, 2], id="a_fifth_is_not_left_alone"),
        pytest.param(30, [4, 4, 4, 4, 4, 4, 3, 3], id="thirty_players"),
    ],
)
def test_players_are_spread_over_pages(yatzy, players, players_per_page):
    names = [f"Player{number:02}" for number in range(players)]
    assert yatzy.json("sheet", *names) == {"file": "yatzy-sheet.pdf"}
    yatzy("new-game", *names)
    yatzy("board --pdf board.pdf")
    for file in ("yatzy-sheet.pdf", "board.pdf"):
        for page, expected in zip(checked_pages(file), players_per_page, strict=True):
            assert sum(name in page for name in names) == expected


@pytest.mark.parametrize("options", ["", "--rules maxi --players 12", "--dice 6 --paper letter", "--columns 9"])
@pytest.mark.parametrize("template", ["default", "large-print"])
def test_a_box_takes_handwriting(yatzy, options, template):
    yatzy(f"sheet {options} --template {template}")
    upright, level = grid_lines("yatzy-sheet.pdf")
    assert len(upright) <= 12
    assert min(gaps_between(upright)) / MM >= 9
    assert min(gaps_between(level)) / MM >= 7
    assert "Yatzy" in checked_pages("yatzy-sheet.pdf")[0]


def test_blank_sheets_come_in_copies_with_the_rules_last(yatzy):
    yatzy("sheet --copies 3 --with-rules --paper letter -o letter.pdf")
    first_copy, _second_copy, third_copy, rules = checked_pages("letter.pdf")
    assert first_copy == third_copy
    for expected in ["Full house", "Hus", "Balance", "Best column", "Date", "Highest column", "−4", "✓", "+4"]:
        assert expected in first_copy
    assert "three throws" in rules
    assert paper_size("letter.pdf") == LETTER


def test_the_paper_is_a4_unless_another_is_asked_for(yatzy):
    yatzy("sheet -o sheet.pdf")
    assert paper_size("sheet.pdf") == A4


@pytest.mark.parametrize("language", ["en", "da"])
def test_the_rules_take_one_page(yatzy, language):
    yatzy(f"sheet --rules maxi --template large-print --paper letter --lang {language} -o without.pdf")
    yatzy(f"sheet --rules maxi --template large-print --paper letter --lang {language} --with-rules")
    assert len(checked_pages("yatzy-sheet.pdf")) == len(checked_pages("without.pdf")) + 1


def test_the_same_input_gives_the_same_bytes(yatzy):
    for file in ("a.pdf", "b.pdf"):
        yatzy.process("sheet Åse Łukasz -o", file)
    assert Path("a.pdf").read_bytes() == Path("b.pdf").read_bytes()


def test_a_running_games_sheet_shows_its_entries(game):
    game("play", stdin="4 -4\nhus 28")
    game("board --pdf running.pdf")
    words = checked_pages("running.pdf")[0].split()
    assert words.count("−4") + words.count("−4,") == 2  # One is the hint on how to mark, and one is Anna's mark.
    assert words.count("28") == 1


def test_a_leavers_sheet_has_no_balance_that_63_cannot_be_added_to(game):
    game("score Anna fours 8")
    game("leave Anna")
    game("board --pdf game.pdf")
    (page,) = checked_pages("game.pdf")
    sheet, _key = page.split("Marks in Fours")
    assert sheet.count("−4") == 1  # It is in the box, and not under it as a balance.


def test_a_finished_games_sheet_stars_the_winners(game):
    game("record Anna=251,230,262 Bo=198,305,230")
    game("board --game 2 --pdf done.pdf")
    page = checked_pages("done.pdf")[0]
    for expected in ["251", "★ 743", "★ 305", "Anna, 743", "Bo, 305"]:
        assert expected in page


def test_names_print_as_typed(yatzy):
    names = ["<b>&", '<img src="x">', "ÅøŁŠ Жук Ωμ✓", LONG_NAME]
    assert yatzy("sheet", *names).err == ""
    page = checked_pages("yatzy-sheet.pdf")[0]
    for name in names:
        assert without_spaces(name) in without_spaces(page)


def test_a_name_that_the_font_lacks_is_warned_of(yatzy):
    warning = yatzy("sheet 李 -o other.pdf").err
    assert "李" in warning
    assert "--font" in warning


def test_standings_of_500_rows_run_over_numbered_pages_with_headings(as_typed, yatzy):
    totals = {f"Player{number}": 300 + number for number in range(499)}
    results = [f"{name}={total}" for name, total in totals.items()]
    yatzy("record --league Friday --date 2026-01-02", *results, f"{LONG_NAME}=200")
    yatzy("record --league Friday --date 2026-02-06 Player498=251,230,262 Player1=198,305,230")
    yatzy("standings Friday --pdf table.pdf")

    pages = checked_pages("table.pdf")
    for number, page in enumerate(pages, 1):
        assert f"Page {number} of {len(pages)}" in page
    for page in pages[:-1]:
        assert "Average" in page

    whole = "\n".join(pages)
    for name in totals:
        assert f" {name} " in whole
    for expected in ["1 Player498 2 12.0", "2026-01-02 – 2026-02-06", "1 Player1 1 305", "6, 4, 2 and 0"]:
        assert expected in whole
    assert "High scores" in whole
    assert "points behind the best" in whole


def test_a_tournament_of_90_prints_its_sheets_seating_and_standings(yatzy):
    names = [f"Player{number:02}" for number in range(89)]
    yatzy("tournament new Open", *names, LONG_NAME)
    first_table = yatzy.json("tournament next Open")["rounds"][0]["tables"][0]

    yatzy("tournament sheets Open -o sheets.pdf")
    sheets = checked_pages("sheets.pdf")
    assert len(sheets) == 23  # That many tables seat 90 players, at most four at each.
    start_of_a_name = first_table["players"][0][:8]  # The long name takes more than one line.
    for expected in ["Open", "Round 1", "Table 1", "Game 1", start_of_a_name]:
        assert expected in sheets[0]

    yatzy("tournament seating Open --pdf seating.pdf")
    seating = "\n".join(checked_pages("seating.pdf"))
    for name in names:
        assert seating.count(name) == 2

    yatzy("standings Open --pdf standings.pdf")
    assert "Player88" in "".join(checked_pages("standings.pdf"))


def test_a_clubs_own_template_sets_the_title_footer_logo_and_paper(yatzy):
    Image.new("RGB", (60, 30), "red").save("logo.png")
    font = (ROOT / "yatzy_cli/templates/fonts/DejaVuSans-Bold.ttf").as_posix()
    template = f"""\
title = "Klub Å"
footer = "Fridays"
logo = "logo.png"
paper = "letter"
[fonts]
regular = "{font}"
"""
    yatzy("sheet --template", write("club.toml", template, "cp1252"))
    page = checked_pages("yatzy-sheet.pdf")[0]
    assert "Klub Å" in page
    assert "Fridays" in page
    with pdfplumber.open("yatzy-sheet.pdf") as pdf:
        assert len(pdf.pages[0].images) == 1
        assert pdf.pages[0].width == LETTER[0]


@pytest.mark.parametrize(
    ("text", "key"),
    [
        pytest.param("margn = 3", "margn", id="a_misspelt_key"),
        pytest.param("margin = 300", "margin", id="too_wide_a_margin"),
        pytest.param("margin = nan", "margin", id="a_margin_that_is_no_number"),
        pytest.param('paper = "a3"', "paper", id="an_unknown_paper"),
        pytest.param('[colours]\nink = "reddish"', "colours.ink", id="an_unknown_colour"),
        pytest.param('logo = "missing.png"', "logo", id="a_missing_logo"),
        pytest.param('logo = "club.toml"', "logo", id="a_logo_that_is_no_picture"),
        pytest.param('[fonts]\nbold = "club.toml"', "fonts.bold", id="a_font_that_is_no_font"),
    ],
)
def test_a_mistake_in_a_template_is_named(yatzy, text, key):
    assert f"{key}:" in yatzy.refused("sheet --template", write("club.toml", text))
    assert not Path("yatzy-sheet.pdf").exists()


@pytest.mark.skipif(sys.platform == "win32", reason="needs resource limits")
def test_a_full_disk_leaves_no_half_pdf(yatzy, tmp_path):
    import resource

    def limit_files_to_999_bytes():
        resource.setrlimit(resource.RLIMIT_FSIZE, (999, 999))

    write("old.pdf", "old")
    full = yatzy.process("sheet -o old.pdf --force", preexec_fn=limit_files_to_999_bytes)
    assert full.status == 1
    assert "Cannot write old.pdf" in full.err
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("old.pdf", "old")]


def printed_rows(file):
    """Return each row of a sheet for one player, as its label and the texts in its boxes."""
    with pdfplumber.open(file) as pdf:
        page = pdf.pages[0]
        level = sorted({round(line["top"], 1) for line in page.lines if line["width"] > 400})
        end_of_labels = min(round(line["x0"], 1) for line in page.lines if line["height"] > 100)
        row_height = level[-1] - level[-2]
        level.append(level[-1] + row_height)  # This takes in the row below the last line.
        rows = []
        for top, bottom in pairwise(level):
            label = page.crop((0, top, end_of_labels, bottom)).extract_text()
            boxes = page.crop((end_of_labels, top, page.width, bottom)).extract_text()
            rows.append((label, boxes.split()))
        return rows


def number_in(box):
    """A tick and a cross both count as 0."""
    return 0 if box in "✓×" else int(box.replace("−", "-"))


def follow_the_label(label, rows_to_add, sums):
    """Work out a row as its label tells a player to. Return None if the label asks for no sum."""
    if "add the marks" in label or "all boxes from One pair to Yatzy" in label:
        totals = [sum(column) for column in zip(*rows_to_add, strict=True)]
        rows_to_add.clear()
        return totals
    if found := re.search(r"(\d+) \+ balance", label):
        return [int(found[1]) + balance for balance in sums["Balance"]]
    if found := re.search(r"(\d+) if A is (\d+) or more", label):
        bonus, threshold = map(int, found.groups())
        return [bonus if points >= threshold else 0 for points in sums["A"]]
    if "A + B + C" in label:
        return [sum(parts) for parts in zip(sums["A"], sums["B"], sums["C"], strict=True)]
    if "add your 3 column totals" in label:
        return [sum(sums["Column"])]
    if "your highest column total" in label:
        return [max(sums["Column"])]
    return None


@pytest.mark.parametrize("name", ["standard", "six-dice"])
def test_a_sheet_filled_in_by_its_own_labels_gives_the_programs_sums(yatzy, name):
    rules = load_rules(name)
    yatzy(f"new-game Anna --rules {name}")
    yatzy.play_out(players=1, seed=3, rules=rules)
    for mark in ["1.2 ok", "2.2 ok", "3.2 ok", "4.2 ok", "5.2 ok", "6.2 +6"]:  # These win the second column's bonus.
        yatzy(f"correct {mark}")
    yatzy("board --pdf done.pdf")

    sums = {}  # Each row of sums goes by the first word of its label.
    rows_to_add = []
    for label, boxes in printed_rows("done.pdf"):
        printed = [number_in(box) for box in boxes]
        worked_out = follow_the_label(label, rows_to_add, sums)
        if worked_out is None:
            rows_to_add.append(printed)
        else:
            assert printed == worked_out, label
            sums[label.split()[0]] = worked_out

    anna = yatzy.json("board")["players"][0]
    assert sums["B"] == [0, 50, 0]
    assert sums["Total"] == [anna["total"]]
    assert sums["Best"] == [anna["best_column"]]


@pytest.mark.parametrize("options", ["", "--paper letter", "--lang da"])
def test_a_league_of_eight_takes_one_page_with_evenly_spaced_columns(yatzy, options):
    names = ["Anna", "Søren", "Åse", "Bo", "Carl", "Dorte", "Erik", "Wilhelmina Berg"]
    for game in range(8):
        results = []
        for seat in range(4):
            name = names[(game + seat) % len(names)]
            first_column = 200 + 7 * game + seat
            third_column = 240 + seat % 2
            results.append(f"{name}={first_column},230,{third_column}")
        yatzy(f"record --league L --date 2026-01-0{game + 1}", *results)
    yatzy(f"standings L --pdf table.pdf {options}")
    (page,) = checked_pages("table.pdf")
    assert " 0 games" not in page
    assert " 0 spil" not in page

    with pdfplumber.open("table.pdf") as pdf:
        words = pdf.pages[0].extract_words()
    wilhelmina = next(word for word in words if word["text"] == "Wilhelmina" and word["x0"] < 100)
    her_row = [word for word in words if abs(word["top"] - wilhelmina["top"]) < 2]
    _place, _first_name, _last_name, *figures = her_row
    gaps = gaps_between(figure["x1"] for figure in figures)
    assert len(gaps) == 8
    assert max(gaps) - min(gaps) < 0.5


def test_a_logo_from_a_camera_stands_upright(yatzy):
    picture = Image.new("RGB", (60, 30))
    notes = Image.Exif()
    notes[ExifTags.Base.Orientation] = 6  # The picture is to be shown a quarter turn clockwise.
    picture.save("logo.jpg", exif=notes)
    yatzy("sheet -o a.pdf --template", write("club.toml", 'logo = "logo.jpg"'))
    with pdfplumber.open("a.pdf") as pdf:
        assert pdf.pages[0].images[0]["srcsize"] == (30, 60)


def test_a_name_that_cannot_be_shaped_is_warned_of(yatzy):
    assert "prints wrongly: محمد علي and שרה." in yatzy("sheet 'محمد علي' שרה Søren").err
    assert yatzy("sheet Σοφία Søren --force").err == ""
