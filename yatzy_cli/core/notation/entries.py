"""Reading what is typed at the table: [PLAYER] BOX VALUE, where quotes never matter."""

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


def split_words(arguments: Iterable[str]) -> list[str]:
    words = " ".join(arguments).split()
    if len(words) > MAX_WORDS:
        raise YatzyError("invalid_entry", _("That is too long for one entry. Type one box at a time."))
    return words


class EntryReader:
    """`aliases` are further full names, by their keys, for players' ids.

    `elsewhere` gives the refusal for a tournament's entrant who is not in this game.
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
        self._by_key = {name_key(player.name): player for player in state.players}
        by_id = {player.id: player for player in state.players}
        # A sheet may have been printed before a rename or a merge.
        occupants = state.game.occupants()
        self._aliases = {name_key(occupants[player.seat].name): player for player in state.players}
        self._aliases |= {key: by_id[player] for key, player in (aliases or {}).items() if player in by_id}

    def player(self, text: str) -> Contestant:
        found = self._find_player(text)
        if isinstance(found, Contestant):
            return found
        names = [player.name for player in self.state.players]
        raise found or YatzyError(
            "unknown_player",
            _("Nobody called “{name}” is in game {game}.", name=text[:60], game=self.state.game.id),
            suggestion(text, names) or _("The players are {names}.", names=listed(names)),
        )

    def is_player(self, text: str) -> bool:
        return self._find_player(text) is not None

    def _find_player(self, text: str) -> Contestant | YatzyError | None:
        for spelling in spellings_of(text):
            if player := self._by_key.get(name_key(spelling)):
                return player
        key = name_key(text)
        if self._elsewhere and (refusal := self._elsewhere(text)):
            return refusal
        if key in self._aliases:
            return self._aliases[key]
        matches = [player for name, player in self._by_key.items() if key and name.startswith(key)]
        if len(matches) > 1:
            names = either(player.name for player in matches[:8])
            return YatzyError(
                "ambiguous_player", _("“{text}” can be {names}. Type more of the name.", text=text, names=names)
            )
        return matches[0] if matches else None

    def _find_box(self, text: str) -> tuple[Field | None, str, int | None]:
        found = re.fullmatch(r"(.+?) ?\. ?([0-9]{1,4})", text)
        name, column = (found[1], int(found[2])) if found else (text, None)
        # A loose hyphen is a sign or a strike: "4 - 4" is not 4 points in the field "4 -".
        return None if name.strip("-") != name else self.rules.find_field(name), name, column

    def target(self, who: str, box: str, column: int | None = None) -> Target:
        player = self.player(who) if who else None
        field, name, typed = self._find_box(box)
        field = field or self.rules.field(name.replace("-", "–") if name.strip("-") != name else name)
        if typed is not None and column not in (None, typed):
            raise conflicting_columns(typed, column)
        column = column if typed is None else typed
        return Target(player, field, None if column is None else self.rules.checked_column(column))

    def _names_a_player(self, split: _Split) -> bool:
        return not split.who or self.is_player(split.who)

    def _names_a_box(self, split: _Split) -> bool:
        return self._find_box(split.box)[0] is not None

    def _fits(self, split: _Split) -> bool:
        return self._names_a_box(split) and self._names_a_player(split)

    def _preferred(self, splits: Sequence[_Split]) -> Sequence[_Split]:
        """An everyday name never competes with a field's own: "full house" is not Fuller's house."""
        return [split for split in splits if self.rules.is_own_name(self._find_box(split.box)[1])] or splits

    def _box_splits(self, words: Sequence[str]) -> list[_Split]:
        return [_Split(" ".join(words[:at]), " ".join(words[at:])) for at in range(len(words))]

    def targets(self, words: Sequence[str], column: int | None = None) -> list[Target]:
        """Return every reading of [PLAYER] BOX, from the one with the shortest name for a player."""
        if not words:
            raise UsageError(_("Name a box, such as: Anna hus.2"))
        for phrasing in (Phrasing(tuple(words)), *rephrasings(words, self.rules, with_value=False)):
            if fitting := list(filter(self._fits, self._box_splits(phrasing.words))):
                return [
                    self.target(split.who, split.box, phrasing.column_or(column)) for split in self._preferred(fitting)
                ]
        closest = max(
            self._box_splits(words),
            key=lambda split: (self._names_a_player(split) + self._names_a_box(split), bool(split.who)),
        )
        return [self.target(closest.who, closest.box, column)]

    def box_with_player(self, words: Sequence[str], column: int | None = None) -> Target:
        """Return the box where a player has to be named. It is the reading that gives the most words to the name."""
        return self.targets(words, column)[-1]

    def entries(self, words: Sequence[str], column: int | None = None) -> list[Reading]:
        """Return every valid reading of [PLAYER] BOX VALUE. With none, the refusal of the one that came closest.

        What people say is tried only when the plain notation has no reading, so it never changes one.
        """
        if readings := self._valid(Phrasing(tuple(words)), column, []):
            return readings
        refusals: list[YatzyError] = []
        for phrasing in rephrasings(words, self.rules, with_value=True):
            if phrasing.has_value:
                readings += self._valid(phrasing, column, refusals)
            else:
                readings += self._only_scores(phrasing, column, refusals)
        if readings:
            return readings
        raise refusals[0] if refusals else self._refusal(words, column)

    def _valid(self, phrasing: Phrasing, column: int | None, refusals: list[YatzyError]) -> list[Reading]:
        readings = {}
        for split in self._splits(phrasing.words):
            if looks_like_value(split.value) and self._fits(split):
                try:
                    readings[split] = self._read(split, phrasing.column_or(column))
                except YatzyError as error:
                    refusals.append(error)
        return [reading for split in self._preferred(list(readings)) for reading in readings[split]]

    def _only_scores(self, phrasing: Phrasing, column: int | None, refusals: list[YatzyError]) -> list[Reading]:
        """A straight or a Yatzy needs no value, since it can score only one thing."""
        readings = []
        for split in self._preferred(list(filter(self._fits, self._box_splits(phrasing.words)))):
            try:
                if points := self._only_score(split):
                    readings.append((self.target(split.who, split.box, phrasing.column_or(column)), Value(points)))
            except YatzyError as error:
                refusals.append(error)
        return readings

    def _only_score(self, split: _Split) -> int | None:
        field = self._find_box(split.box)[0]
        scores = self.rules.possible(field) - {0} if field and not field.pattern.face else set()
        return min(scores) if len(scores) == 1 else None

    def _refusal(self, words: Sequence[str], column: int | None) -> YatzyError:
        splits = list(self._splits(words))
        has_both = any(self._fits(split) and looks_like_value(split.value) for split in splits)
        phrasings = (Phrasing(tuple(words)), *rephrasings(words, self.rules, with_value=False))
        only_a_box = any(self._fits(split) for phrasing in phrasings for split in self._box_splits(phrasing.words))
        only_a_value = (
            len(words) == 2 and self.is_player(words[0]) and (looks_like_value(words[1]) or is_strike_word(words[1]))
        )
        if splits and (has_both or not (only_a_box or only_a_value)):
            try:
                self._read(max(splits, key=self._closeness), column)
            except YatzyError as error:
                return error
        is_unknown = len(words) == 1 and not (only_a_box or self.is_player(words[0]))
        return YatzyError(
            "invalid_entry",
            _("“{text}” is neither a box nor a command.", text=words[0][:40])
            if is_unknown and words[0].isalpha() and not is_strike_word(words[0])
            else _("An entry needs both a box and a value."),
            self.rules.field_suggestion(words[0]) if is_unknown else "",
            _("For example: house 66655, or 4.2 -4, or strike yatzy, or Anna chance 23")
            if self.rules.columns > 1
            else _("For example: house 66655, or strike yatzy, or Anna chance 23"),
        )

    def _read(self, split: _Split, column: int | None) -> list[Reading]:
        target = self.target(split.who, split.box, column)
        player = target.player or self.state.next_player or self.state.players[0]
        return [(target, value) for value in value_readings(player.card, target.field, split.value)]

    def _splits(self, words: Sequence[str]) -> Iterator[_Split]:
        for start in range(len(words) - 1):
            who = " ".join(words[:start])
            for end in range(start + 1, len(words)):
                yield _Split(who, " ".join(words[start:end]), " ".join(words[end:]))
            if is_dice_word(words[start], self.rules):
                yield _Split(who, " ".join(words[start + 1 :]), words[start])

    def _closeness(self, split: _Split) -> tuple[int, ...]:
        """Return a rank that is higher for the split that was more likely meant."""
        player_fits = self._names_a_player(split)
        box_fits = self._names_a_box(split)
        parts_that_fit = player_fits + box_fits + looks_like_value(split.value)
        # "hsu 6 6 6 5 5" has an unknown field, not an unknown player "hsu" who scored Sixes.
        is_whole_throw = len(re.sub("[^0-9]", "", split.value.split("/")[-1])) == self.rules.dice
        return parts_that_fit, is_whole_throw, box_fits, player_fits and bool(split.who), len(split.box)
