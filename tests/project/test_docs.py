import doctest
import os
import re
import runpy
import shlex

import pytest
from helpers import ROOT, commands, write

from yatzy_cli import load_rules

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").rglob("*.md"))]


def code_blocks(page, kind):
    return re.findall(rf"```{kind}\n(.*?)```", page.read_text("utf-8"), re.DOTALL)


def console_examples(page):
    """Return each example as what is typed after `yatzy`, and the output that is shown below it."""
    transcript = "".join(code_blocks(page, "console"))
    examples = []
    for example in transcript.split("$ yatzy ")[1:]:
        line, _newline, shown = example.partition("\n")
        examples.append((line, shown))
    return examples


def anchors_in(page):
    headings = re.findall("^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    without_punctuation = [re.sub(r"[^\w -]", "", heading) for heading in headings]
    return [heading.lower().replace(" ", "-") for heading in without_punctuation]


PAGES_WITH_EXAMPLES = [page for page in PAGES if code_blocks(page, "console")]


@pytest.mark.parametrize("page", PAGES_WITH_EXAMPLES, ids=lambda page: page.name)
def test_the_examples_run_and_print_what_they_show(yatzy, page):
    """An example may leave its output out, or some lines of it with "…". Every page shows some."""
    examples = console_examples(page)
    assert any(shown for _line, shown in examples)
    if tables := code_blocks(page, "csv"):
        write("results.csv", tables[0])
    for line, shown in examples:
        run = yatzy("", *shlex.split(line, comments=True))
        printed = run.err + run.out if line.startswith("import") else run.out  # An import's notices are its point.
        printed = printed.replace(os.sep, "/")  # The docs write paths as on Linux and the Mac.
        assert printed, line
        if shown:
            pattern = re.escape(shown).replace(re.escape("…\n"), r"(.*\n)+")
            assert re.fullmatch(pattern, printed), f"{line}\n{printed}"


def test_the_python_example_prints_what_it_shows():
    results = doctest.testfile(str(ROOT / "docs/reference/scripting.md"), module_relative=False, encoding="utf-8")
    assert results.failed == 0
    assert results.attempted > 0


@pytest.mark.parametrize(
    "table", code_blocks(ROOT / "docs/old-results.md", "csv"), ids=lambda table: table.splitlines()[0]
)
def test_each_table_in_the_guide_to_old_results_is_imported(yatzy, table):
    run = yatzy("import", write("example.csv", table))
    assert "Imported 0" not in run.out
    assert "the sum says" not in run.err
    assert yatzy.totals()[0]["date"].startswith("2026")


def test_the_example_of_a_rules_file_scores_its_own_field(yatzy):
    example = code_blocks(ROOT / "docs/reference/formats.md", "toml")[0]
    rules = load_rules(write("house.toml", example))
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
    local_link_or_picture = re.compile(r'(?:\]\(|src=")(?!https:)(?P<target>[^)"#]*)#?(?P<anchor>[^)"]*)')
    for page in PAGES:
        for target, anchor in local_link_or_picture.findall(page.read_text("utf-8")):
            file = page.parent / target if target else page
            assert file.exists(), (page, target)
            if anchor:
                assert anchor in anchors_in(file), page


@pytest.mark.parametrize("shortcut", ["Yatzy.bat", "Yatzy.command", "Yatzy.desktop"])
def test_a_shortcut_runs_the_command_that_the_docs_give(shortcut):
    (flags,) = re.findall(r" serve((?: --\w+)+)", (ROOT / "shortcuts" / shortcut).read_text("utf-8"))
    assert set(flags.split()) <= set(commands()["serve"])
    assert f"runs `yatzy serve{flags}`" in (ROOT / "docs/installing.md").read_text("utf-8")
