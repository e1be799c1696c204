"""This module reads results from paper, as they are typed.

A score is the column totals, as in 251,230,262, or the total alone, as in 743. In 251,230,262=743 the total is a check.
"""

import re
from collections.abc import Iterable, Sequence

from yatzy_cli.base.errors import UsageError, YatzyError
from yatzy_cli.base.i18n import _, listed
from yatzy_cli.core.game.state import Contestant, GameState
from yatzy_cli.core.game.totals import checked_result
from yatzy_cli.core.notation.values import MINUS_SIGNS
from yatzy_cli.core.rules.ruleset import Rules

NO_SHOW = "-"
_NUMBERS = r"\s*-?[0-9]{1,9}\s*(?:[,+]\s*-?[0-9]{1,9}\s*)*"
_SCORE = re.compile(rf"({_NUMBERS})(?:=\s*([0-9]{{1,9}})\s*)?")


def parse_score(text: str, name: str) -> tuple[int, ...] | None:
    """Return the score's numbers, or None if the text is no score. Refuse one whose check is wrong.

    `name` is the player's, for the refusal.
    """
    match = _SCORE.fullmatch(text)
    if not match:
        return None
    columns, check = match.groups()
    numbers = tuple(int(number) for number in re.split("[,+]", columns))
    if check and int(check) != sum(numbers):
        raise wrong_sum(name, numbers, int(check))
    return numbers


def wrong_sum(name: str, columns: Sequence[int], written: int) -> YatzyError:
    """Return the error for columns that do not add up to the total that was written."""
    cause = _(
        "{name}'s columns add up to {counted}, not {written}. Check the sheet.",
        name=name,
        counted=sum(columns),
        written=written,
    )
    return YatzyError("wrong_sum", cause)


def parse_results(arguments: Iterable[str]) -> list[tuple[str, tuple[int, ...]]]:
    """Return each name with its numbers, from arguments such as Anna=251,230,262 and Bo=743.

    A name may have spaces, with or without quotes.
    """
    results = []
    for text in _rejoin_arguments(arguments):
        name, score = _split_name_and_score(text)
        totals = parse_score(score, name) if "=" in text else None
        if totals is None:
            raise UsageError(
                _("“{text}” is not a result.", text=text[:80]),
                _("Write the column totals as Anna=251,230,262, or the total alone as Anna=743."),
            )
        results.append((name, totals))
    return results


def _split_name_and_score(text: str) -> tuple[str, str]:
    """Split at the last =, or at the one before it if the last begins a check, as in Anna=251,230,262=743."""
    before_last, _equals, after_last = text.rpartition("=")
    name, _equals, columns = before_last.rpartition("=")
    if name and re.fullmatch(_NUMBERS, columns):
        return name, f"{columns}={after_last}"
    return before_last, after_last


def _rejoin_arguments(arguments: Iterable[str]) -> list[str]:
    """Return the arguments joined again where the shell has split one, as in Anna Marie=251, 230, 262."""
    texts: list[str] = []
    for argument in arguments:
        if texts and "=" not in texts[-1]:
            texts[-1] += f" {argument}"
        elif texts and _is_rest_of_score(argument, previous=texts[-1]):
            texts[-1] += argument
        else:
            texts.append(argument)
    return texts


def _is_rest_of_score(argument: str, previous: str) -> bool:
    """Tell whether the argument is only numbers and signs, with a sign where it meets the previous text."""
    if not re.fullmatch("[0-9,+= ]+", argument):
        return False
    return previous[-1] in ",+=" or bool(re.match(r"[,+]|=[0-9]*$", argument))


def read_sheet(state: GameState, scores: Sequence[str]) -> list[tuple[Contestant, tuple[int, ...]]]:
    """Return each player with their numbers, from one score for each seat in order. A no-show has no numbers."""
    # A space beside a sign, as in "251, 230", does not begin another score.
    line = re.sub(r"\s*([,+=])\s*", r"\1", " ".join(scores))
    scores = line.split()
    if len(scores) != len(state.players):
        cause = _(
            "That is {given} scores, and the table has {count} seats: {names}.",
            given=len(scores),
            count=len(state.players),
            names=listed((player.name for player in state.players), most=20),
        )
        raise YatzyError("wrong_seat_count", cause, _("Give one for each, in that order, and - for a no-show."))
    return [
        (player, seat_score(state.rules, player.name, text)) for player, text in zip(state.players, scores, strict=True)
    ]


def seat_score(rules: Rules, name: str, text: str) -> tuple[int, ...]:
    """Return one player's numbers, which are none for a no-show. Refuse a score that the rules cannot reach."""
    if text.translate(MINUS_SIGNS) == NO_SHOW:
        return ()
    if (totals := parse_score(text, name)) is None:
        raise YatzyError(
            "invalid_result",
            _("“{text}” is not a result.", text=text[:80]),
            _("Write 251,230,262 or 251,230,262=743 or 743, without the name."),
        )
    return checked_result(rules, name, totals)


def table_number(text: str) -> int:
    """Return the number in a text such as "3", "3." or "3:". Refuse any other text."""
    if not re.fullmatch("[0-9]{1,9}[.:]?", text):
        raise YatzyError("unknown_table", _("“{text}” is not a table's number, which comes first.", text=text[:40]))
    return int(text.rstrip(".:"))
