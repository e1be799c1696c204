"""Hints and reviews."""

from collections.abc import Mapping, Sequence

from yatzy_cli.base.i18n import _, decimal, plural
from yatzy_cli.core.documents import Document
from yatzy_cli.core.game.advice import Hint, Option, Review
from yatzy_cli.core.game.state import GameState
from yatzy_cli.core.notation.values import written
from yatzy_cli.core.rules.ruleset import Rules
from yatzy_cli.render.text import pad, width

_SHOWN = 5
_COSTLIEST = 3


def option_json(option: Option) -> Document:
    return {key: value for key, value in option._asdict().items() if key != "expected_best_column" or value is not None}


def _move(rules: Rules, option: Option, dice: tuple[int, ...]) -> str:
    if option.keep is None:
        field = rules.field(option.field or "")
        box = f"{field.name}.{option.column}" if rules.columns > 1 else field.name
        return f"{box} {written(rules, field, field.score(dice))}"
    if len(option.keep) == rules.dice:
        return _("keep all")
    return _("keep {dice}", dice=" ".join(map(str, option.keep))) if option.keep else _("throw all again")


def _distinct(options: Sequence[Option]) -> list[Option]:
    """A box that is worth the same in several columns is shown once, in the best of them."""
    distinct: dict[object, Option] = {}
    for option in options:
        distinct.setdefault(
            (option.keep, option.field, round(option.expected, 2), round(option.expected_best_column or 0, 2)), option
        )
    return list(distinct.values())


def _aimed(option: Option) -> float:
    return option.expected_best_column or option.expected


def _title(hint: Hint) -> str:
    dice = " ".join(map(str, sorted(hint.dice)))
    return plural(
        "{name}, {dice}, {count} throw left:",
        "{name}, {dice}, {count} throws left:",
        hint.throws_left,
        name=hint.player.name,
        dice=dice,
    )


def hint_text(hint: Hint) -> list[str]:
    """Laid out by hand: importing tabulate would slow every hint."""
    shown = _distinct(hint.options)[:_SHOWN]
    by_column = shown[0].expected_best_column is not None
    rows = [["", *([_("Best column")] if by_column else []), _("Expected total"), _("Behind")]]
    for option in shown:
        behind = _("best") if option is shown[0] else decimal(_aimed(shown[0]) - _aimed(option), 2)
        column = [decimal(_aimed(option))] if by_column else []
        rows.append([_move(hint.player.card.rules, option, hint.dice), *column, decimal(option.expected), behind])
    sizes = [max(map(width, column)) for column in zip(*rows, strict=True)]
    lines = [_title(hint)]
    for move, *numbers in rows:
        aligned = (pad(text, size, "right") for text, size in zip(numbers, sizes[1:], strict=True))
        lines.append("  ".join(["", pad(move, sizes[0]), *aligned]))
    return lines


def review_lines(review: Review) -> list[str]:
    player, rules = review.player, review.player.card.rules
    lines = [f"{player.name}: {player.total}"]
    if review.turns == review.turns_without_dice:
        return [*lines, "  " + _("No dice were recorded, so there is nothing to judge.")]
    notes = [_("Lost by choices: {points} points.", points=decimal(review.lost))]
    if review.luck is None:
        notes.append(_("Luck is shown for a full card whose throws were recorded."))
    else:
        notes.append(_("Luck: {points} points.", points="+" * (review.luck >= 0.05) + decimal(review.luck)))
    for choice in review.mistakes[:_COSTLIEST]:
        dice = tuple(map(int, choice.dice))
        chosen, better = (_move(rules, option, dice) for option in (choice.chosen, choice.better))
        notes.append(
            _(
                "Turn {turn}, {dice}: {chosen} cost {points}. Better: {better}",
                turn=choice.turn,
                dice=choice.dice,
                chosen=chosen,
                points=decimal(choice.cost),
                better=better,
            )
        )
    if count := review.turns_without_dice:
        notes.append(plural("Not judged: {count} turn without dice.", "Not judged: {count} turns without dice.", count))
    if count := review.turns_without_keeps:
        notes.append(
            plural(
                "Keeps not judged: {count} turn with only its last throw.",
                "Keeps not judged: {count} turns with only their last throw.",
                count,
            )
        )
    return lines + [f"  {note}" for note in notes]


def review_json(review: Review) -> Document:
    return {
        "name": review.player.name,
        "total": review.player.total,
        "turns": review.turns,
        "turns_without_dice": review.turns_without_dice,
        "turns_without_keeps": review.turns_without_keeps,
        "lost": round(review.lost, 6),
        "luck": None if review.luck is None else round(review.luck, 6),
        "mistakes": [
            {
                **choice._asdict(),
                "chosen": option_json(choice.chosen),
                "better": option_json(choice.better),
                "cost": round(choice.cost, 6),
            }
            for choice in review.mistakes
        ],
    }


def hint_in_brief(hint: Hint) -> list[str]:
    """In two lines, for the screen, where more would cover the board."""
    rules, (best, *others) = hint.player.card.rules, _distinct(hint.options)
    worth = (
        _("best column {points}", points=decimal(best.expected_best_column))
        if best.expected_best_column
        else _("expected total {points}", points=decimal(best.expected))
    )
    behind = [f"{_move(rules, option, hint.dice)} (−{decimal(_aimed(best) - _aimed(option))})" for option in others[:2]]
    return [
        f"{_title(hint)} {_move(rules, best, hint.dice)} ({worth})",
        _("Next best: {moves}", moves=" · ".join(behind)) if behind else "",
    ]


def forecast_line(state: GameState, totals: Mapping[int, float]) -> str:
    return _("Forecast") + ": " + " · ".join(f"{player.name} {totals[player.seat]:.0f}" for player in state.players)
