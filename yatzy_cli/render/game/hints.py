"""Put a hint in words: the move, why, and what the next best costs.

An `Option` is a move: dice to keep, or a box to fill. The advice lists them with the best first, for its "aim":
the highest total, the highest column, or winning. `option.prizes` is None unless the aim is winning.
"""

from collections.abc import Sequence

from tabulate import tabulate

from yatzy_cli.base.i18n import _, decimal, either, plural, translatable
from yatzy_cli.core.documents import Document
from yatzy_cli.core.game.advice import Hint, Hope, Option
from yatzy_cli.core.game.scorecard import Scorecard
from yatzy_cli.core.notation.values import box_text
from yatzy_cli.core.rules.ruleset import Rules
from yatzy_cli.render.game.chances import percent, prize_chances
from yatzy_cli.render.text import width, wrap

_MOST_ROWS = 5
_CERTAIN = 0.995  # What the kept dice already make is no hope.
# Less than these would be shown as nothing, with two decimals and with one.
_LEAST_DIFFERENCE = 0.005
_LEAST_PRICE = 0.05
_KEYS = ("keep", "field", "column", "expected")
_FURTHER_KEYS_BY_AIM = {"total": (), "column": ("expected_best_column",), "win": ("win_total", "win_column")}
Equals = list[Option]  # These are options that are equally good.


def option_json(option: Option, aim: str = "total") -> Document:
    keys = (*_KEYS, *_FURTHER_KEYS_BY_AIM[aim])
    return {key: getattr(option, key) for key in keys}


def move_text(card: Scorecard, option: Option, dice: Sequence[int], columns: Sequence[int | None] = ()) -> str:
    """Return a move in words, such as "Keep 5 5". Any `columns` are named in place of the option's own."""
    rules = card.rules
    if option.keep is not None:
        if len(option.keep) == rules.dice:
            return _("Keep all")
        if not option.keep:
            return _("Throw all again")
        return _("Keep {dice}", dice=" ".join(map(str, option.keep)))
    field = rules.field(option.field or "")
    box = field.name
    if rules.columns > 1:
        box = _("{field}, column {column}", field=field.name, column=either(columns or [option.column]))
    if points := card.worth(field, dice):
        return _("Write {points} in {box}", points=box_text(rules, field, points), box=box)
    return _("Strike {box}", box=box)


def _worth(option: Option) -> float:
    """Return the option's worth to the aim, in points or in hundredths of a prize."""
    if option.prizes is not None:
        return 100 * option.prizes
    return option.expected_best_column or option.expected


def _are_equally_good(first: Option, second: Option) -> bool:
    """Tell whether they are the same both for the aim and for the total."""
    for_the_aim = abs(_worth(first) - _worth(second))
    for_the_total = abs(first.expected - second.expected)
    return max(for_the_aim, for_the_total) < _LEAST_DIFFERENCE


def _group_equals(options: Sequence[Option]) -> list[Equals]:
    """Return the options in their order, in groups that are as good as their first."""
    groups: list[Equals] = []
    for option in options:
        if groups and _are_equally_good(groups[-1][0], option):
            groups[-1].append(option)
        else:
            groups.append([option])
    return groups


def _group_name(hint: Hint, equals: Equals) -> str:
    """Name the group's first move, with each column in which it is as good, and count the other moves."""
    first = equals[0]
    same_move = [option for option in equals if option.keep == first.keep and option.field == first.field]
    columns = sorted(option.column or 0 for option in same_move)
    name = move_text(hint.player.card, first, hint.dice, columns)
    if others := len(equals) - len(same_move):
        return plural(
            "{move} (one other move is as good)", "{move} ({count} other moves are as good)", others, move=name
        )
    return name


def _hope_text(rules: Rules, hope: Hope) -> str:
    """Return a text such as "Full house (33%)", or in the upper section "3+ Fours (42%)"."""
    field = rules.field(hope.field)
    goal = field.name
    if field.pattern.face:
        goal = _("{count}+ {field}", count=rules.bonus.checkmark, field=field.name)
    return f"{goal} ({percent(hope.chance)})"


def _box_reason(hint: Hint, box: Option) -> str:
    """Return a sentence about what it means to put the dice in this box."""
    card = hint.player.card
    advice = hint.advice
    rules = card.rules
    field = rules.field(box.field or "")
    column = box.column or 1
    before = card.columns[column - 1]
    after = card.scored(field.id, column, hint.dice).columns[column - 1]
    if field.pattern.face and rules.bonus.points:
        if before.bonus_status != "open":
            return _("No bonus is at stake there.")
        if after.bonus_status == "open":
            return _("It keeps the bonus alive: {points} to go.", points=rules.bonus.needed(after.groundplay))
        return _("It wins the bonus.") if after.bonus_status == "won" else _("It gives up that bonus.")
    points = card.worth(field, hint.dice)
    if not points:
        return _("A turn that is played for it succeeds {chance} of the time.", chance=percent(advice.best_odds))
    if column == advice.strongest_column:
        return _("That makes it your strongest column.")
    if points == rules.highest(field):
        return _("It is the most that the box can hold.")
    if advice.strongest_column in card.empty_columns(field.id):
        return _("It saves the box in column {column}, your strongest.", column=advice.strongest_column)
    return _("The box can hold {points} at most.", points=rules.highest(field))


def _best_move_line(hint: Hint, equals: Equals) -> str:
    """Return the best move, followed by where the dice then go, or why it is best, or what it hopes for."""
    card = hint.player.card
    advice = hint.advice
    if advice.box and hint.throws_left:
        keep = move_text(card, equals[0], hint.dice)
        box = move_text(card, advice.box, hint.dice)
        return f"{keep}. {box}."
    name = _group_name(hint, equals)
    if advice.box:
        return f"{name}. {_box_reason(hint, advice.box)}"
    hopes = [_hope_text(card.rules, hope) for hope in advice.hopes if hope.chance < _CERTAIN]
    if hopes:
        return f"{name}. " + _("It hopes for {hopes}.", hopes=either(hopes))
    return f"{name}."


def _price_lines(hint: Hint) -> list[str]:
    """Return a line about the points that playing for the prizes gives up, or none."""
    options = hint.advice.options
    best = options[0]
    if best.prizes is None:
        return []
    price = max(option.expected for option in options) - best.expected
    if price < _LEAST_PRICE:
        return []
    return [_("For the better chance it gives up {points} points on average.", points=decimal(price))]


def _cost_text(best: Option, option: Option) -> str:
    """Say how far the option is behind the best: for the aim, or for the total if they are level for the aim."""
    behind = _worth(best) - _worth(option)
    if behind < _LEAST_DIFFERENCE:
        return _("{points} points of the total", points=decimal(best.expected - option.expected, 2))
    return _("{points} points", points=decimal(behind, 2))


def _changed_chances(best: Option, option: Option) -> list[str]:
    """Return a sentence for each chance that differs as it is shown."""
    contests = [
        (
            translatable("Your chance of winning the total goes from {best} to {other}."),
            best.win_total,
            option.win_total,
        ),
        (
            translatable("Your chance of winning the column goes from {best} to {other}."),
            best.win_column,
            option.win_column,
        ),
    ]
    sentences = []
    for sentence, best_chance, other_chance in contests:
        if best_chance is None or other_chance is None:
            continue
        best_shown = percent(best_chance, 1)
        other_shown = percent(other_chance, 1)
        if best_shown != other_shown:
            sentences.append(_(sentence, best=best_shown, other=other_shown))
    return sentences


def _figures(option: Option) -> dict[str, str]:
    """Return the figures that the option has for its aim, by their headings. The expected total is last."""
    figures = {}
    if option.expected_best_column:
        figures[_("Best column")] = decimal(option.expected_best_column)
    if option.win_total is not None:
        figures[_("Wins total")] = percent(option.win_total, 1)
    if option.win_column is not None:
        figures[_("Wins column")] = percent(option.win_column, 1)
    total_heading = _("Expected total") if option.prizes is None else _("Points")
    figures[total_heading] = decimal(option.expected)
    return figures


def _next_best_lines(hint: Hint, groups: list[Equals]) -> list[str]:
    """Return a line about the next best move and what it costs, or none if all moves are equally good."""
    if len(groups) == 1:
        return []
    best = groups[0][0]
    next_best = groups[1][0]
    name = _group_name(hint, groups[1])
    if best.prizes is None:
        return [_("Next best: {move}. It costs {cost}.", move=name, cost=_cost_text(best, next_best))]
    is_behind = _worth(best) - _worth(next_best) >= _LEAST_DIFFERENCE
    changes = _changed_chances(best, next_best) if is_behind else []
    consequence = " ".join(changes) or _("Your chances of winning are nearly the same.")
    return [_("Next best: {move}.", move=name) + " " + consequence]


def _table_lines(hint: Hint, groups: list[Equals], columns: int) -> list[str]:
    """Return an indented table of the best moves and their figures, with the names wrapped to fit."""
    rows = [["", *_figures(groups[0][0])]]
    for equals in groups[:_MOST_ROWS]:
        rows.append([_group_name(hint, equals), *_figures(equals[0]).values()])
    _names, *figure_columns = zip(*rows, strict=True)
    figure_widths = [max(map(width, column)) for column in figure_columns]
    name_width = max(10, columns - sum(figure_widths) - 2 * len(figure_widths) - 2)

    # A name that wraps has its figures on its last line.
    wrapped = []
    for name, *figures in rows:
        *above, last = wrap(name, name_width)
        wrapped += [[part] for part in above]
        wrapped.append([last, *figures])
    alignments = ["left"] + ["right"] * len(figure_widths)
    table = tabulate(wrapped, tablefmt="plain", disable_numparse=True, colalign=alignments)
    return [f"  {line}".rstrip() for line in table.split("\n")]


def hint_text(hint: Hint, columns: int) -> list[str]:
    """Return the lines of the whole hint. It ends in a table that is at most `columns` characters wide."""
    groups = _group_equals(hint.advice.options)
    title = plural(
        "{name}, {dice}, {count} throw left:",
        "{name}, {dice}, {count} throws left:",
        hint.throws_left,
        name=hint.player.name,
        dice=" ".join(map(str, sorted(hint.dice))),
    )
    return [
        title,
        _best_move_line(hint, groups[0]),
        *_price_lines(hint),
        *_next_best_lines(hint, groups),
        "",
        *_table_lines(hint, groups, columns),
    ]


def hint_in_brief(hint: Hint) -> list[str]:
    """Return the hint for the screen, which shows two lines at a time."""
    groups = _group_equals(hint.advice.options)
    best = groups[0][0]
    if best.prizes is not None:
        worth = _("Chances: {chances}.", chances=prize_chances((best.win_total, best.win_column)))
    else:
        worth = ", ".join(f"{name}: {figure}" for name, figure in _figures(best).items()) + "."
    return [_best_move_line(hint, groups[0]), *_next_best_lines(hint, groups), worth, *_price_lines(hint)]
