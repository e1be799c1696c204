"""No input may end in a traceback or in half a change. HYPOTHESIS_PROFILE=fuzz makes a long run of these."""

import json
import shutil

from helpers import DATA, ROOT, scratch, write
from hypothesis import given
from hypothesis import strategies as st

SCRAPS = [
    "",
    " ",
    "0",
    "1",
    "-1",
    "-",
    "+4",
    "✓",
    "²",
    "٣",
    "9" * 30,
    "1e9",
    "nan",
    "inf",
    "true",
    "[]",
    "{}",
    '""',
    '"',
    "[0]",
    "[[1]]",
    "1.5",
    "=",
    ",",
    ";",
    ".",
    "/",
    "Anna",
    "hus",
    "Total",
    "Date",
    "2026-01-01",
    "1/2/2026",
    "\x1b",
    "\\",
    "{x}",
]
# A command line can hold neither half of a surrogate pair nor a null character.
characters = st.characters(exclude_categories=["Cs"], exclude_characters="\0")
scraps = st.sampled_from(SCRAPS) | st.text(characters, max_size=4)
words = scraps | st.sampled_from(
    [
        "A",
        "Bo",
        "4",
        "h.2",
        "2",
        "par",
        "66655",
        "6,6",
        "1/2",
        "28",
        "ok",
        "to",
        "y",
        "12345/12345",
        "hus.",
        ".1",
        "-4",
        "-12",
        "undo",
        "hint",
    ]
)


def survives(yatzy, line, *more, **options):
    """Run a command, which must either work or be refused cleanly. Return whether it worked."""
    before = yatzy.files()
    run = yatzy.run(line, *more, **options)
    assert run.status in (0, 1, 2)
    assert "\x1b" not in run.out + run.err
    if run.status and line not in ("play", "check"):
        assert run.err != ""
        assert yatzy.files() == before
    return run.status == 0


@st.composite
def mutated(draw, text, separator):
    """Draw the text with a few lines emptied or doubled, or, most often, with a part of them replaced."""
    lines = text.splitlines()
    for _change in range(draw(st.integers(1, 4))):
        at = draw(st.integers(0, len(lines) - 1))
        parts = lines[at].split(separator)
        scrap = draw(scraps)
        parts[draw(st.integers(0, len(parts) - 1))] = scrap
        replaced = [separator.join(parts)]
        emptied = [""]
        doubled = [lines[at], lines[at]]
        lines[at : at + 1] = draw(st.sampled_from([replaced, replaced, replaced, replaced, emptied, doubled]))
    return "\n".join(lines)


@given(
    st.sampled_from(["score", "correct", "move", "clear", "record", "join", "leave", "stats"]),
    st.lists(words, max_size=6),
)
def test_any_words_after_a_command_leave_the_store_sound(command, typed):
    with scratch() as yatzy:
        yatzy("new-game Anna Bo --dice 5")
        yatzy("score hus 28")
        survives(yatzy, command, *typed)
        assert yatzy.json("check")["ok"]


PARTS_OF_DATES = ["2026", "0000", "12", "31", "0", "-", ".", "/", " ", "today", "٣"]


@given(st.lists(st.sampled_from(PARTS_OF_DATES), max_size=6))
def test_any_date_is_refused_or_finds_its_game_again(parts):
    date = "".join(parts)
    with scratch() as yatzy:
        if survives(yatzy, "record Anna=700 Bo=600", f"--date={date}"):
            assert yatzy.json("standings", f"--since={date}")["games"] == 1


CLASSIC_RULES = (ROOT / "yatzy_cli/data/rules/classic.toml").read_text()
OWN_FIELDS = """\
[field.yatzy]
points = 50
short = ['y']
[field.chance]
groups = [2, 2]
"""


@given(mutated(CLASSIC_RULES + OWN_FIELDS, " = "))
def test_a_garbled_rules_file_is_refused_or_gives_a_sound_game(text):
    with scratch() as yatzy:
        file = write(yatzy.store.with_name("rules.toml"), text)
        if survives(yatzy, "new-game Anna --rules", file):
            assert survives(yatzy, "board")
            assert survives(yatzy, "rules --game 1")
            assert survives(yatzy, "check")


DEFAULT_TEMPLATE = (ROOT / "yatzy_cli/templates/layouts/default.toml").read_text()


@given(mutated(DEFAULT_TEMPLATE, " = "))
def test_a_garbled_template_leaves_a_pdf_only_if_it_is_accepted(text):
    with scratch() as yatzy:
        template = write(yatzy.store.with_name("sheet.toml"), text)
        pdf = yatzy.store.with_name("sheet.pdf")
        accepted = survives(yatzy, "sheet --template", template, "-o", pdf)
        assert pdf.exists() == accepted


CSV_SAMPLES = [
    (DATA / "imports" / f"{name}.csv").read_text("utf-8")
    for name in ("results", "results-wide", "entries", "sheet-points")
]


@given(
    st.sampled_from(CSV_SAMPLES).flatmap(lambda text: mutated(text, ",")),
    st.sampled_from(["import", "tournament new Cup --players-file"]),
)
def test_a_garbled_csv_file_leaves_the_store_sound(text, line):
    with scratch() as yatzy:
        survives(yatzy, line, write(yatzy.store.with_name("games.csv"), text))
        assert yatzy.json("check")["ok"]


ODD_VALUES = [None, 0, 1, 2, -1, 10**12, 1.5, True, "", "ab", "\x1b", [], [[]], {}]


def with_a_value_replaced(data, document):
    """Walk down into the document at random, put an odd value there, and return the whole as JSON.

    At each step there is one chance in eight of stopping early, so that a whole list or object is replaced.
    """
    holder = document
    while True:
        keys = list(holder) if isinstance(holder, dict) else range(len(holder))
        key = data.draw(st.sampled_from(keys))
        value = holder[key]
        can_go_deeper = isinstance(value, dict | list) and len(value) > 0
        if not can_go_deeper or data.draw(st.integers(0, 7)) == 0:
            holder[key] = data.draw(st.sampled_from(ODD_VALUES))
            return json.dumps(document)
        holder = value


STORE = DATA / "format-1" / "store"
STORE_FILES = sorted(str(path.relative_to(STORE)) for path in STORE.rglob("*.json"))


@given(st.sampled_from(STORE_FILES), st.data())
def test_a_store_edited_by_hand_crashes_no_command(name, data):
    with scratch() as yatzy:
        shutil.copytree(STORE, yatzy.store)
        document = json.loads((STORE / name).read_bytes())
        write(yatzy.store / name, with_a_value_replaced(data, document))
        for line in (
            "check",
            "",
            "log",
            "standings",
            "standings Cup",
            "score c 20",
            "tournament next Cup",
            "export",
            "unimport",
        ):
            survives(yatzy, line)


@given(st.data())
def test_an_export_edited_by_hand_damages_no_store(data):
    with scratch() as source, scratch() as empty:
        shutil.copytree(STORE, source.store)
        export = json.loads(source("export").out)
        file = write(source.store.with_name("all.json"), with_a_value_replaced(data, export))
        for yatzy in (source, empty):
            survives(yatzy, "import", file)
            assert yatzy.json("check")["ok"]
