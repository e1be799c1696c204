"""This module holds a rule set: its dice, columns, bonus and fields.

A field is a row of the sheet, such as Full house. The groundplay is the upper section, whose fields each count one
face. A checkmark there is par, which is usually three of the face. A Yatzy thrown with the Yatzy box filled may earn a
repeat bonus, or be a joker that takes another field's fixed points.
"""

from collections.abc import Mapping, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _, language, listed, plural
from yatzy_cli.base.vocabulary import meanings, words_for
from yatzy_cli.core.names import likely_matches, name_key, suggestion
from yatzy_cli.core.rules.bonus import Bonus
from yatzy_cli.core.rules.patterns import FACES, Dice, Pattern, possible_points
from yatzy_cli.core.rules.variant import USUAL, Variant

MAX_COLUMNS = 9
YATZY = "yatzy"  # This is the id of the field that a repeat bonus and a joker go by.
_BETWEEN_WORDS = str.maketrans("×", "x", " -_")


def field_key(text: str) -> str:
    """Return the form in which fields' names are compared: letter case, spaces, - and _ do not matter."""
    return name_key(text).translate(_BETWEEN_WORDS)


@lru_cache(maxsize=100_000)  # Every throw in a store is scored again when it is read.
def _score(pattern: Pattern, dice: Dice | str) -> int:
    return pattern.score(tuple(map(int, dice)))


class Field(NamedTuple):
    id: str
    names: Mapping[str, str]  # Each name is under its language's code.
    short: tuple[str, ...]  # These are its short names, for typing.
    pattern: Pattern

    @property
    def name(self) -> str:
        """Return the name in the current language, or else in English, or else the first that it has."""
        if name := self.names.get(language()) or self.names.get("en"):
            return name
        first_name, *_others = self.names.values()
        return first_name

    @property
    def spellings(self) -> tuple[str, ...]:
        return (*self.names.values(), self.id, *self.short)

    @property
    def typed(self) -> str:
        """Return the quickest way to type the field."""
        return self.short[0] if self.short else self.id

    def score(self, dice: Sequence[int] | str) -> int:
        """Return what dice, or a throw such as "66655", score here. All scoring goes through this."""
        hashable_dice = dice if isinstance(dice, str) else tuple(dice)
        return _score(self.pattern, hashable_dice)


class Rules:
    """Two rule sets are equal when they score alike, whatever they and their fields are called."""

    def __init__(
        self,
        name: str,
        dice: int,
        columns: int,
        bonus: Bonus,
        fields: Sequence[Field],
        saved_throws: bool,
        variant: Variant = USUAL,
    ) -> None:
        self.name = name
        self.dice = dice
        self.columns = columns
        self.bonus = bonus
        self.saved_throws = saved_throws
        self.variant = variant
        self.groundplay = tuple(field for field in fields if field.pattern.face)
        self.faces = tuple(field.pattern.face for field in self.groundplay)
        self.lower = tuple(field for field in fields if not field.pattern.face)
        self.fields = self.groundplay + self.lower
        self.index = {field.id: index for index, field in enumerate(self.fields)}

    @cached_property
    def _scoring_key(self) -> tuple[object, ...]:
        """Return all that bears on the scores. Two rule sets are equal if this is."""
        variant = self.variant._replace(marks=True)  # Marks are only a way to write the points.
        patterns = [field.pattern for field in self.fields]
        if not variant.is_fixed:
            patterns.sort()  # The fields' order matters only if they must be filled in it.
        return self.dice, self.columns, self.bonus.points, self.bonus.threshold, self.saved_throws, variant, *patterns

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Rules) and self._scoring_key == other._scoring_key

    def __hash__(self) -> int:
        return hash(self._scoring_key)

    def __repr__(self) -> str:
        return f"<Rules {self.name}>"

    @property
    def summary(self) -> str:
        """Return the name with what --dice and --columns can change, to tell two rule sets apart."""
        dice = plural("{count} die", "{count} dice", self.dice)
        columns = plural("{count} column", "{count} columns", self.columns)
        return f"{self.name} ({dice}, {columns})"

    def with_columns(self, columns: int) -> "Rules":
        """Return these rules with so many columns. Refuse a number that they cannot have."""
        if not 1 <= columns <= MAX_COLUMNS:
            message = _("A game has from 1 to {limit} columns, not {columns}.", limit=MAX_COLUMNS, columns=columns)
            raise YatzyError("invalid_rules", message)
        if columns > 1 and self.variant.has_extras:
            message = _("The rules {name} have a repeat bonus or a joker, and so only one column.", name=self.name)
            raise YatzyError("invalid_rules", message)
        return Rules(self.name, self.dice, columns, self.bonus, self.fields, self.saved_throws, self.variant)

    @cached_property
    def _by_spelling(self) -> dict[str, Field]:
        return {field_key(spelling): field for field in self.fields for spelling in field.spellings}

    @cached_property
    def _by_everyday_name(self) -> dict[str, Field]:
        """Return what people also call the built-in fields. A name in the rules themselves goes before these."""
        fields = {}
        for name, field_id in meanings("fields").items():
            if field_id in self.index:
                fields[field_key(name)] = self.fields[self.index[field_id]]
        return fields

    def find_field(self, text: str) -> Field | None:
        """Return the field with this id, name, short name or everyday name, or None."""
        if text in self.index:
            return self.fields[self.index[text]]
        key = field_key(text)
        return self._by_spelling.get(key) or self._by_everyday_name.get(key)

    def is_own_name(self, text: str) -> bool:
        """Tell whether the text is a field's id or name in these rules, and not only an everyday name."""
        return field_key(text) in self._by_spelling

    def field(self, text: str) -> Field:
        """Return a field by its id, its name in any language, or its short name. Refuse any other text."""
        if field := self.find_field(text):
            return field
        if field_key(text) in ("ls", "ss"):
            raise YatzyError(
                "ambiguous_field",
                _("“{text}” is ambiguous: it is one straight in Danish and the other in English.", text=text),
                _("Type lo for 1-2-3-4-5, or hi for 2-3-4-5-6."),
            )
        known = listed((f"{field.name} ({field.typed})" for field in self.fields), most=40)
        raise YatzyError(
            "unknown_field",
            _("There is no field called “{text}”.", text=text[:60]),
            self.field_suggestion(text) or _("The fields are {fields}.", fields=known),
        )

    def field_suggestion(self, text: str) -> str:
        """Return a "Did you mean" sentence with at most one name for each field, or an empty text."""
        names = []
        for field in self.fields:
            matches = likely_matches(text, field.names.values())
            if not matches:
                matches = likely_matches(text, words_for("fields", field.id))
            if matches:
                names.append(matches[0])
        return suggestion(text, names)

    def score(self, field: str, dice: Sequence[int]) -> int:
        """Return what the dice score in a field, which is 0 if they do not fit it."""
        return self.field(field).score(self.checked_dice(dice))

    def checked_dice(self, dice: Sequence[int]) -> Dice:
        """Return the dice as a tuple. Refuse them unless they are a whole throw of faces from 1 to 6."""
        for die in dice:
            if die not in FACES:
                raise YatzyError("invalid_dice", _("A die shows 1 to 6, so it cannot be {die}.", die=die))
        if len(dice) != self.dice:
            cause = plural("That is {count} die.", "That is {count} dice.", len(dice))
            way_out = _("This game is played with {dice}: type them all.", dice=self.dice)
            raise YatzyError("wrong_dice_count", f"{cause} {way_out}")
        return tuple(map(int, dice))

    def checked_column(self, column: int) -> int:
        """Return the column's number, or refuse it if the game has no such column."""
        if not 1 <= column <= self.columns:
            message = plural(
                "There is no column {column}. This game has only column 1.",
                "There is no column {column}. The columns are 1 to {count}.",
                self.columns,
                column=column,
            )
            raise YatzyError("unknown_column", message)
        return column

    def possible(self, field: Field) -> frozenset[int]:
        """Return every number of points that can stand in the field, 0 included."""
        return possible_points(field.pattern, self.dice)

    def highest(self, field: Field) -> int:
        """Return the most points that the field can score."""
        return field.score(field.pattern.best_throw(self.dice))

    def checked_points(self, field: Field, points: int) -> int:
        """Return the points, or refuse them if no throw scores them in the field."""
        possible = self.possible(field)
        if points not in possible:
            cause = _("No throw scores {points} in {field}.", points=points, field=field.name)
            raise YatzyError("impossible_points", f"{cause} {nearest_possible(points, sorted(possible))}")
        return points

    def par(self, field: Field) -> int:
        """Return the points of a checkmark in a groundplay field."""
        return field.pattern.face * self.bonus.checkmark

    def is_yatzy(self, field: Field) -> bool:
        return field.pattern.groups == (self.dice,)

    def joker_points(self, field: Field) -> int:
        """Return what a joker gets in a field, or 0 if it is scored there as any throw is."""
        if self.variant.joker == "none" or field.pattern.pips or field.id == YATZY:
            return 0
        return field.pattern.points

    @property
    def repeat_bonuses(self) -> range:
        """Return what a card's repeat bonus can come to."""
        per_extra_yatzy = self.variant.repeat_bonus
        if not per_extra_yatzy:
            return range(1)  # It can only be 0.
        return range(0, per_extra_yatzy * len(self.fields), per_extra_yatzy)

    def places_in(self, other: "Rules") -> list[int]:
        """Return the index that each of these fields has in other rules that score alike.

        A field is matched by its id, or else by how it scores.
        """
        places = {}
        for field in self.fields:
            if field.id in other.index and other.field(field.id).pattern == field.pattern:
                places[field.id] = other.index[field.id]
        free_places = [place for place in range(len(other.fields)) if place not in places.values()]
        for field in self.fields:
            if field.id not in places:
                places[field.id] = next(place for place in free_places if other.fields[place].pattern == field.pattern)
                free_places.remove(places[field.id])
        return [places[field.id] for field in self.fields]


def nearest_possible(wanted: int, ascending: Sequence[int]) -> str:
    """Return a sentence that names the possible numbers just below and just above the wanted one."""
    below = [number for number in ascending if number < wanted]
    above = [number for number in ascending if number > wanted]
    nearest = below[-1:] + above[:1]
    return plural(
        "The nearest possible is {numbers}.",
        "The nearest possible are {numbers}.",
        len(nearest),
        numbers=listed(nearest),
    )
