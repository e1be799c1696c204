"""A rule set: its dice, columns, bonus and fields."""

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
    return name_key(text).translate(_BETWEEN_WORDS)


@lru_cache(maxsize=100_000)  # Every throw in a store is scored again when it is read.
def _score(pattern: Pattern, dice: Dice | str) -> int:
    return pattern.score(tuple(map(int, dice)))


class Field(NamedTuple):
    id: str
    names: Mapping[str, str]  # It is by language.
    short: tuple[str, ...]
    pattern: Pattern

    @property
    def name(self) -> str:
        return self.names.get(language()) or self.names.get("en") or next(iter(self.names.values()))

    @property
    def spellings(self) -> tuple[str, ...]:
        return (*self.names.values(), self.id, *self.short)

    @property
    def typed(self) -> str:
        """Return the quickest way to type it."""
        return self.short[0] if self.short else self.id

    def score(self, dice: Sequence[int] | str) -> int:
        """Return what dice, or a throw such as "66655", score here. All scoring goes through this."""
        return _score(self.pattern, dice if isinstance(dice, str) else tuple(dice))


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
    def _scoring(self) -> tuple[object, ...]:
        patterns = [field.pattern for field in self.fields]
        play = self.variant._replace(marks=True)
        patterns = patterns if play.is_fixed else sorted(patterns)
        return self.dice, self.columns, self.bonus.points, self.bonus.threshold, self.saved_throws, play, *patterns

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Rules) and self._scoring == other._scoring

    def __hash__(self) -> int:
        return hash(self._scoring)

    def __repr__(self) -> str:
        return f"<Rules {self.name}>"

    @property
    def summary(self) -> str:
        """Return the name with what --dice and --columns can change, to tell two rule sets apart."""
        dice = plural("{count} die", "{count} dice", self.dice)
        return f"{self.name} ({dice}, {plural('{count} column', '{count} columns', self.columns)})"

    def with_columns(self, columns: int) -> "Rules":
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
        names = meanings("fields").items()
        return {field_key(name): self.fields[self.index[field]] for name, field in names if field in self.index}

    def find_field(self, text: str) -> Field | None:
        if text in self.index:
            return self.fields[self.index[text]]
        key = field_key(text)
        return self._by_spelling.get(key) or self._by_everyday_name.get(key)

    def is_own_name(self, text: str) -> bool:
        return field_key(text) in self._by_spelling

    def field(self, text: str) -> Field:
        """Return a field by its id, its name in any language, or its short name."""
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
        names = []
        for field in self.fields:
            own_matches = likely_matches(text, field.names.values())
            names += (own_matches or likely_matches(text, words_for("fields", field.id)))[:1]
        return suggestion(text, names)

    def score(self, field: str, dice: Sequence[int]) -> int:
        """Return what the dice score in a field; 0 if they do not fit it."""
        return self.field(field).score(self.checked_dice(dice))

    def checked_dice(self, dice: Sequence[int]) -> Dice:
        for die in dice:
            if die not in FACES:
                raise YatzyError("invalid_dice", _("A die shows 1 to 6, so it cannot be {die}.", die=die))
        if len(dice) != self.dice:
            raise YatzyError(
                "wrong_dice_count",
                plural("That is {count} die.", "That is {count} dice.", len(dice))
                + " "
                + _("This game is played with {dice}: type them all.", dice=self.dice),
            )
        return tuple(map(int, dice))

    def checked_column(self, column: int) -> int:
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
        return possible_points(field.pattern, self.dice)

    def highest(self, field: Field) -> int:
        return field.score(field.pattern.best_throw(self.dice))

    def checked_points(self, field: Field, points: int) -> int:
        if points not in (possible := self.possible(field)):
            cause = _("No throw scores {points} in {field}.", points=points, field=field.name)
            raise YatzyError("impossible_points", f"{cause} {nearest_possible(points, sorted(possible))}")
        return points

    def par(self, field: Field) -> int:
        """Return the points of a checkmark in a groundplay field."""
        return field.pattern.face * self.bonus.checkmark

    def is_yatzy(self, field: Field) -> bool:
        return field.pattern.groups == (self.dice,)

    def joker_points(self, field: Field) -> int:
        """Return what a joker gets in a field; 0 if it is scored there as any throw is."""
        is_fixed = not field.pattern.pips and field.id != YATZY
        return field.pattern.points if is_fixed and self.variant.joker != "none" else 0

    @property
    def repeat_bonuses(self) -> range:
        """Return what a card's repeat bonus can come to."""
        each = self.variant.repeat_bonus
        return range(0, each * len(self.fields), each) if each else range(1)

    def places_in(self, other: "Rules") -> list[int]:
        """Return where each of these fields is in rules that score alike: by its id, or else by how it scores."""
        same = {
            f.id: other.index[f.id]
            for f in self.fields
            if f.id in other.index and other.field(f.id).pattern == f.pattern
        }
        free = [at for at in range(len(other.fields)) if at not in same.values()]
        for field in self.fields:
            if field.id not in same:
                same[field.id] = next(at for at in free if other.fields[at].pattern == field.pattern)
                free.remove(same[field.id])
        return [same[field.id] for field in self.fields]


def nearest_possible(wanted: int, ascending: Sequence[int]) -> str:
    nearest = [n for n in ascending if n < wanted][-1:] + [n for n in ascending if n > wanted][:1]
    return plural(
        "The nearest possible is {numbers}.",
        "The nearest possible are {numbers}.",
        len(nearest),
        numbers=listed(nearest),
    )
