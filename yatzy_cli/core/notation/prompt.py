"""This module reads what a line at the `play` prompt asks for.

An entry is a line that scores a turn: [PLAYER] BOX VALUE. An aim is what advice plays for: "total", "column" or "win".
"""

import contextlib
import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from yatzy_cli.base.errors import UsageError, YatzyError
from yatzy_cli.base.i18n import _
from yatzy_cli.base.vocabulary import meanings
from yatzy_cli.core.game.entries import dice_of
from yatzy_cli.core.game.scorecard import Choice
from yatzy_cli.core.game.state import Contestant, GameState
from yatzy_cli.core.names import name_key
from yatzy_cli.core.notation.entries import EntryReader
from yatzy_cli.core.notation.values import parse_throw, parse_throws

_COMMANDS_WITHOUT_WORDS = ("undo", "board", "log", "review", "forecast", "rematch", "quit")
_THROWS_LEFT_AFTER_FIRST = 2


class Instruction(NamedTuple):
    command: str  # It is "score" for an entry.
    words: list[str]

    @property
    def is_for_adviser(self) -> bool:
        return self.command == "forecast" or (self.command == "hint" and bool(self.words))


class HintRequest(NamedTuple):
    words: Sequence[str]  # They are [PLAYER] DICE.
    throws_left: int = _THROWS_LEFT_AFTER_FIRST
    aim: str = "total"


def read_instruction(words: list[str], state: GameState) -> Instruction:
    """Return the command that the line begins with and its words, or else the whole line as an entry to score.

    A line of several words is an entry after all if its first word is also a player's name, or is a command that takes
    no words. So is "help" with anything but one command after it.
    """
    if ("player", "rename") in pairwise(words):  # It is the shell's command, typed before leaving the prompt.
        return Instruction("rename", [])
    first, *rest = words
    commands = meanings("prompt")
    command = commands.get(first.lower())
    entry = Instruction("score", words)
    if command is None:
        return entry
    if rest:
        if is_players_name(first, state) or command in _COMMANDS_WITHOUT_WORDS:
            return entry
        names_a_command = len(rest) == 1 and rest[0].lower() in commands
        if command == "help" and not names_a_command:
            return entry
    return Instruction(command, rest)


def is_players_name(text: str, state: GameState) -> bool:
    return any(name_key(player.name) == name_key(text) for player in state.players)


def read_answer(words: list[str]) -> bool | None:
    """Return True for a yes, False for a no, and None for anything else."""
    answer = meanings("answers").get(" ".join(words).lower())
    return None if answer is None else answer == "yes"


def read_hint(words: list[str], usual_aim: str) -> HintRequest:
    """Read [PLAYER] DICE, and then the throws left and the aim, with or without their flags.

    `usual_aim` is the aim if none is typed. The player and the dice are returned as words, and are not checked.
    """
    line = re.sub(r"--(throws-left|aim)[= ]", "", " ".join(words))
    aims = meanings("aims")
    end_of_dice = r"(?:[0-9,]{3}|(?:[0-9] ){4}[0-9])"
    any_aim = "|".join(aims)
    match = re.fullmatch(rf"(?P<position>.*?{end_of_dice})(?P<extras>(?: (?:[012]|{any_aim}))+)", line)
    if not match:
        return HintRequest(line.split(), aim=usual_aim)
    extras = match["extras"].split()
    throws_left = next((int(word) for word in extras if word.isdigit()), _THROWS_LEFT_AFTER_FIRST)
    aim = next((aims[word] for word in extras if word in aims), usual_aim)
    return HintRequest(match["position"].split(), throws_left, aim)


def read_position(reader: EntryReader, words: list[str]) -> tuple[Contestant | None, tuple[int, ...]]:
    """Return the player and the dice in [PLAYER] DICE. With no name it is whoever is next, or None if nobody is."""
    start = _start_of_dice(words, reader.rules.dice)
    if start is None:
        example = ("13356" * 3)[: reader.rules.dice]
        raise UsageError(_("Give the dice on the table, such as: hint {dice}", dice=example))
    player = _named_or_next_player(reader, words[:start])
    throw = parse_throw(reader.rules, "".join(words[start:]))
    return player, dice_of(throw)


def _start_of_dice(words: list[str], dice: int) -> int | None:
    """Return the index of the word that the dice begin with, or None if the words do not end in digits.

    A name may end in a number, so the dice are the ending that is a whole throw, or else the longest ending of digits.
    """
    starts = []
    for start in range(len(words)):
        ending = "".join(words[start:]).replace(",", "")
        if re.fullmatch("[0-9]*", ending):
            if len(ending) == dice:
                return start
            starts.append(start)
    return min(starts, default=None)


def _named_or_next_player(reader: EntryReader, name_words: Sequence[str]) -> Contestant | None:
    if name_words:
        return reader.player(" ".join(name_words))
    return reader.state.next_player


class Thrown(NamedTuple):
    """Dice that are typed without their box, or before it."""

    player: Contestant
    throws: tuple[str, ...]
    is_named: bool  # It tells whether the player's name was typed too.

    @property
    def choices(self) -> list[Choice]:
        return self.player.card.choices(dice_of(self.throws[-1]))


def read_dice_alone(reader: EntryReader, words: Sequence[str]) -> Thrown | None:
    """Return the dice in [PLAYER] DICE.

    Return None if the words are a whole entry, if they are not dice, or if the player has no turn left.
    """
    with contextlib.suppress(YatzyError):
        reader.entries(words)
        return None
    for start in range(len(words)):
        try:
            throws = parse_throws(reader.rules, " ".join(words[start:]))
            player = _named_or_next_player(reader, words[:start])
        except YatzyError:
            continue
        if player and player.playing:
            return Thrown(player, throws, is_named=start > 0)
        return None
    return None


def read_half_typed(reader: EntryReader, line: str) -> Thrown | None:
    """Return the dice in a line that is being typed, wherever they stand.

    Return None if it has no whole throw, or if the player has no turn left.
    """
    rules = reader.rules
    after_space_or_slash = r"(?<![^\s/])"
    whole_throw = rf"[1-6](?:[ ,]?[1-6]){{{rules.dice - 1}}}"
    no_more_dice = r"(?![0-9/,]| [0-9](\s|$))"
    match = re.search(after_space_or_slash + whole_throw + no_more_dice, line)
    if not match:
        return None
    words_before = line[: match.start()].split()
    player = _find_leading_player(reader, words_before) or reader.state.next_player
    if not player or not player.playing:
        return None
    throw = parse_throw(rules, match[0])
    return Thrown(player, (throw,), is_named=False)


def _find_leading_player(reader: EntryReader, words: list[str]) -> Contestant | None:
    """Return the player whom the longest beginning of the words names, or None."""
    for length in range(len(words), 0, -1):
        text = " ".join(words[:length])
        if length == len(words) and reader.rules.find_field(text.split(".")[0]):
            continue  # All the words together are a box, even if a player's name begins so.
        with contextlib.suppress(YatzyError):
            return reader.player(text)
    return None
