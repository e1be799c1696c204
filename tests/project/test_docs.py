import doctest
import re
import runpy
import shlex

import pytest
from helpers import ROOT, commands, write

from yatzy_cli import load_rules

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").rglob("*.md"))]


def blocks(page, kind):
    return re.findall(rf"```{kind}\n(.*?)```", page.read_text("utf-8"), re.DOTALL)


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "console")], ids=lambda page: page.name)
def test_the_examples_run_and_print_what_they_show(yatzy, page):
    """An example may leave its output out, or some lines of it with "…". Every page shows some."""
    examples = [example.partition("\n") for example in "".join(blocks(page, "console")).split("$ yatzy ")[1:]]
    assert any(shown for _line, _newline, shown in examples)
    for table in blocks(page, "csv")[:1]:
        write("results.csv", table)
    for line, _newline, shown in examples:
        run = yatzy("", *shlex.split(line, comments=True))
        printed = run.err + run.out if line.startswith("import") else run.out  # An import's notices are its point.
        assert printed, line
        if shown:
            assert re.fullmatch(re.escape(shown).replace(re.escape("…\n"), r"(.*\n)+"), printed), f"{line}\n{printed}"


def test_the_python_example():
    results = doctest.testfile(str(ROOT / "docs/reference/scripting.md"), module_relative=False, encoding="utf-8")
    assert results.failed == 0
    assert results.attempted > 0


@pytest.mark.parametrize("text", blocks(ROOT / "docs/old-results.md", "csv"))
def test_the_import_examples(yatzy, text):
    run = yatzy("import", write("example.csv", text))
    assert "Imported 0" not in run.out
    assert "the sum says" not in run.err
    assert yatzy.totals()[0]["date"][:4] == "2026"


def test_the_rules_example(yatzy):
    rules = load_rules(write("house.toml", blocks(ROOT / "docs/reference/formats.md", "toml")[0]))
    assert rules.score("slot", (6, 6, 6, 6, 6, 1, 1)) == 32


def test_the_command_reference_is_what_the_help_says():
    tool = runpy.run_path(str(ROOT / "tools" / "command_reference.py"))
    text = tool["PAGE"].read_text("utf-8")
    assert text == tool["reference"](), "run make reference"
    assert sorted(re.findall("^### (.*)", text, re.MULTILINE)) == sorted(commands())


@pytest.mark.parametrize("language", ["en", "da"])
def test_every_command_has_help_with_an_example(yatzy, language):
    for name in commands():
        lines = yatzy(f"{name} -h --lang {language}").out.splitlines()
        assert any(line.startswith(f"  yatzy {name}") for line in lines)
        assert name.split()[0] in yatzy("--help").out


def test_links_lead_somewhere():
    for page in PAGES:
        for target, anchor in re.findall(r'(?:\]\(|src=")(?!https:)([^)"#]*)#?([^)"]*)', page.read_text("utf-8")):
            file = page.parent / target if target else page
            assert file.exists(), (page, target)
            if anchor:
                headings = re.findall("^#+ (.*)", file.read_text("utf-8"), re.MULTILINE)
                assert anchor in [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings], page


@pytest.mark.parametrize("shortcut", ["Yatzy.bat", "Yatzy.command", "Yatzy.desktop"])
def test_a_shortcut_runs_the_command_that_the_docs_give(shortcut):
    (flags,) = re.findall(r" serve((?: --\w+)+)", (ROOT / "shortcuts" / shortcut).read_text("utf-8"))
    assert set(flags.split()) <= set(commands()["serve"])
    assert f"runs `yatzy serve{flags}`" in (ROOT / "docs/installing.md").read_text("utf-8")
