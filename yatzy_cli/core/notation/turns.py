"""This module turns what was typed into the entry that it adds to a game, or raises a YatzyError that says why not.

A target is a box as it was typed, perhaps without its player or column, and a parameter `column` is the value of
--column. The groundplay is the upper section, where a box is written as a mark: its distance from par, such as −4, ✓ or
+4. An extra Yatzy is one thrown with the Yatzy box filled. It may earn a repeat bonus, or be a joker that takes another
field's fixed points.
"""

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
from yatzy_cli.core.notation.entries import EntryReader, Reading, Target
from yatzy_cli.core.notation.values import Value, box_text, unmistakable, value_readings
from yatzy_cli.core.rules.patterns import Dice
from yatzy_cli.core.rules.ruleset import YATZY, Field

REPEAT_BONUS = "repeat_bonus"  # It stands in for a field, for a box that is pointed at.
E = TypeVar("E", Scored, Corrected)
_NUMBER_WORDS = (
    translatable("one"), translatable("two"), translatable("three"), translatable("four"),
    translatable("five"), translatable("six"), translatable("seven"), translatable("eight"),
    translatable("nine"), translatable("ten"), translatable("eleven"), translatable("twelve"),
)  # fmt: skip


def box_name(state: GameState, box: Box) -> str:
    """Return the box in words: its field, and its column if the game has several."""
    field = state.rules.field(box.field).name
    if state.rules.columns == 1:
        return field
    return _("{field} in column {column}", field=field, column=box.column)


def _make_entry(kind: type[E], box: Box, value: Value) -> E:
    return kind(box.seat, box.field, box.column, value.points, value.throws)


def _has_column_among(target: Target, columns: list[int]) -> bool:
    """Tell whether the target's column is one of these. If it was left out, any of them will do."""
    if target.column is None:
        return bool(columns)
    return target.column in columns


def _split_at_to(words: list[str]) -> tuple[list[str], list[str]]:
    """Return the words before and after the "to" of a move. At least two must be before it, and one after."""
    keywords = words_for("entries", "to")
    for position in range(2, len(words) - 1):
        if words[position].lower() in keywords:
            return words[:position], words[position + 1 :]
    raise UsageError(_("Say which box to move, and where to: Anna hus.1 to hus.2, or Anna hus.1 to Bo"))


class EntryMaker:
    """A maker of entries for one game. It saves nothing, and collects in `notices` what the user should be told.

    `named_game` is the game's id for the commands that it suggests, or None if it was meant as the current game.
    """

    def __init__(self, reader: EntryReader, named_game: int | None = None) -> None:
        self.reader = reader
        self.state = reader.state
        self.rules = reader.rules
        self._named_game = named_game
        self.notices: list[Text] = []

    def _read_repeat_bonus(self, words: list[str]) -> RepeatStated | None:
        """Return the entry for [PLAYER] repeat POINTS. Return None for other words, or if the rules have no such bonus.

        Without a player, it is for whoever scored last.
        """
        if not self.rules.variant.repeat_bonus:
            return None
        keywords = words_for("entries", "repeat")
        for start in range(len(words) - 1):
            if name_key(" ".join(words[start:-1])) in keywords:
                name = " ".join(words[:start])
                player = self.reader.player(name) if start > 0 else self._last_to_score()
                return self._repeat_bonus_entry(player, words[-1])
        return None

    def _last_to_score(self) -> Contestant:
        """Return the player whose box the latest change filled, or else the one in the first seat."""
        last_box = self.state.game.last_box
        seat = last_box.seat if last_box else 0
        return self.state.by_seat[seat]

    def _repeat_bonus_entry(self, player: Contestant, text: str) -> RepeatStated:
        if not re.fullmatch("[0-9]{1,6}", text):
            raise YatzyError("invalid_value", _("“{text}” is not a whole number.", text=text[:40]))
        self._refuse_if_recorded(player)
        card = player.card.with_repeat_bonus(int(text))  # This refuses a bonus that the card cannot have.
        return RepeatStated(player.seat, card.repeat_bonus)

    def _value_when_thrown(self, source: Box, seat: int, field: Field, value: Value) -> Value:
        """Return the value with its dice scored in `field`, on the seat's card as it was before `source` was filled.

        `source` is the filled box that is being corrected or moved. Its dice are a joker only if they were one when
        they were thrown. A value without dice is returned as it is.
        """
        if not value.throws:
            return value
        card_then = self.state.card_before(seat, source)
        return value._replace(points=card_then.worth(field, value.throws[-1]))

    def score(self, words: list[str], column: int | None) -> Scored | RepeatStated:
        """Return the entry for a turn, [PLAYER] BOX VALUE, or for a repeat bonus, [PLAYER] repeat POINTS."""
        if stated := self._read_repeat_bonus(words):
            return stated
        target, value = self._only_reading(self.reader.entries(words, column))
        due = self.state.next_player
        player = target.player or due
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
        typed_value = "/".join(value.throws) if value.throws else str(value.points)
        box = self._open_box(player, target, value.dice, typed_value)
        if due and player.seat != due.seat:
            self.notices.append(_("Scored for {name} out of turn: {due} was next.", name=player.name, due=due.name))
        self._add_notices(box, value)
        self._remind_of_repeat(player, target.field, value)
        return _make_entry(Scored, box, value)

    def _remind_of_repeat(self, player: Contestant, field: Field, value: Value) -> None:
        """Add a notice if a groundplay box got the points of a Yatzy without dice, and so missed a repeat bonus."""
        if not field.pattern.face or value.dice:
            return
        yatzy = [field.pattern.face] * self.rules.dice
        if value.points != sum(yatzy):
            return
        if earned := player.card.repeat_for(yatzy):
            total = str(player.card.repeat_bonus + earned)
            command = Command("score", player.name, "repeat", total, game=self._named_game)
            self.notices.append(remedy("Points alone earn no repeat bonus. To add it: {command}", command=command))

    def correct(self, words: list[str], column: int | None) -> Corrected:
        """Return the entry that gives a filled box another value, from PLAYER BOX VALUE."""
        readings = self.reader.entries(words, column)
        readings_with_player = [(target, value) for target, value in readings if target.player]
        target, value = self._only_reading(readings_with_player or readings)
        box = self._filled_box(target)
        value = self._value_when_thrown(box, box.seat, target.field, value)
        self._add_notices(box, value)
        return _make_entry(Corrected, box, value)

    def clear(self, words: list[str], column: int | None) -> Cleared:
        """Return the entry that empties the filled box in PLAYER BOX."""
        target = self.reader.box_with_player(words, column)
        return Cleared(emptied=self._filled_box(target))

    def write(self, box: Box, text: str) -> AnyEntry:
        """Return the entry that writes the text in a box that is pointed at, filled or not. No text empties it."""
        player = next((player for player in self.state.players if player.seat == box.seat), None)
        if player is None:
            raise YatzyError("unknown_player", _("Nobody has that seat in game {game}.", game=self.state.game.id))
        if box.field == REPEAT_BONUS and self.rules.variant.repeat_bonus:
            return self._repeat_bonus_entry(player, text or "0")
        field = self.rules.field(box.field)
        target = Target(player, field, self.rules.checked_column(box.column))
        if not text:
            return Cleared(emptied=self._filled_box(target))
        readings = [(target, value) for value in value_readings(player.card, field, text)]
        _target, value = self._only_reading(readings)
        if player.card.is_extra_for_its_own_box(field, value.dice):
            raise player.card.not_allowed(field, value.dice)
        if box in self.state.written:
            filled_box = self._filled_box(target)
            value = self._value_when_thrown(box, box.seat, field, value)
            return _make_entry(Corrected, filled_box, value)
        open_box = self._open_box(player, target, value.dice, text)
        return _make_entry(Scored, open_box, value)

    def move(self, words: list[str]) -> Moved:
        """Return the entry for PLAYER BOX to [PLAYER] [BOX]. A box that has dice is scored anew in its new field."""
        source_words, destination_words = _split_at_to(words)
        source = self._filled_box(self.reader.box_with_player(source_words))
        target = self._read_destination(source, destination_words)
        player = target.player or self.state.by_seat[source.seat]
        old_entry = self.state.written[source]
        old_value = Value(old_entry.points, old_entry.throws)
        value = self._value_when_thrown(source, player.seat, target.field, old_value)
        box = self._open_box(player, target, dice=None, typed_value=None)
        self.rules.checked_points(target.field, value.points)
        self._add_notices(box, value)
        return Moved(box.seat, box.field, box.column, value.points, value.throws, emptied=source)

    def _read_destination(self, source: Box, words: list[str]) -> Target:
        """Return where a box is moved to, from words that name a box, a player, or both."""
        text = " ".join(words)
        source_field = self.rules.field(source.field)
        try:
            target = self.reader.targets(words)[0]
        except YatzyError as error:
            if error.code == "unknown_field" and self.reader.is_player(text):
                return Target(self.reader.player(text), source_field, column=None)
            raise
        owner = self.state.by_seat[source.seat]
        for player in self.state.players:
            if name_key(player.name) == name_key(text):
                raise YatzyError(
                    "ambiguous_entry",
                    _("“{text}” is both a player and a field. Move it to one of these:", text=text),
                    f"  {quoted(player.name)} {source_field.typed}",
                    f"  {quoted(owner.name)} {target.field.typed}",
                )
        return target

    def _only_reading(self, readings: Sequence[Reading]) -> Reading:
        """Return the first reading if they all put the same points in the same box. Otherwise refuse, and list them."""
        lines: dict[tuple[str, int], str] = {}
        for target, value in readings:
            box = self._spell_out_box(target, value)
            lines.setdefault((box, value.points), f"  {box} {unmistakable(self.rules, value)}")
        if len(lines) > 1:
            cause = _("That can be read in more than one way. Type the one you mean:")
            raise YatzyError("ambiguous_entry", cause, *lines.values())
        return readings[0]

    def _spell_out_box(self, target: Target, value: Value) -> str:
        """Return the box as it is typed with nothing left out, as in "Anna full_house.2"."""
        player = target.player or self.state.next_player
        if player is None:
            return f"{target.field.id}.{target.column or 1}"
        column = target.column
        if column is None:
            open_columns = player.card.open_columns(target.field, value.dice)
            column = open_columns[0] if open_columns else 1
        return f"{quoted(player.name)} {target.field.id}.{column}"

    def _refuse_if_recorded(self, player: Contestant) -> None:
        """Refuse a player whose result is totals from paper, and so has no boxes."""
        if player.recorded:
            command = Command("record", ResultOf(player.name), game=self.state.game.id)
            raise YatzyError(
                "result_recorded",
                _("{name}'s result was recorded as totals, so it has no boxes.", name=player.name),
                remedy("To change it: {command}", command=command),
            )

    def _open_box(self, player: Contestant, target: Target, dice: Dice | None, typed_value: str | None) -> Box:
        """Return the player's empty box that the target means, by default the leftmost. Refuse if there is none.

        `typed_value` is for the command that a refusal suggests. It is None for a move, which mends a slip and so may
        go in any empty box.
        """
        refuse_if_left(self.state, player)
        self._refuse_if_recorded(player)
        field = target.field
        card = player.card
        empty = card.empty_columns(field.id)
        allowed = empty if typed_value is None else card.open_columns(field, dice)
        if _has_column_among(target, allowed):
            return Box(player.seat, field.id, target.column or allowed[0])
        if card.is_extra_for_its_own_box(field, dice) or _has_column_among(target, empty):
            raise card.not_allowed(field, dice)
        raise self._box_filled_error(player, target, dice, typed_value)

    def _box_filled_error(
        self, player: Contestant, target: Target, dice: Dice | None, typed_value: str | None
    ) -> YatzyError:
        """Return the error for a target that is filled, with the command that corrects or clears it."""
        field = target.field
        box = Box(player.seat, field.id, target.column or 1)
        if target.column or self.rules.columns == 1:
            points = self.state.written[box].points
            holds = box_text(self.rules, field, points) if field.pattern.face else points
            cause = _(
                "{name}'s {box} already holds {value}.", name=player.name, box=box_name(self.state, box), value=holds
            )
        else:
            cause = _("{name}'s {field} is filled in every column.", name=player.name, field=field.name)
        if empty := player.card.empty_columns(field.id):
            cause += " " + plural(
                "It is empty in column {columns}.",
                "It is empty in columns {columns}.",
                len(empty),
                columns=listed(empty),
            )
        typed_box = f"{field.typed}.{box.column}"
        if typed_value:
            command = Command("correct", player.name, typed_box, typed_value, game=self._named_game)
        else:
            command = Command("clear", player.name, typed_box, game=self._named_game)
        advice = ""
        if field.id == YATZY and self.rules.variant.has_extras and typed_value and not dice:
            advice = _("For an extra Yatzy, type its dice with another box.")
        return YatzyError("box_filled", cause, advice, remedy("To change it: {command}", command=command))

    def _filled_box(self, target: Target) -> Box:
        """Return the filled box that the target means. Refuse it if the box is empty, or if it can be several."""
        player = target.player or self._only_player()
        self._refuse_if_recorded(player)
        field = target.field
        empty = player.card.empty_columns(field.id)
        filled = [column for column in range(1, self.rules.columns + 1) if column not in empty]
        if target.column is None and len(filled) > 1:
            message = _(
                "{name}'s {field} is filled in columns {columns}. Say which: {boxes}.",
                name=player.name,
                field=field.name,
                columns=listed(filled),
                boxes=either(f"{field.typed}.{column}" for column in filled),
            )
            raise YatzyError("ambiguous_column", message)
        if _has_column_among(target, filled):
            return Box(player.seat, field.id, target.column or filled[0])
        box = box_name(self.state, Box(player.seat, field.id, target.column)) if target.column else field.name
        raise YatzyError(
            "box_empty",
            _("{name}'s {box} is empty, so there is nothing to change.", name=player.name, box=box),
            remedy("To see the boxes: {command}", command=Command("board", game=self._named_game)),
        )

    def _only_player(self) -> Contestant:
        """Return the player of a game for one. In any other game, refuse an entry that names nobody."""
        if len(self.state.players) == 1:
            return self.state.players[0]
        names = listed(player.name for player in self.state.players)
        message = _("Say whose box it is, before the box. The players are {names}.", names=names)
        raise YatzyError("player_needed", message)

    def _add_notices(self, box: Box, value: Value) -> None:
        """Add a notice if the dice score 0, or if a bare number may have been meant as a mark or a count of dice."""
        field = self.rules.field(box.field)
        if value.throws and not value.points:
            self.notices.append(
                _("{dice} does not fit {field}, so it scores 0.", dice=value.throws[-1], field=field.name)
            )
        face = field.pattern.face
        if not (self.rules.variant.marks and face and value.unsigned):
            return
        possible = self.rules.possible(field)
        points_if_mark = self.rules.par(field) + value.points
        points_if_count = value.points * face
        if points_if_mark in possible:
            as_written = plural(
                "{count} point is written {mark}.",
                "{count} points is written {mark}.",
                value.points,
                mark=box_text(self.rules, field, value.points),
            )
            self.notices.append(sentences(as_written, self._suggest_correction(box, points_if_mark)))
        is_third_meaning = points_if_count > value.points and points_if_count != points_if_mark
        if is_third_meaning and points_if_count in possible:
            self.notices.append(self._suggest_correction(box, points_if_count))

    def _suggest_correction(self, box: Box, points: int) -> Remedy:
        """Return a sentence with the command that gives a groundplay box these points instead.

        The command is a `correct`, since a new entry would be the next player's.
        """
        field = self.rules.field(box.field)
        typed_box = f"{field.typed}.{box.column}" if self.rules.columns > 1 else field.typed
        typed_mark = box_text(self.rules, field, points).replace("−", "-").replace("✓", "ok")
        command = Command("correct", self.state.by_seat[box.seat].name, typed_box, typed_mark, game=self._named_game)
        count = points // field.pattern.face
        dice = _(_NUMBER_WORDS[count - 1])
        return remedy("For {dice} {field}: {command}", dice=dice, field=field.name, command=command)


def refuse_if_left(state: GameState, player: Contestant) -> None:
    """Refuse a player who has left the game or is a no-show, and suggest the command that takes that back."""
    if not player.left:
        return
    if table := state.game.table:
        command = Command("tournament no-show", table.tournament.name, player.name, round=table.round, undo=True)
    else:
        command = Command("leave", player.name, undo=True, game=state.game.id)
    if player.total:
        cause = _("{name} has left this game.", name=player.name)
    else:
        cause = _("{name} is marked as a no-show.", name=player.name)
    raise YatzyError("player_left", cause, remedy("To take that back: {command}", command=command))
