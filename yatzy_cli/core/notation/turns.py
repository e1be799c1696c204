"""From what was typed to the entry that it adds to a game, or the reason why it cannot."""

import re
from collections.abc import Sequence
from typing import TypeVar

from yatzy_cli.base.errors import UsageError, YatzyError
from yatzy_cli.base.i18n import _, either, listed, plural, translatable
from yatzy_cli.base.messages import Command, Remedy, ResultOf, Text, remedy, sentences
from yatzy_cli.base.vocabulary import words_for
from yatzy_cli.core.game.entries import AnyEntry, Box, Cleared, Corrected, Moved, RepeatStated, Scored
from yatzy_cli.core.game.state import Contestant, GameState
from yatzy_cli.core.names import name_key, quoted
from yatzy_cli.core.notation.entries import EntryReader, Target
from yatzy_cli.core.notation.values import Value, unmistakable, value_readings, written
from yatzy_cli.core.rules.patterns import Dice
from yatzy_cli.core.rules.ruleset import YATZY, Field

REPEAT_BONUS = "repeat_bonus"  # It stands in for a field, for a box that is pointed at.
E = TypeVar("E", Scored, Corrected)
_COUNTS = (
    translatable("one"), translatable("two"), translatable("three"), translatable("four"),
    translatable("five"), translatable("six"), translatable("seven"), translatable("eight"),
    translatable("nine"), translatable("ten"), translatable("eleven"), translatable("twelve"),
)  # fmt: skip


def box_name(state: GameState, box: Box) -> str:
    field = state.rules.field(box.field).name
    if state.rules.columns == 1:
        return field
    return _("{field} in column {column}", field=field, column=box.column)


def _filling(kind: type[E], box: Box, value: Value) -> E:
    return kind(box.seat, box.field, box.column, value.points, value.throws)


class EntryMaker:
    """Makes entries of typed words. `named_game` is its id, unless it was meant as the current game."""

    def __init__(self, reader: EntryReader, named_game: int | None = None) -> None:
        self.reader = reader
        self.state = reader.state
        self.rules = reader.rules
        self._named_game = named_game
        self.notices: list[Text] = []

    def _repeat_stated(self, words: list[str]) -> RepeatStated | None:
        """Read [PLAYER] repeat POINTS. Without a player, it is for whoever scored last."""
        names = words_for("entries", "repeat")
        at = next((at for at in range(len(words) - 1) if name_key(" ".join(words[at:-1])) in names), None)
        if at is None or not self.rules.variant.repeat_bonus:
            return None
        last = self.state.game.last_box
        player = self.reader.player(" ".join(words[:at])) if at else self.state.by_seat[last.seat if last else 0]
        return self._repeat(player, words[-1])

    def _repeat(self, player: Contestant, text: str) -> RepeatStated:
        if not re.fullmatch("[0-9]{1,6}", text):
            raise YatzyError("invalid_value", _("“{text}” is not a whole number.", text=text[:40]))
        return RepeatStated(player.seat, self._with_boxes(player).card.with_repeat_bonus(int(text)).repeat_bonus)

    def _as_thrown(self, source: Box, seat: int, field: Field, value: Value) -> Value:
        """In a box that is mended, dice are a joker only if they were when they were thrown."""
        if not value.throws:
            return value
        return value._replace(points=self.state.card_before(seat, source).worth(field, value.throws[-1]))

    def score(self, words: list[str], column: int | None) -> Scored | RepeatStated:
        if stated := self._repeat_stated(words):
            return stated
        target, value = self._one(self.reader.entries(words, column))
        player = target.player or self.state.next_player
        due = self.state.next_player
        if player is None:
            raise YatzyError(
                "game_finished",
                _("Game {game} is finished.", game=self.state.game.id),
                remedy(
                    "Start another with {start}, or change a box with {change}.",
                    start=Command("new-game"),
                    change=Command("correct"),
                ),
            )
        box = self._open_box(player, target, value.dice, "/".join(value.throws) or str(value.points))
        if due and player.seat != due.seat:
            self.notices.append(_("Scored for {name} out of turn: {due} was next.", name=player.name, due=due.name))
        self._explain(box, value)
        self._remind_of_repeat(player, target.field, value)
        return _filling(Scored, box, value)

    def _remind_of_repeat(self, player: Contestant, field: Field, value: Value) -> None:
        face = field.pattern.face
        dice = [face] * self.rules.dice if face and not value.dice else None
        if dice and value.points == sum(dice) and (earned := player.card.repeat_for(dice)):
            total = str(player.card.repeat_bonus + earned)
            command = Command("score", player.name, "repeat", total, game=self._named_game)
            self.notices.append(remedy("Points alone earn no repeat bonus. To add it: {command}", command=command))

    def correct(self, words: list[str], column: int | None) -> Corrected:
        readings = self.reader.entries(words, column)
        target, value = self._one([reading for reading in readings if reading[0].player] or readings)
        box = self._filled_box(target)
        value = self._as_thrown(box, box.seat, target.field, value)
        self._explain(box, value)
        return _filling(Corrected, box, value)

    def clear(self, words: list[str], column: int | None) -> Cleared:
        return Cleared(emptied=self._filled_box(self.reader.box_with_player(words, column)))

    def write(self, box: Box, text: str) -> AnyEntry:
        """Return the entry for a box that is pointed at, filled or not. An empty text empties it."""
        player = next((other for other in self.state.players if other.seat == box.seat), None)
        if player is None:
            raise YatzyError("unknown_player", _("Nobody has that seat in game {game}.", game=self.state.game.id))
        if box.field == REPEAT_BONUS and self.rules.variant.repeat_bonus:
            return self._repeat(player, text or "0")
        target = Target(player, self.rules.field(box.field), self.rules.checked_column(box.column))
        if not text:
            return Cleared(emptied=self._filled_box(target))
        _target, value = self._one([(target, reading) for reading in value_readings(player.card, target.field, text)])
        if player.card.is_extra_for_its_own_box(target.field, value.dice):
            raise player.card.not_allowed(target.field, value.dice)
        if box in self.state.written:
            return _filling(Corrected, self._filled_box(target), self._as_thrown(box, box.seat, target.field, value))
        return _filling(Scored, self._open_box(player, target, value.dice, text), value)

    def move(self, words: list[str]) -> Moved:
        at = next((at for at, word in enumerate(words[2:-1], 2) if word.lower() in words_for("entries", "to")), None)
        if at is None:
            raise UsageError(_("Say which box to move, and where to: Anna hus.1 to hus.2, or Anna hus.1 to Bo"))
        source = self._filled_box(self.reader.box_with_player(words[:at]))
        target = self._destination(source, words[at + 1 :])
        old = self.state.written[source]
        player = target.player or self.state.by_seat[source.seat]
        points = self._as_thrown(source, player.seat, target.field, Value(old.points, old.throws)).points
        box = self._open_box(player, target, None, None)
        self._explain(box, Value(self.rules.checked_points(target.field, points), old.throws))
        return Moved(box.seat, box.field, box.column, points, old.throws, emptied=source)

    def _destination(self, source: Box, words: list[str]) -> Target:
        """Read where a box is moved to, which is a box, a player, or both."""
        text = " ".join(words)
        field = self.rules.field(source.field)
        try:
            target = self.reader.targets(words)[0]
        except YatzyError as error:
            if error.code != "unknown_field" or not self.reader.is_player(text):
                raise
            return Target(self.reader.player(text), field, None)
        owner = self.state.by_seat[source.seat]
        if namesake := next((other for other in self.state.players if name_key(other.name) == name_key(text)), None):
            readings = f"  {quoted(namesake.name)} {field.typed}", f"  {quoted(owner.name)} {target.field.typed}"
            raise YatzyError(
                "ambiguous_entry",
                _("“{text}” is both a player and a field. Move it to one of these:", text=text),
                *readings,
            )
        return target

    def _one(self, readings: Sequence[tuple[Target, Value]]) -> tuple[Target, Value]:
        distinct: dict[object, str] = {}
        for target, value in readings:
            player = target.player or self.state.next_player
            column = target.column or next(
                iter(player.card.open_columns(target.field, value.dice) if player else []), 1
            )
            box = f"{quoted(player.name) if player else ''} {target.field.id}.{column}".strip()
            distinct.setdefault((box, value.points), f"  {box} {unmistakable(self.rules, value)}")
        if len(distinct) > 1:
            cause = _("That can be read in more than one way. Type the one you mean:")
            raise YatzyError("ambiguous_entry", cause, *distinct.values())
        return readings[0]

    def _with_boxes(self, player: Contestant) -> Contestant:
        if player.recorded:
            raise YatzyError(
                "result_recorded",
                _("{name}'s result was recorded as totals, so it has no boxes.", name=player.name),
                remedy(
                    "To change it: {command}",
                    command=Command("record", ResultOf(player.name), game=self.state.game.id),
                ),
            )
        return player

    def _open_box(self, player: Contestant, target: Target, dice: Dice | None, value: str | None) -> Box:
        """`value` is as it was typed, for the command that a refusal suggests. With none, a slip is being mended."""
        refuse_if_left(self.state, player)
        field = target.field
        card = self._with_boxes(player).card
        empty = card.empty_columns(field.id)
        allowed = empty if value is None else card.open_columns(field, dice)
        if allowed and target.column in (None, *allowed):
            return Box(player.seat, field.id, target.column or allowed[0])
        if card.is_extra_for_its_own_box(field, dice) or (empty and target.column in (None, *empty)):
            raise card.not_allowed(field, dice)
        box = Box(player.seat, field.id, target.column or 1)
        if target.column or self.rules.columns == 1:
            points = self.state.written[box].points
            holds = written(self.rules, field, points) if field.pattern.face else points
            cause = _(
                "{name}'s {box} already holds {value}.", name=player.name, box=box_name(self.state, box), value=holds
            )
        else:
            cause = _("{name}'s {field} is filled in every column.", name=player.name, field=field.name)
        if empty:
            cause += " " + plural(
                "It is empty in column {columns}.",
                "It is empty in columns {columns}.",
                len(empty),
                columns=listed(empty),
            )
        typed = player.name, f"{field.typed}.{box.column}"
        command = (
            Command("correct", *typed, value, game=self._named_game)
            if value
            else Command("clear", *typed, game=self._named_game)
        )
        may_be_extra = field.id == YATZY and self.rules.variant.has_extras and value and not dice
        extra = _("For an extra Yatzy, type its dice with another box.") if may_be_extra else ""
        raise YatzyError("box_filled", cause, extra, remedy("To change it: {command}", command=command))

    def _filled_box(self, target: Target) -> Box:
        player = target.player or (self.state.players[0] if len(self.state.players) == 1 else None)
        if player is None:
            names = listed(player.name for player in self.state.players)
            raise YatzyError(
                "player_needed", _("Say whose box it is, before the box. The players are {names}.", names=names)
            )
        field = target.field
        empty = self._with_boxes(player).card.empty_columns(target.field.id)
        filled = [column for column in range(1, self.rules.columns + 1) if column not in empty]
        if target.column in filled or (target.column is None and len(filled) == 1):
            return Box(player.seat, field.id, target.column or filled[0])
        if target.column is None and filled:
            message = _(
                "{name}'s {field} is filled in columns {columns}. Say which: {boxes}.",
                name=player.name,
                field=field.name,
                columns=listed(filled),
                boxes=either(f"{field.typed}.{column}" for column in filled),
            )
            raise YatzyError("ambiguous_column", message)
        box = box_name(self.state, Box(player.seat, field.id, target.column)) if target.column else field.name
        raise YatzyError(
            "box_empty",
            _("{name}'s {box} is empty, so there is nothing to change.", name=player.name, box=box),
            remedy("To see the boxes: {command}", command=Command("board", game=self._named_game)),
        )

    def _explain(self, box: Box, value: Value) -> None:
        field = self.rules.field(box.field)
        if value.throws and not value.points:
            self.notices.append(
                _("{dice} does not fit {field}, so it scores 0.", dice=value.throws[-1], field=field.name)
            )
        face = field.pattern.face
        if not (self.rules.variant.marks and face and value.unsigned):
            return
        as_mark = self.rules.par(field) + value.points
        as_count = value.points * face
        if as_mark in self.rules.possible(field):
            as_written = plural(
                "{count} point is written {mark}.",
                "{count} points is written {mark}.",
                value.points,
                mark=written(self.rules, field, value.points),
            )
            self.notices.append(sentences(as_written, self._way_to_correct(box, as_mark)))
        if value.points < as_count != as_mark and as_count in self.rules.possible(field):
            self.notices.append(self._way_to_correct(box, as_count))

    def _way_to_correct(self, box: Box, points: int) -> Remedy:
        """Return the advice for a groundplay box. It is a `correct`, since a new entry would be the next player's."""
        field = self.rules.field(box.field)
        typed_box = f"{field.typed}.{box.column}" if self.rules.columns > 1 else field.typed
        typed_mark = written(self.rules, field, points).replace("−", "-").replace("✓", "ok")
        command = Command("correct", self.state.by_seat[box.seat].name, typed_box, typed_mark, game=self._named_game)
        dice = _(_COUNTS[points // field.pattern.face - 1])
        return remedy("For {dice} {field}: {command}", dice=dice, field=field.name, command=command)


def refuse_if_left(state: GameState, player: Contestant) -> None:
    if player.left:
        command = Command("leave", player.name, undo=True, game=state.game.id)
        if table := state.game.table:
            command = Command("tournament no-show", table.tournament.name, player.name, round=table.round, undo=True)
        raise YatzyError(
            "player_left",
            _("{name} is marked as a no-show.", name=player.name)
            if not player.total
            else _("{name} has left this game.", name=player.name),
            remedy("To take that back: {command}", command=command),
        )
