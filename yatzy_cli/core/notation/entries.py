"""Reading what is typed at the table: [PLAYER] BOX VALUE, where quotes never matter."""

import contextlib
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import NamedTuple

from yatzy_cli.base.errors import UsageError, YatzyError
from yatzy_cli.base.i18n import _, either, listed
from yatzy_cli.core.game.state import Contestant, GameState
from yatzy_cli.core.names import name_key, suggestion
from yatzy_cli.core.notation.values import Value, looks_like_value, value_readings
from yatzy_cli.core.rules.ruleset import Field

MAX_WORDS = 80


class Target(NamedTuple):
    """A box as it was typed; the player and the column may have been left out."""

    player: Contestant | None
    field: Field
    column: int | None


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
        self._aliases = {name_key(state.game.seats[player.seat].name): player for player in state.players}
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
        key = name_key(text)
        if key in self._by_key:
            return self._by_key[key]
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
            message = _(
                "The box says column {typed} and --column says {column}. Give only one.", typed=typed, column=column
            )
            raise YatzyError("conflicting_columns", message)
        column = column if typed is None else typed
        return Target(player, field, None if column is None else self.rules.checked_column(column))

    def _is_own_name(self, box: str) -> bool:
        return self.rules.is_own_name(self._find_box(box)[1])

    def _fit(self, who: str, box: str) -> tuple[bool, bool]:
        return not who or self.is_player(who), self._find_box(box)[0] is not None

    def targets(self, words: list[str], column: int | None = None) -> list[Target]:
        """Every reading of [PLAYER] BOX."""
        splits = [(" ".join(words[:at]), " ".join(words[at:])) for at in range(len(words))]
        if not splits:
            raise UsageError(_("Name a box, such as: Anna hus.2"))
        fitting = [split for split in splits if all(self._fit(*split))]
        found = [self.target(*split, column) for split in fitting]
        found = [target for target, split in zip(found, fitting, strict=True) if self._is_own_name(split[1])] or found
        return found or [self.target(*max(splits, key=lambda split: (sum(self._fit(*split)), bool(split[0]))), column)]

    def box_with_player(self, words: list[str], column: int | None = None) -> Target:
        """Where a player has to be named: the reading that gives the most words to the name."""
        return self.targets(words, column)[-1]

    def entries(self, words: list[str], column: int | None = None) -> list[tuple[Target, Value]]:
        """Every valid reading of [PLAYER] BOX VALUE. With none, the refusal of the one that came closest."""
        splits = list(self._splits(words))
        # An everyday name never competes with a field's own: "full house" is not Fuller's house.
        readings: dict[bool, list[tuple[Target, Value]]] = {True: [], False: []}
        for who, box, value in splits:
            if looks_like_value(value) and all(self._fit(who, box)):
                with contextlib.suppress(YatzyError):
                    readings[self._is_own_name(box)] += self._read(who, box, value, column)
        if readings[True] or readings[False]:
            return readings[True] or readings[False]
        no_value = any(all(self._fit(" ".join(words[:at]), " ".join(words[at:]))) for at in range(len(words)))
        fitting = any(all(self._fit(who, box)) and looks_like_value(value) for who, box, value in splits)
        no_box = len(words) == 2 and self.is_player(words[0]) and looks_like_value(words[1])
        if not splits or ((no_value or no_box) and not fitting):
            raise YatzyError(
                "invalid_entry",
                _("An entry needs both a box and a value."),
                _("For example: hus 66655, or 4.2 -4, or Anna chance 23"),
            )
        return self._read(*max(splits, key=self._closeness), column)

    def _read(self, who: str, box: str, value: str, column: int | None) -> list[tuple[Target, Value]]:
        target = self.target(who, box, column)
        return [(target, reading) for reading in value_readings(self.rules, target.field, value)]

    def _splits(self, words: list[str]) -> Iterator[tuple[str, str, str]]:
        for start in range(len(words) - 1):
            who = " ".join(words[:start])
            for end in range(start + 1, len(words)):
                yield who, " ".join(words[start:end]), " ".join(words[end:])
            if self._is_dice_word(words[start]):
                yield who, " ".join(words[start + 1 :]), words[start]

    def _is_dice_word(self, word: str) -> bool:
        digits = word.split("/")[0].replace(",", "")
        return looks_like_value(word) and digits.isdigit() and len(digits) >= min(4, self.rules.dice)

    def _closeness(self, split: tuple[str, str, str]) -> tuple[int, ...]:
        who, box, value = split
        player_fits, box_fits = self._fit(who, box)
        # "hsu 6 6 6 5 5" has an unknown field, not an unknown player "hsu" who scored Sixes.
        whole_throw = len(re.sub("[^0-9]", "", value.split("/")[-1])) == self.rules.dice
        return (
            player_fits + box_fits + looks_like_value(value),
            whole_throw,
            box_fits,
            player_fits and bool(who),
            len(box),
        )
