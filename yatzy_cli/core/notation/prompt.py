"""What a line at the `play` prompt asks for."""

import contextlib
import re
from collections.abc import Sequence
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

_ALONE = ("undo", "board", "log", "review", "forecast", "rematch", "quit")


class Instruction(NamedTuple):
    command: str  # It is "score" for an entry.
    words: list[str]

    @property
    def is_for_adviser(self) -> bool:
        return self.command == "forecast" or (self.command == "hint" and bool(self.words))


class HintRequest(NamedTuple):
    words: Sequence[str]  # They are [PLAYER] DICE.
    throws_left: int = 2
    aim: str = "total"


def read_instruction(words: list[str], state: GameState) -> Instruction:
    """A player's name goes before a command's, and a command that takes no words is none when it has some."""
    first, *rest = words
    command = meanings("prompt").get(first.lower())
    is_player = any(name_key(player.name) == name_key(first) for player in state.players)
    if command == "help" and rest and not (len(rest) == 1 and rest[0].lower() in meanings("prompt")):
        command = None
    if command is None or (rest and (is_player or command in _ALONE)):
        return Instruction("score", words)
    return Instruction(command, rest)


def read_answer(words: list[str]) -> bool | None:
    """Return True for a yes, False for a no, and None for anything else."""
    answer = meanings("answers").get(" ".join(words).lower())
    return None if answer is None else answer == "yes"


def read_hint(words: list[str], usual_aim: str) -> HintRequest:
    """Read [PLAYER] DICE, and then the throws left and the aim, with or without their flags."""
    line = re.sub(r"--(throws-left|aim)[= ]", "", " ".join(words))
    aims = meanings("aims")
    dice = r"(?:[0-9,]{3}|(?:[0-9] ){4}[0-9])"
    found = re.fullmatch(rf"(.*?{dice})((?: (?:[012]|{'|'.join(aims)}))+)", line)
    if not found:
        return HintRequest(line.split(), aim=usual_aim)
    extras = found[2].split()
    throws_left = next((int(word) for word in extras if word.isdigit()), 2)
    return HintRequest(found[1].split(), throws_left, next((aims[word] for word in extras if word in aims), usual_aim))


def read_position(reader: EntryReader, words: list[str]) -> tuple[Contestant | None, tuple[int, ...]]:
    """Read [PLAYER] DICE. Without a player it is whoever is next."""
    rules = reader.rules
    starts = [at for at in range(len(words)) if not "".join(words[at:]).strip("0123456789,")]
    if not starts:
        raise UsageError(_("Give the dice on the table, such as: hint {dice}", dice=("13356" * 3)[: rules.dice]))
    # A name may end in a number, so the dice are the ending that is a whole throw.
    start = next((at for at in starts if len("".join(words[at:]).replace(",", "")) == rules.dice), starts[0])
    player = reader.player(" ".join(words[:start])) if start else reader.state.next_player
    return player, dice_of(parse_throw(rules, "".join(words[start:])))


class Thrown(NamedTuple):
    """Dice that are typed without their box, or before it."""

    player: Contestant
    throws: tuple[str, ...]
    is_named: bool

    @property
    def choices(self) -> list[Choice]:
        return self.player.card.choices(dice_of(self.throws[-1]))


def read_dice_alone(reader: EntryReader, words: Sequence[str]) -> Thrown | None:
    """Read [PLAYER] DICE for a player with an empty box. Return None if the words are a whole entry."""
    with contextlib.suppress(YatzyError):
        reader.entries(words)
        return None
    for start in range(len(words)):
        with contextlib.suppress(YatzyError):
            throws = parse_throws(reader.rules, " ".join(words[start:]))
            player = reader.player(" ".join(words[:start])) if start else reader.state.next_player
            return Thrown(player, throws, bool(start)) if player and player.playing else None
    return None


def read_half_typed(reader: EntryReader, line: str) -> Thrown | None:
    """Return the dice in a line that is being typed, wherever they stand."""
    rules = reader.rules
    state = reader.state
    found = re.search(rf"(?<![^\s/])[1-6](?:[ ,]?[1-6]){{{rules.dice - 1}}}(?![0-9/,]| [0-9](\s|$))", line)
    if not found:
        return None
    player = state.next_player
    before = line[: found.start()].split()
    for length in range(len(before), 0, -1):
        is_a_field = length == len(before) and rules.find_field(" ".join(before).split(".")[0])
        with contextlib.suppress(YatzyError):
            if not is_a_field:
                player = reader.player(" ".join(before[:length]))
                break
    return Thrown(player, (parse_throw(rules, found[0]),), False) if player and player.playing else None
