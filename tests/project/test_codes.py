"""Scripts receive the codes of errors, conflicts, an import's notes and `check`'s findings, so none may go away."""

import ast
import json

import pytest
from helpers import DATA, ROOT

PROMISED = json.loads((DATA / "promises.json").read_text("utf-8"))["codes"]
# What takes a code as its first argument.
TAKERS = {
    "errors": {"YatzyError", "__init__", "_failure"},
    "conflicts": {"Conflict", "refuse", "_conflict"},
    "notes": {"warn"},
    "findings": {"Finding"},
}


def texts_in(argument):
    if isinstance(argument, ast.IfExp):
        return texts_in(argument.body) | texts_in(argument.orelse)
    return {argument.value} if isinstance(argument, ast.Constant) and argument.value else set()


@pytest.fixture(scope="module")
def calls():
    trees = (ast.parse(file.read_text("utf-8")) for file in (ROOT / "yatzy_cli").rglob("*.py"))
    return [node for tree in trees for node in ast.walk(tree) if isinstance(node, ast.Call) and node.args]


@pytest.mark.parametrize("kind", TAKERS)
def test_the_codes_in_the_source_are_the_promised_ones(calls, kind):
    taking = (call for call in calls if ast.unparse(call.func).split(".")[-1] in TAKERS[kind])
    found = {code for call in taking for code in texts_in(call.args[0])}
    assert set(PROMISED[kind]) - found == set(), "a script may wait for these"
    assert found - set(PROMISED[kind]) == set(), "add these to promises.json"
