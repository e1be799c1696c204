"""Results from paper, as they are typed: 251,230,262 or 743, or 251,230,262=743 with the total as a check."""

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
    """Return the score's numbers, or None if the text is no score."""
    if not (found := _SCORE.fullmatch(text)):
        return None
    numbers = tuple(map(int, re.split("[,+]", found[1])))
    if found[2] and int(found[2]) != sum(numbers):
        raise wrong_sum(name, numbers, int(found[2]))
    return numbers


def wrong_sum(name: str, columns: Sequence[int], written: int) -> YatzyError:
    cause = _(
        "{name}'s columns add up to {counted}, not {written}. Check the sheet.",
        name=name,
        counted=sum(columns),
        written=written,
    )
    return YatzyError("wrong_sum", cause)


def parse_results(arguments: Iterable[str]) -> list[tuple[str, tuple[int, ...]]]:
    """Read Anna=251,230,262 and Bo=743. A name may have spaces, with or without quotes."""
    results = []
    for text in _rejoined(arguments):
        name, _equals, score = text.rpartition("=")
        shorter, equals, columns = name.rpartition("=")
        if shorter and re.fullmatch(_NUMBERS, columns):
            name = shorter
            score = f"{columns}{equals}{score}"
        if "=" not in text or (totals := parse_score(score, name)) is None:
            raise UsageError(
                _("“{text}” is not a result.", text=text[:80]),
                _("Write the column totals as Anna=251,230,262, or the total alone as Anna=743."),
            )
        results.append((name, totals))
    return results


def _rejoined(arguments: Iterable[str]) -> list[str]:
    """Return the arguments joined again where the shell has split one, as in Anna Marie=251, 230, 262."""
    texts: list[str] = []
    for argument in arguments:
        if texts and "=" not in texts[-1]:
            texts[-1] += f" {argument}"
        elif (
            texts
            and re.fullmatch("[0-9,+= ]+", argument)
            and (texts[-1][-1] in ",+=" or re.match(r"[,+]|=[0-9]*$", argument))
        ):
            texts[-1] += argument
        else:
            texts.append(argument)
    return texts


def read_sheet(state: GameState, scores: Sequence[str]) -> list[tuple[Contestant, tuple[int, ...]]]:
    """Return one score for each seat, in their order. A no-show has no numbers."""
    scores = re.sub(r"\s*([,+=])\s*", r"\1", " ".join(scores)).split()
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
    if not re.fullmatch("[0-9]{1,9}[.:]?", text):
        raise YatzyError("unknown_table", _("“{text}” is not a table's number, which comes first.", text=text[:40]))
    return int(text.rstrip(".:"))
