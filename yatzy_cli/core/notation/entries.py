"""This module reads what is typed at the table: [PLAYER] BOX VALUE, where quotes never matter.

A box is a field with or without its column, as in hus.2. Names may have spaces, so every split of the words is tried. A
phrasing is the words as they stand, or with what people say ("strike yatzy") put into that notation. A parameter
`column` is the value of --column.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from yatzy_cli.base.errors import UsageError, YatzyError
from yatzy_cli.base.i18n import _, either, listed
from yatzy_cli.core.game.state import Contestant, GameState
from yatzy_cli.core.names import name_key, spellings_of, suggestion
from yatzy_cli.core.notation.spoken import Phrasing, conflicting_columns, is_strike_word, rephrasings
from yatzy_cli.core.notation.values import Value, is_dice_word, looks_like_value, value_readings
from yatzy_cli.core.rules.ruleset import Field

MAX_WORDS = 80


class Target(NamedTuple):
    """A box as it was typed; the player and the column may have been left out."""

    player: Contestant | None
    field: Field
    column: int | None


Reading = tuple[Target, Value]


class _Split(NamedTuple):
    """One way to deal the words out."""

    who: str
    box: str
    value: str = ""


class _TypedBox(NamedTuple):
    field: Field | None  # It is None if the name is no field's.
    name: str
    column: int | None


def _has_loose_hyphen(name: str) -> bool:
    """Tell whether a hyphen begins or ends it. That is a sign or a strike: "4 - 4" is not 4 points in "4 -"."""
    return name.startswith("-") or name.endswith("-")


def split_words(arguments: Iterable[str]) -> list[str]:
    """Return the arguments as single words, or refuse them if they are too many."""
    words = " ".join(arguments).split()
    if len(words) > MAX_WORDS:
        raise YatzyError("invalid_entry", _("That is too long for one entry. Type one box at a time."))
    return words


class EntryReader:
    """A reader of entries for one game.

    `aliases` maps the keys of further full names to players' ids. `elsewhere` returns the refusal for the name of a
    tournament's entrant who is not in this game, and None for any other name.
    """

    def __init__(
        self,
        state: GameState,
        aliases: Mapping[str, str] | None = None,
        elsewhere: Callable[[str], YatzyError | None] | None = None,
    ) -> None:
        self.state = state
        self.rules = state.rules
        self._elsewhere = elsewhere
        self._players_by_key = {name_key(player.name): player for player in state.players}
        by_id = {player.id: player for player in state.players}
        # A sheet may have been printed before a rename or a merge.
        occupants = state.game.occupants()
        self._aliases = {name_key(occupants[player.seat].name): player for player in state.players}
        for key, player_id in (aliases or {}).items():
            if player_id in by_id:
                self._aliases[key] = by_id[player_id]

    def player(self, text: str) -> Contestant:
        """Return the player with this name, or with a name that begins so. Refuse any other text."""
        player_or_error = self._find_player(text)
        if isinstance(player_or_error, Contestant):
            return player_or_error
        if player_or_error is not None:
            raise player_or_error
        names = [player.name for player in self.state.players]
        raise YatzyError(
            "unknown_player",
            _("Nobody called “{name}” is in game {game}.", name=text[:60], game=self.state.game.id),
            suggestion(text, names) or _("The players are {names}.", names=listed(names)),
        )

    def is_player(self, text: str) -> bool:
        """Tell whether the text is meant as a player, even if it is ambiguous or names one at another table."""
        return self._find_player(text) is not None

    def _find_player(self, text: str) -> Contestant | YatzyError | None:
        """Return the player that the text names, or the error that says why it cannot be used, or None for nobody."""
        for spelling in spellings_of(text):
            if player := self._players_by_key.get(name_key(spelling)):
                return player
        key = name_key(text)
        if self._elsewhere and (refusal := self._elsewhere(text)):
            return refusal
        if key in self._aliases:
            return self._aliases[key]
        matches = [player for name, player in self._players_by_key.items() if key and name.startswith(key)]
        if len(matches) > 1:
            names = either(player.name for player in matches[:8])
            return YatzyError(
                "ambiguous_player", _("“{text}” can be {names}. Type more of the name.", text=text, names=names)
            )
        return matches[0] if matches else None

    def _parse_box(self, text: str) -> _TypedBox:
        """Split a text such as hus.2 into a field's name and a column, and look the field up."""
        name = text
        column = None
        if match := re.fullmatch(r"(.+?) ?\. ?([0-9]{1,4})", text):
            name = match[1]
            column = int(match[2])
        field = None if _has_loose_hyphen(name) else self.rules.find_field(name)
        return _TypedBox(field, name, column)

    def target(self, who: str, box: str, column: int | None = None) -> Target:
        """Return the box that the texts name. `who` may be empty. Refuse an unknown player, field or column."""
        player = self.player(who) if who else None
        typed = self._parse_box(box)
        field = typed.field
        if field is None:
            # The rules refuse the name. They would overlook a loose hyphen, but not a dash.
            name = typed.name.replace("-", "–") if _has_loose_hyphen(typed.name) else typed.name
            field = self.rules.field(name)
        if typed.column is not None:
            if column not in (None, typed.column):
                raise conflicting_columns(typed.column, column)
            column = typed.column
        if column is not None:
            column = self.rules.checked_column(column)
        return Target(player, field, column)

    def _names_a_player(self, split: _Split) -> bool:
        """Tell whether the split's `who` is empty or is meant as a player."""
        return not split.who or self.is_player(split.who)

    def _names_a_box(self, split: _Split) -> bool:
        return self._parse_box(split.box).field is not None

    def _names_player_and_box(self, split: _Split) -> bool:
        return self._names_a_box(split) and self._names_a_player(split)

    def _prefer_own_names(self, splits: Sequence[_Split]) -> Sequence[_Split]:
        """Return the splits that call a field by its name in the rules, or all of them if none does.

        So an everyday name never competes with a field's own: "full house" is not Fuller's house.
        """
        preferred = []
        for split in splits:
            if self.rules.is_own_name(self._parse_box(split.box).name):
                preferred.append(split)
        return preferred or splits

    def _box_splits(self, words: Sequence[str]) -> list[_Split]:
        """Return every way to read the words as [PLAYER] BOX, beginning with no player."""
        splits = []
        for start in range(len(words)):
            splits.append(_Split(who=" ".join(words[:start]), box=" ".join(words[start:])))
        return splits

    def _fitting_box_splits(self, words: Sequence[str]) -> list[_Split]:
        return [split for split in self._box_splits(words) if self._names_player_and_box(split)]

    def _box_phrasings(self, words: Sequence[str]) -> list[Phrasing]:
        """Return the phrasings of [PLAYER] BOX, beginning with the words as they stand."""
        return [Phrasing(tuple(words)), *rephrasings(words, self.rules, with_value=False)]

    def targets(self, words: Sequence[str], column: int | None = None) -> list[Target]:
        """Return every reading of [PLAYER] BOX, from the one with the shortest name for a player.

        With none, raise the refusal of the one that came closest.
        """
        if not words:
            raise UsageError(_("Name a box, such as: Anna hus.2"))
        for phrasing in self._box_phrasings(words):
            if fitting := self._fitting_box_splits(phrasing.words):
                splits = self._prefer_own_names(fitting)
                return [self.target(split.who, split.box, phrasing.column_or(column)) for split in splits]
        closest = max(self._box_splits(words), key=self._box_closeness)
        return [self.target(closest.who, closest.box, column)]

    def _box_closeness(self, split: _Split) -> tuple[int, bool]:
        """Return a rank that is higher for the split of [PLAYER] BOX that was more likely meant."""
        parts_that_fit = [self._names_a_player(split), self._names_a_box(split)].count(True)
        return parts_that_fit, bool(split.who)

    def box_with_player(self, words: Sequence[str], column: int | None = None) -> Target:
        """Return the box where a player has to be named. It is the reading that gives the most words to the name."""
        return self.targets(words, column)[-1]

    def entries(self, words: Sequence[str], column: int | None = None) -> list[Reading]:
        """Return every valid reading of [PLAYER] BOX VALUE. With none, raise the refusal of the one that came closest.

        What people say is tried only when the plain notation has no reading, so it never changes one.
        """
        if readings := self._read_with_value(Phrasing(tuple(words)), column, refusals=[]):
            return readings
        refusals: list[YatzyError] = []
        for phrasing in rephrasings(words, self.rules, with_value=True):
            if phrasing.has_value:
                readings += self._read_with_value(phrasing, column, refusals)
            else:
                readings += self._read_without_value(phrasing, column, refusals)
        if readings:
            return readings
        if refusals:
            raise refusals[0]
        raise self._closest_refusal(words, column)

    def _read_with_value(self, phrasing: Phrasing, column: int | None, refusals: list[YatzyError]) -> list[Reading]:
        """Return the phrasing's valid readings as [PLAYER] BOX VALUE. Add the errors of the others to `refusals`."""
        readings_by_split = {}
        for split in self._entry_splits(phrasing.words):
            if looks_like_value(split.value) and self._names_player_and_box(split):
                try:
                    readings_by_split[split] = self._read_split(split, phrasing.column_or(column))
                except YatzyError as error:
                    refusals.append(error)
        readings = []
        for split in self._prefer_own_names(list(readings_by_split)):
            readings += readings_by_split[split]
        return readings

    def _read_without_value(self, phrasing: Phrasing, column: int | None, refusals: list[YatzyError]) -> list[Reading]:
        """Return the phrasing's valid readings as [PLAYER] BOX. Add the errors of the others to `refusals`.

        Only a field such as a straight or Yatzy needs no value, since it can score only one thing.
        """
        readings = []
        fitting = self._fitting_box_splits(phrasing.words)
        for split in self._prefer_own_names(fitting):
            try:
                if points := self._only_score(split):
                    target = self.target(split.who, split.box, phrasing.column_or(column))
                    readings.append((target, Value(points)))
            except YatzyError as error:
                refusals.append(error)
        return readings

    def _only_score(self, split: _Split) -> int | None:
        """Return the one score other than 0 that the split's field can have. Most fields have several, and get None."""
        field = self._parse_box(split.box).field
        if field is None or field.pattern.face:
            return None
        scores = self.rules.possible(field) - {0}
        return min(scores) if len(scores) == 1 else None

    def _closest_refusal(self, words: Sequence[str], column: int | None) -> YatzyError:
        """Return the error for words with no valid reading: that of the closest split, unless a part is missing."""
        splits = list(self._entry_splits(words))
        has_box_and_value = any(self._names_player_and_box(split) and looks_like_value(split.value) for split in splits)
        is_box_alone = self._is_box_alone(words)
        is_player_alone = self.is_player(" ".join(words))
        lacks_a_part = not has_box_and_value and (is_box_alone or is_player_alone or self._is_player_and_value(words))
        if splits and not lacks_a_part:
            try:
                self._read_split(self._closest_split(words), column)
            except YatzyError as error:
                return error
        is_unknown_word = len(words) == 1 and not is_box_alone and not self.is_player(words[0])
        if is_unknown_word and words[0].isalpha() and not is_strike_word(words[0]):
            cause = _("“{text}” is neither a box nor a command.", text=words[0][:40])
        else:
            cause = _("An entry needs both a box and a value.")
        did_you_mean = self.rules.field_suggestion(words[0]) if is_unknown_word else ""
        if self.rules.columns > 1:
            examples = _("For example: house 66655, or 4.2 -4, or strike yatzy, or Anna chance 23")
        else:
            examples = _("For example: house 66655, or strike yatzy, or Anna chance 23")
        return YatzyError("invalid_entry", cause, did_you_mean, examples)

    def _is_box_alone(self, words: Sequence[str]) -> bool:
        """Tell whether the words can be read as [PLAYER] BOX, with no value."""
        for phrasing in self._box_phrasings(words):
            if any(self._names_player_and_box(split) for split in self._box_splits(phrasing.words)):
                return True
        return False

    def _is_player_and_value(self, words: Sequence[str]) -> bool:
        if len(words) < 2:
            return False
        name = " ".join(words[:-1])
        value = words[-1]
        return self.is_player(name) and (looks_like_value(value) or is_strike_word(value))

    def _closest_split(self, words: Sequence[str]) -> _Split:
        """Return the split that was most likely meant by two or more words that have no valid reading."""
        *beginning, last_word = words
        name = " ".join(beginning)
        begins_with_a_box = bool(self._fitting_box_splits(beginning))
        if self.is_player(name) and not begins_with_a_box and not looks_like_value(last_word):
            # In "Anna chanse" it is the last word that is no field, and not the first.
            return _Split(name, box=last_word)
        return max(self._entry_splits(words), key=self._closeness)

    def _read_split(self, split: _Split, column: int | None) -> list[Reading]:
        """Return the split's box with each thing that its value can mean. Raise a YatzyError if it means nothing."""
        target = self.target(split.who, split.box, column)
        player = target.player or self.state.next_player or self.state.players[0]
        return [(target, value) for value in value_readings(player.card, target.field, split.value)]

    def _entry_splits(self, words: Sequence[str]) -> Iterator[_Split]:
        """Yield every way to read the words as [PLAYER] BOX VALUE, or as [PLAYER] DICE BOX."""
        for start in range(len(words) - 1):
            who = " ".join(words[:start])
            for end in range(start + 1, len(words)):
                yield _Split(who, box=" ".join(words[start:end]), value=" ".join(words[end:]))
            if is_dice_word(words[start], self.rules):
                yield _Split(who, box=" ".join(words[start + 1 :]), value=words[start])

    def _closeness(self, split: _Split) -> tuple[int, ...]:
        """Return a rank that is higher for the split of [PLAYER] BOX VALUE that was more likely meant."""
        player_fits = self._names_a_player(split)
        box_fits = self._names_a_box(split)
        parts_that_fit = [player_fits, box_fits, looks_like_value(split.value)].count(True)
        # "hsu 6 6 6 5 5" has an unknown field, not an unknown player "hsu" who scored Sixes.
        last_throw = split.value.split("/")[-1]
        is_whole_throw = len(re.findall("[0-9]", last_throw)) == self.rules.dice
        is_player_named = player_fits and bool(split.who)
        return parts_that_fit, is_whole_throw, box_fits, is_player_named, len(split.box)
