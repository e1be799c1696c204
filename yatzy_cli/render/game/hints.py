"""A hint in words: the move, why, and what the next best costs."""

from collections.abc import Sequence

from tabulate import tabulate

from yatzy_cli.base.i18n import _, decimal, either, plural, translatable
from yatzy_cli.core.documents import Document
from yatzy_cli.core.game.advice import Hint, Hope, Option
from yatzy_cli.core.game.scorecard import Scorecard
from yatzy_cli.core.notation.values import written
from yatzy_cli.core.rules.ruleset import Rules
from yatzy_cli.render.game.chances import percent, prize_chances
from yatzy_cli.render.text import width, wrap

_SHOWN = 5
_CERTAIN = 0.995  # What the kept dice already make is no hope.
_OWN_KEYS = {"total": (), "column": ("expected_best_column",), "win": ("win_total", "win_column")}
Equals = list[Option]


def option_json(option: Option, aim: str = "total") -> Document:
    return {key: getattr(option, key) for key in ("keep", "field", "column", "expected", *_OWN_KEYS[aim])}


def move(card: Scorecard, option: Option, dice: Sequence[int], columns: Sequence[int | None] = ()) -> str:
    rules = card.rules
    if option.keep is not None:
        if len(option.keep) == rules.dice:
            return _("Keep all")
        return _("Keep {dice}", dice=" ".join(map(str, option.keep))) if option.keep else _("Throw all again")
    field = rules.field(option.field or "")
    box = field.name
    if rules.columns > 1:
        box = _("{field}, column {column}", field=field.name, column=either(columns or [option.column]))
    if points := card.worth(field, dice):
        return _("Write {points} in {box}", points=written(rules, field, points), box=box)
    return _("Strike {box}", box=box)


def _aimed(option: Option) -> float:
    """Return the option's worth to the aim, in points or in hundredths of a prize."""
    return option.expected_best_column or option.expected if option.prizes is None else 100 * option.prizes


def _equals(options: Sequence[Option]) -> list[Equals]:
    groups: list[Equals] = []
    for option in options:
        first = groups[-1][0] if groups else None
        if first and max(abs(_aimed(first) - _aimed(option)), abs(first.expected - option.expected)) < 0.005:
            groups[-1].append(option)
        else:
            groups.append([option])
    return groups


def _named(hint: Hint, equals: Equals) -> str:
    alike = [option for option in equals if (option.keep, option.field) == (equals[0].keep, equals[0].field)]
    name = move(hint.player.card, alike[0], hint.dice, sorted(option.column or 0 for option in alike))
    if others := len(equals) - len(alike):
        return plural(
            "{move} (one other move is as good)", "{move} ({count} other moves are as good)", others, move=name
        )
    return name


def _hope(rules: Rules, hope: Hope) -> str:
    field = rules.field(hope.field)
    what = _("{count}+ {field}", count=rules.bonus.checkmark, field=field.name) if field.pattern.face else field.name
    return f"{what} ({percent(hope.chance)})"


def _box_reason(hint: Hint, box: Option) -> str:
    card = hint.player.card
    advice = hint.advice
    number = box.column or 1
    rules = card.rules
    field = card.rules.field(box.field or "")
    before, after = (scorecard.columns[number - 1] for scorecard in (card, card.scored(field.id, number, hint.dice)))
    if field.pattern.face and rules.bonus.points:
        if before.bonus_status != "open":
            return _("No bonus is at stake there.")
        if after.bonus_status == "open":
            return _("It keeps the bonus alive: {points} to go.", points=rules.bonus.needed(after.groundplay))
        return _("It wins the bonus.") if after.bonus_status == "won" else _("It gives up that bonus.")
    if not (points := card.worth(field, hint.dice)):
        return _("A turn that is played for it succeeds {chance} of the time.", chance=percent(advice.best_odds))
    if number == advice.strongest_column:
        return _("That makes it your strongest column.")
    if points == rules.highest(field):
        return _("It is the most that the box can hold.")
    if advice.strongest_column in card.empty_columns(field.id):
        return _("It saves the box in column {column}, your strongest.", column=advice.strongest_column)
    return _("The box can hold {points} at most.", points=rules.highest(field))


def _best(hint: Hint, equals: Equals) -> str:
    card = hint.player.card
    advice = hint.advice
    if advice.box and hint.throws_left:
        return f"{move(card, equals[0], hint.dice)}. {move(card, advice.box, hint.dice)}."
    if advice.box:
        return f"{_named(hint, equals)}. {_box_reason(hint, advice.box)}"
    hopes = either(_hope(card.rules, hope) for hope in advice.hopes if hope.chance < _CERTAIN)
    return f"{_named(hint, equals)}. {_('It hopes for {hopes}.', hopes=hopes) if hopes else ''}".rstrip()


def _price(hint: Hint) -> list[str]:
    """Return a line about what playing for the prizes gives up, or none."""
    options = hint.advice.options
    if options[0].prizes is None or (points := max(option.expected for option in options) - options[0].expected) < 0.05:
        return []
    return [_("For the better chance it gives up {points} points on average.", points=decimal(points))]


def _behind(best: Option, option: Option) -> str:
    if (behind := _aimed(best) - _aimed(option)) < 0.005:
        return _("{points} points of the total", points=decimal(best.expected - option.expected, 2))
    return _("{points} points", points=decimal(behind, 2))


def _changed_chances(best: Option, option: Option) -> list[str]:
    """Return a line for each chance that differs as it is shown."""
    sentences = (
        translatable("Your chance of winning the total goes from {best} to {other}."),
        translatable("Your chance of winning the column goes from {best} to {other}."),
    )
    pairs = zip(sentences, (best.win_total, best.win_column), (option.win_total, option.win_column), strict=True)
    shown = (
        (sentence, percent(one, 1), percent(other, 1))
        for sentence, one, other in pairs
        if one is not None and other is not None
    )
    return [_(sentence, best=one, other=other) for sentence, one, other in shown if one != other]


def _figures(option: Option) -> dict[str, str]:
    figures = {_("Best column"): decimal(option.expected_best_column)} if option.expected_best_column else {}
    for prize, chance in ((_("Wins total"), option.win_total), (_("Wins column"), option.win_column)):
        if chance is not None:
            figures[prize] = percent(chance, 1)
    return figures | {_("Points") if option.prizes is not None else _("Expected total"): decimal(option.expected)}


def _next_best(hint: Hint, groups: list[Equals]) -> list[str]:
    if len(groups) == 1:
        return []
    best = groups[0][0]
    option = groups[1][0]
    name = _named(hint, groups[1])
    if best.prizes is None:
        return [_("Next best: {move}. It costs {cost}.", move=name, cost=_behind(best, option))]
    changes = _changed_chances(best, option) if _aimed(best) - _aimed(option) >= 0.005 else []
    return [
        " ".join(
            [_("Next best: {move}.", move=name), *(changes or [_("Your chances of winning are nearly the same.")])]
        )
    ]


def hint_text(hint: Hint, columns: int) -> list[str]:
    groups = _equals(hint.advice.options)
    title = plural(
        "{name}, {dice}, {count} throw left:",
        "{name}, {dice}, {count} throws left:",
        hint.throws_left,
        name=hint.player.name,
        dice=" ".join(map(str, sorted(hint.dice))),
    )
    rows = [["", *_figures(groups[0][0])]]
    rows += [[_named(hint, equals), *_figures(equals[0]).values()] for equals in groups[:_SHOWN]]
    _names, *sizes = [max(map(width, column)) for column in zip(*rows, strict=True)]
    room = max(10, columns - sum(sizes) - 2 * len(sizes) - 2)
    # A name that wraps has its figures on its last line.
    wrapped = []
    for name, *numbers in rows:
        *above, last = wrap(name, room)
        wrapped += [*([part] for part in above), [last, *numbers]]
    table = tabulate(wrapped, tablefmt="plain", disable_numparse=True, colalign=["left", *["right"] * len(sizes)])
    lines = [title, _best(hint, groups[0]), *_price(hint), *_next_best(hint, groups), ""]
    return lines + [f"  {line}".rstrip() for line in table.split("\n")]


def hint_in_brief(hint: Hint) -> list[str]:
    """Return the hint for the screen, which shows two lines at a time."""
    groups = _equals(hint.advice.options)
    best = groups[0][0]
    if best.prizes is not None:
        worth = _("Chances: {chances}.", chances=prize_chances((best.win_total, best.win_column)))
    else:
        worth = ", ".join(f"{name}: {figure}" for name, figure in _figures(best).items()) + "."
    return [_best(hint, groups[0]), *_next_best(hint, groups), worth, *_price(hint)]
