"""The JSON export: the store's own documents, gathered in one file."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _
from yatzy_cli.base.messages import Command, remedy, sentences
from yatzy_cli.core.documents import Document, Section
from yatzy_cli.core.game.facts import Game
from yatzy_cli.core.league.roster import Roster
from yatzy_cli.core.tournament.facts import Tournament
from yatzy_cli.store.formats.club import club_tables, read_club
from yatzy_cli.store.formats.database import FORMAT, NewerFormatError
from yatzy_cli.store.formats.game import game_tables, read_game
from yatzy_cli.store.formats.tournament import read_tournament, tournament_tables

# A score is written as a list of these, which halves the file and keeps 10,000 games within the size limit.
_SCORE_KEYS = ("seat", "field", "column", "points", "throws", "at")
_compact = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


def archive_bytes(roster: Roster, games: Iterable[Game], tournaments: Iterable[Tournament]) -> bytes:
    rule_sets: list[Document] = []

    def packed(game: Game) -> bytes:
        tables = game_tables(game)
        if tables["rules"][0] not in rule_sets:
            rule_sets.append(tables["rules"][0])
        entries = [
            [entry.get(key) for key in _SCORE_KEYS] if entry["kind"] == "score" else entry
            for entry in tables["entries"]
        ]
        return _compact(
            {
                **tables["game"][0],
                "rules": rule_sets.index(tables["rules"][0]),
                "seats": tables["seats"],
                "entries": entries,
            }
        ).encode()

    lines = b",\n".join(map(packed, games))
    head = {"yatzy_export": FORMAT, **club_tables(roster), "tournaments": list(map(tournament_tables, tournaments))}
    head |= {"rule_sets": rule_sets, "score_keys": _SCORE_KEYS}
    members = "".join(f"{_compact(key)}: {_compact(value)},\n" for key, value in head.items())
    return b"".join([b"{\n", members.encode(), b'"games": [\n', lines, b"\n]}\n"])


class Archive(NamedTuple):
    roster: Roster
    tournaments: list[Tournament]
    rule_sets: tuple[Document, ...]
    games: list[object]  # read one by one, so that a bad one spoils no other

    def game(self, document: object) -> Game:
        section = Section(document, "game")
        rules = self.rule_sets[section.number("rules", 0, len(self.rule_sets) - 1)]
        entries = list(_unpacked(section.get("entries", list)))
        return read_game(
            Section({"game": [document], "rules": [rules], "seats": section.get("seats", list), "entries": entries})
        )


def _unpacked(entries: list[object]) -> Iterator[object]:
    for entry in entries:
        yield dict(zip(_SCORE_KEYS, entry, strict=False), kind="score") if isinstance(entry, list) else entry


def read_archive(path: Path, text: str) -> Archive:
    try:
        content = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise YatzyError("invalid_export", _("{file} is not whole JSON. Export it again.", file=path)) from error
    if not isinstance(content, dict) or "yatzy_export" not in content:
        raise YatzyError(
            "invalid_export",
            sentences(
                _("{file} is JSON, but not an export from yatzy.", file=path),
                remedy("Make one with {command}.", command=Command("export")),
            ),
        )
    section = Section(content)
    try:
        if (version := section.number("yatzy_export", 1, 10**9)) > FORMAT:
            raise NewerFormatError(path, version)
        tournaments = list(map(read_tournament, section.tables("tournaments")))
        return Archive(read_club(section), tournaments, section.each("rule_sets", dict), section.get("games", list))
    except NewerFormatError:
        raise
    except YatzyError as error:
        raise YatzyError(
            "invalid_export", _("{file} is damaged: {problem}", file=path, problem=error.message)
        ) from error
