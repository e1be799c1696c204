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
]
SCRAPS += [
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
scraps = st.sampled_from(SCRAPS) | st.text(
    st.characters(exclude_categories=["Cs"], exclude_characters="\0"), max_size=4
)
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
    before = yatzy.files()
    run = yatzy.run(line, *more, **options)
    assert run.status in (0, 1, 2)
    assert "\x1b" not in run.out + run.err
    if run.status and line not in ("play", "check"):
        assert bool(run.err) is True
        assert yatzy.files() == before
    return run.status == 0


@st.composite
def mutated(draw, text, separator):
    """The text with a few lines dropped or doubled, or a part of them replaced."""
    lines = text.splitlines()
    for _change in range(draw(st.integers(1, 4))):
        at = draw(st.integers(0, len(lines) - 1))
        parts = lines[at].split(separator)
        parts[draw(st.integers(0, len(parts) - 1))] = draw(scraps)
        lines[at : at + 1] = draw(st.sampled_from([[separator.join(parts)]] * 4 + [[""], [lines[at]] * 2]))
    return "\n".join(lines)


@given(
    st.sampled_from(["score", "correct", "move", "clear", "record", "join", "leave", "stats"]),
    st.lists(words, max_size=6),
)
def test_entries(command, typed):
    with scratch() as yatzy:
        yatzy("new-game Anna Bo --dice 5")
        yatzy("score hus 28")
        survives(yatzy, command, *typed)
        assert yatzy.json("check")["ok"]


@given(
    st.lists(st.sampled_from(["2026", "0000", "12", "31", "0", "-", ".", "/", " ", "today", "٣"]), max_size=6).map(
        "".join
    )
)
def test_dates(text):
    with scratch() as yatzy:
        if survives(yatzy, "record A=700 B=600", f"--date={text}"):
            assert yatzy.json("standings", f"--since={text}")["games"] == 1


RULES = (
    ROOT / "yatzy_cli/data/rules/classic.toml"
).read_text() + "[field.yatzy]\npoints = 50\nshort = ['y']\n[field.chance]\ngroups = [2, 2]"


@given(mutated(RULES, " = "))
def test_rules_files(text):
    with scratch() as yatzy:
        if survives(yatzy, "new-game Anna --rules", write(yatzy.store.with_name("rules.toml"), text)):
            assert all(survives(yatzy, line) for line in ("board", "rules --game 1", "check"))


@given(mutated((ROOT / "yatzy_cli/templates/layouts/default.toml").read_text(), " = "))
def test_templates(text):
    with scratch() as yatzy:
        pdf = yatzy.store.with_name("sheet.pdf")
        assert survives(yatzy, "sheet --template", write(pdf.with_suffix(".toml"), text), "-o", pdf) == pdf.exists()


SAMPLES = [
    (DATA / "imports" / f"{name}.csv").read_text("utf-8")
    for name in ("results", "results-wide", "entries", "sheet-points")
]


@given(
    st.sampled_from(SAMPLES).flatmap(lambda text: mutated(text, ",")),
    st.sampled_from(["import", "tournament new Cup --players-file"]),
)
def test_imports(text, line):
    with scratch() as yatzy:
        survives(yatzy, line, write(yatzy.store.with_name("games.csv"), text))
        assert yatzy.json("check")["ok"]


def with_a_value_replaced(data, document):
    holder = document
    while True:
        key = data.draw(st.sampled_from(list(holder) if isinstance(holder, dict) else range(len(holder))))
        if not (isinstance(holder[key], dict | list) and holder[key]) or data.draw(st.integers(0, 7)) == 0:
            holder[key] = data.draw(
                st.sampled_from([None, 0, 1, 2, -1, 10**12, 1.5, True, "", "ab", "\x1b", [], [[]], {}])
            )
            return json.dumps(document)
        holder = holder[key]


STORE = DATA / "format-1" / "store"


@given(st.sampled_from(sorted(str(path.relative_to(STORE)) for path in STORE.rglob("*.json"))), st.data())
def test_a_store_edited_by_hand(name, data):
    with scratch() as yatzy:
        shutil.copytree(STORE, yatzy.store)
        write(yatzy.store / name, with_a_value_replaced(data, json.loads((STORE / name).read_bytes())))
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
def test_an_export_edited_by_hand(data):
    with scratch() as first, scratch() as second:
        shutil.copytree(STORE, first.store)
        file = write(first.store.with_name("all.json"), with_a_value_replaced(data, json.loads(first("export").out)))
        for store in (first, second):
            survives(store, "import", file)
            assert store.json("check")["ok"]
