"""The table that an export writes: a row for each player in each game, with a column for each box."""

import datetime
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _
from yatzy_cli.core.game.scorecard import Boxes, Scorecard
from yatzy_cli.core.game.state import GameState
from yatzy_cli.core.game.summary import Summary, summarise
from yatzy_cli.core.names import clean_name
from yatzy_cli.core.rules.ruleset import YATZY, Rules
from yatzy_cli.exchange.cells import box_points, number, required_number
from yatzy_cli.exchange.drafts import Draft
from yatzy_cli.exchange.layouts.grouping import games, player_of
from yatzy_cli.exchange.layouts.header import Header
from yatzy_cli.exchange.layouts.job import Job
from yatzy_cli.exchange.rule_files import BUILT_IN, load_rules
from yatzy_cli.exchange.words import key

Cell = str | int | datetime.date | None
_REPEAT = "repeat_bonus.1"
_FACTS = ("left", "finished", "league", "tournament", "rules", "columns", "uid")


def _built_in(name: str, columns: int, loaded: dict[tuple[str, int], Rules]) -> Rules | None:
    if name in BUILT_IN and (name, columns) not in loaded:
        rules = load_rules(name)
        loaded[name, columns] = rules if rules.variant.has_extras else rules.with_columns(columns)
    return loaded.get((name, columns))


class WrittenGame(NamedTuple):
    """What its rows need of a game: far less than its entries."""

    summary: Summary
    boxes: list[tuple[Boxes, ...] | None]  # Each player has these, or None for a recorded result.
    repeat_bonuses: list[int]


def written_game(state: GameState) -> WrittenGame:
    boxes = [None if player.recorded else player.card.boxes for player in state.players]
    return WrittenGame(summarise(state), boxes, [player.card.repeat_bonus for player in state.players])


class OwnTable:
    def __init__(self, rule_sets: Sequence[Rules]) -> None:
        self.columns = max((rules.columns for rules in rule_sets), default=1)
        self.boxes = list(
            dict.fromkeys(
                f"{field}.{at + 1}" for rules in rule_sets for at in range(rules.columns) for field in rules.index
            )
        )
        self.boxes += [_REPEAT] * any(rules.variant.repeat_bonus for rules in rule_sets)
        self.results = ["date", "game", "player", *(f"column {at + 1}" for at in range(self.columns)), "total", *_FACTS]
        self._loaded: dict[tuple[str, int], Rules] = {}

    def rows(self, written: WrittenGame) -> Iterator[list[Cell]]:
        game = written.summary
        rules = written.summary.rules
        # A house that kept a built-in set's name must not be read back as that set.
        label = rules.name if _built_in(rules.name, rules.columns, self._loaded) in (None, rules) else f"{rules.name}*"
        facts = [
            game.league and game.league.name,
            game.table and game.table.tournament.name,
            label,
            rules.columns,
            f"yatzy-{game.uid}",
        ]
        for result, card, repeat in zip(game.results, written.boxes, written.repeat_bonuses, strict=True):
            boxes = {
                f"{field}.{at}": points
                for at, column in enumerate(card or (), 1)
                for field, points in zip(rules.index, column, strict=True)
                if points is not None
            }
            boxes |= {_REPEAT: repeat} if card and repeat else {}
            scored = card is None or bool(boxes)
            totals = [*(result.columns if scored else ()), *[None] * self.columns][: self.columns]
            head = [game.date, game.id, result.player.name, *totals, result.total if scored else None]
            yield [*head, int(result.left), int(game.finished), *facts, *map(boxes.get, self.boxes)]


def read_own(header: Header, job: Job) -> list[Draft]:
    labels = header.labels
    at = {key(text): column for column, text in enumerate(header.row.cells)}
    loaded: dict[tuple[str, int], Rules] = {}
    drafts: dict[Draft, None] = {}
    for draft, row in games(header, header.body, job, player_of(header)):
        drafts[draft] = None
        with draft.checking(row):
            label = row.at(at.get("rules"))
            columns = number(row.at(at.get("columns"))) or labels.rules.columns
            if (label, columns) not in loaded and not _built_in(label, columns, loaded):
                if labels.rules.name != label.removesuffix("*") or labels.rules == _built_in(
                    labels.rules.name, labels.rules.columns, {}
                ):
                    raise YatzyError(
                        "unknown_rules",
                        _("The rules “{name}” are not built in. Give their file to --rules.", name=label[:41]),
                    )
                loaded[label, columns] = labels.rules.with_columns(columns)
            rules = draft.rules = loaded[label, columns] if not draft.names else draft.rules
            uid = row.at(at["uid"]).lower().removeprefix("yatzy-")
            draft.uid = uid if len(uid) == 32 and not uid.strip("0123456789abcdef") else None
            league = row.at(at.get("league"))
            draft.league = clean_name(league) if league else None
            seat = draft.seat(row.at(header.first("player")))
            scores = len(draft.scores)
            for column in range(1, rules.columns + 1):
                for field in rules.fields:
                    if text := row.at(at.get(key(f"{field.id}.{column}"))):
                        draft.score(seat, field.id, column, box_points(rules, field, text))
            if repeat := row.at(at.get(key(_REPEAT))):
                yatzy = Scorecard(rules).with_box(rules.field(YATZY), 1, number(row.at(at.get(key(f"{YATZY}.1")))) or 0)
                draft.state_repeat_bonus(seat, yatzy.with_repeat_bonus(required_number(repeat)).repeat_bonus)
            if len(draft.scores) == scores and row.at(header.first("total")):
                if row.at(at.get("finished")) == "0" and key(f"{rules.fields[0].id}.1") not in at:
                    raise YatzyError("invalid_value", _("The game is not finished, so it needs its boxes."))
                draft.record(seat, row, header.column_totals, header.total)
            if required_number(row.at(at.get("left")) or "0"):
                draft.left.append(seat)
    own = (
        column
        for column, text in enumerate(header.row.cells)
        if text.lower() in _FACTS or re.search("[. ][1-9]$", text)
    )
    job.account.table(header.row, header.body, dict.fromkeys([*own, header.total, *header.roles], ""))
    return list(drafts)
