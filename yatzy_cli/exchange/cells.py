"""Scores as spreadsheets and people write them."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _
from yatzy_cli.core.names import name_key
from yatzy_cli.core.notation.values import CHECKMARKS, MINUS_SIGNS, STRIKES
from yatzy_cli.core.rules.ruleset import Field, Rules
from yatzy_cli.exchange.grid import UNSAVED
from yatzy_cli.exchange.words import meaning_of


@lru_cache(maxsize=4096)
def number(text: str) -> int | None:
    """Return the whole number in 743, 743.0, 743,00, 7.43E+02, 1.012 or 1 012, and None for anything else."""
    if text.isdigit() and text.isascii() and len(text) < 10:
        return int(text)
    text = name_key(text).translate(MINUS_SIGNS)
    if re.fullmatch(r"-?[0-9]([.,][0-9]{1,20})?e[-+]?0{0,2}[0-8]", text):
        text = f"{float(text.replace(',', '.')):.12g}"
    if found := re.fullmatch(r"([0-9])[., ']([0-9]{3})([.,]0+)?", text):
        return int(found[1] + found[2])
    found = re.fullmatch(r"([-+]? ?[0-9]{1,9})([.,]0+)?", text)
    return int(found[1].replace(" ", "")) if found else None


def summands(text: str) -> list[str]:
    """Return the parts of a text such as 251+230+262, or else the whole text."""
    return [part.strip() for part in text.split("+")] if re.fullmatch(r"[0-9 ]+(\+[0-9 ]+)+", text) else [text]


def is_strike(text: str) -> bool:
    return text.lower().translate(MINUS_SIGNS) in (*STRIKES, "--", "/", "÷")


def is_value(text: str) -> bool:
    return number(text) is not None or is_strike(text) or text.lower() in CHECKMARKS or text == UNSAVED


def is_absence(text: str) -> bool:
    """Tell whether a text in place of a total says that the player was not there."""
    return not text or is_strike(text) or bool(meaning_of("absences", text))


@lru_cache(maxsize=4096)
def amount(text: str) -> float:
    """Return the number in the text, also in an average or in 251+230+262. It is 0 for what is no number."""
    if (whole := sum(number(part) or 0 for part in summands(text))) or not re.fullmatch(r"[0-9]+[.,][0-9]+", text):
        return whole
    return float(text.replace(",", "."))


def is_annotated(text: str) -> bool:
    """Tell whether the text is like "240 (Y)" or "240*". Such a score is refused, and not passed over as a note."""
    return bool(re.fullmatch(r"\W{0,3}[1-9][0-9]{1,3}(?![0-9])\D{1,20}", text))


def is_sum_or_mean(
    texts: Sequence[str], parts: Iterable[Sequence[str]], fewest: int = 2, fewest_means: int = 3
) -> bool:
    """Tell whether each text is the sum, or each the mean, of its parts, and too often for it to be chance."""
    sums = True
    means = True
    cases = 0
    varied = 0
    has_decimals = False
    for text, others in zip(texts, parts, strict=True):
        value = amount(text)
        scores = list(filter(None, map(amount, others)))
        sums &= value == sum(scores)
        means &= abs(value - sum(scores) / max(1, len(scores))) <= 0.5
        if not (sums or means):
            return False
        varied += len(set(scores)) > 1  # Equal scores are their own mean.
        cases = cases + (len(scores) > 1)
        has_decimals = has_decimals or value != int(value)
    return cases >= fewest if sums else varied >= (1 if has_decimals else fewest_means)


def required_number(text: str) -> int:
    if text == UNSAVED:
        raise YatzyError(
            "unsaved_formula",
            _("This formula has no saved value. Open the file in a spreadsheet program, and save it."),
        )
    if (found := number(text)) is None:
        raise YatzyError("invalid_value", _("“{text}” is not a whole number.", text=text[:40]))
    return found


def box_points(rules: Rules, field: Field, text: str, *, as_marks: bool | None = None) -> int:
    """Unless `as_marks` says which, a groundplay box is a mark if it has a sign, as at the prompt."""
    if is_strike(text):
        return 0
    if field.pattern.face and as_marks is not False:
        checked = text.lower() in CHECKMARKS
        if checked or as_marks or text.translate(MINUS_SIGNS)[:1] in "+-":
            points = rules.par(field) + (0 if checked else required_number(text))
            if points not in rules.possible(field):
                raise YatzyError(
                    "impossible_mark", _("{text} is not a possible mark in {field}.", text=text, field=field.name)
                )
            return points
    if field.pattern.face and text.startswith("+"):
        raise YatzyError("impossible_points", _("{text} is a mark, not points.", text=text))
    return rules.checked_points(field, required_number(text))


def repeat_points(rules: Rules, text: str) -> int:
    """Return points, or a tick for each extra Yatzy."""
    if ticks := re.fullmatch("[✓✔√][✓✔√ ]*", text):
        return rules.variant.repeat_bonus * len(ticks[0].replace(" ", ""))
    return 0 if not text or is_strike(text) else required_number(text)
