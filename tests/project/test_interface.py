"""What a change does to the interface shows in tests/data/interface.json. `make interface` writes that anew.

The docs are the contract. The snapshot only keeps a change to what they describe from going unseen.
"""

import ast
import json
import os
import re
import shutil
import uuid
from importlib import import_module

import pytest
from helpers import DATA, ROOT, commands, write
from server import Server

from yatzy_cli.club.use_case import Club
from yatzy_cli.web.app import Application

SNAPSHOT = DATA / "interface.json"
OTHER_GAMES = """\
Date,A,B
2026-01-01,700,600
,701,601
2026-01-17,743,743
"""
# These functions take a code as their first argument.
TAKERS_OF_CODES = {
    "errors": {"YatzyError", "__init__", "_failure", "refuse_unless_latest"},
    "conflicts": {"Conflict", "refuse"},
    "notes": {"warn"},
    "findings": {"Finding"},
}


def snapshot():
    return json.loads(SNAPSHOT.read_text("utf-8"))


def assert_as_in_the_snapshot(part, found):
    if os.environ.get("YATZY_NEW_SNAPSHOT"):
        write(SNAPSHOT, json.dumps(snapshot() | {part: found}, ensure_ascii=False, indent=1) + "\n")
    assert found == snapshot()[part], "If this is meant, run `make interface`, and put any break in CHANGELOG.md."


def key_paths(value, path=""):
    """Return the path to every key, as in players.columns.total."""
    paths = set()
    if isinstance(value, dict):
        for key, item in value.items():
            paths |= {path + key, *key_paths(item, f"{path}{key}.")}
    elif isinstance(value, list):
        for item in value:
            paths |= key_paths(item, path)
    return paths


def shape_of_answer(status, document):
    return {"status": status, "keys": " ".join(sorted(key_paths(document)))}


def test_the_commands_and_their_flags_are_as_in_the_snapshot():
    assert_as_in_the_snapshot("commands", {name: " ".join(flags) for name, flags in commands().items()})


def test_the_routes_are_as_in_the_snapshot():
    listed = []
    for route in Application(Club(DATA), "", lan=False).router.routes:
        method = "POST" if "POST" in getattr(route, "methods", ()) else "GET"
        listed.append(f"{method} {route.path}")
    assert_as_in_the_snapshot("routes", listed)


def test_the_python_names_are_as_in_the_snapshot():
    modules = ("yatzy_cli", "yatzy_cli.adviser")
    assert_as_in_the_snapshot("python", {module: sorted(import_module(module).__all__) for module in modules})


def texts_in(argument):
    """Return the texts that an argument can be: one for "a", and two for `"a" if x else "b"`."""
    if isinstance(argument, ast.IfExp):
        return texts_in(argument.body) | texts_in(argument.orelse)
    if isinstance(argument, ast.Constant) and argument.value:
        return {argument.value}
    return set()


def calls_in_the_program():
    """Yield the function's name and the first argument of each call that has one."""
    for file in (ROOT / "yatzy_cli").rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_text("utf-8"))):
            if isinstance(node, ast.Call) and node.args:
                function = getattr(node.func, "id", None) or getattr(node.func, "attr", None)
                yield function, node.args[0]


def test_the_codes_are_as_in_the_snapshot():
    codes = {kind: set() for kind in TAKERS_OF_CODES}
    for function, first_argument in calls_in_the_program():
        for kind, takers in TAKERS_OF_CODES.items():
            if function in takers:
                codes[kind] |= texts_in(first_argument)
    assert_as_in_the_snapshot("codes", {kind: sorted(found) for kind, found in codes.items()})


@pytest.mark.parametrize("kept", ["format-1", "format-2", "format-3"])
def test_the_json_of_the_commands_is_as_in_the_snapshot(yatzy, kept):
    """The commands to run are those in the snapshot, so a new one is added there."""
    shutil.copytree(DATA / kept / "store", yatzy.store)
    write("other.csv", OTHER_GAMES, "utf-16")
    write("entries.csv", "Name,Club\nGorm,Skagen\nUlla,Skagen\n")
    part = f"json, on the store in {kept}"
    found = []
    for example in snapshot()[part]:
        run = yatzy.run(f"--json {example['typed']}")
        found.append(example | shape_of_answer(run.status, json.loads(run.out)))
    assert_as_in_the_snapshot(part, found)


def call(server, path, body):
    """Send a GET if there is no body, or else a POST. A version in the body becomes the game's present one."""
    authorised = {"Authorization": f"Bearer {server.link()['key']}"}
    if body is None:
        return server.get(path, **authorised)
    if "version" in body:
        games_path = path.rpartition("/")[0]
        game = server.get(games_path, **authorised).json()
        body = body | {"version": game["version"]}
    return server.client.post(path, json={"request": str(uuid.uuid4())} | body, headers=authorised)


@pytest.mark.parametrize("kept", ["format-2", "format-3"])
def test_the_json_of_the_routes_is_as_in_the_snapshot(yatzy, kept):
    shutil.copytree(DATA / kept / "store", yatzy.store)
    part = f"api, on the store in {kept}"
    found = []
    with Server(yatzy) as server:
        for example in snapshot()[part]:
            response = call(server, example["path"], example["body"])
            found.append(example | shape_of_answer(response.status_code, response.json()))
    assert_as_in_the_snapshot(part, found)


def test_every_key_in_the_docs_is_printed_by_some_command():
    printed = set()
    for part, examples in snapshot().items():
        if part.startswith("json"):
            for example in examples:
                printed.update(re.split("[ .]", example["keys"]))
    text = (ROOT / "docs/reference/json.md").read_text("utf-8")
    last_cells = re.findall(r"^\|.*\|(.*)\|$", text, re.MULTILINE)
    documented = set(re.findall(r"`(\w+)`", " ".join(last_cells)))
    assert len(documented) > 100
    assert documented - printed == set()
