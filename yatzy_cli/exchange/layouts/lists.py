"""The layouts with a row for each player in each game, and with a row for each box."""

import re
from itertools import combinations, product

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _
from yatzy_cli.core.game.scorecard import Scorecard
from yatzy_cli.core.notation.values import parse_throws
from yatzy_cli.core.rules.ruleset import Field
from yatzy_cli.exchange.accounting import A_GAME, TOTALS, WHICH_GAME, choice, question_about
from yatzy_cli.exchange.cells import box_points, is_absence, number, repeat_points, required_number
from yatzy_cli.exchange.drafts import Draft
from yatzy_cli.exchange.grid import UNSAVED, Row
from yatzy_cli.exchange.layouts.grouping import games, is_date_line, player_of
from yatzy_cli.exchange.layouts.header import Header
from yatzy_cli.exchange.layouts.job import Job
from yatzy_cli.exchange.questions import Question, UnclearError
from yatzy_cli.exchange.series import HIGHEST_BOX
from yatzy_cli.exchange.words import SCORES

_MOST_PARTS = 30


def _rival_totals(header: Header) -> list[Question]:
    """Return a question about each column that is headed as the total, if there are several that could be it."""
    headed = [header.column(at) for at, meaning in enumerate(header.meanings) if meaning in SCORES]
    rivals = [series for series in headed if series.highest > HIGHEST_BOX]
    if header.mapped_as("total") or all(series.amounts == rivals[0].amounts for series in rivals):
        return []
    reason = _("Several columns are headed as the total.")
    return [question_about(header.sheet, series, reason, choice(series, TOTALS)) for series in rivals]


def _games_in_the_total(header: Header) -> list[Question]:
    """Return a question about each column that may be a game, since it adds up to the total with its neighbours."""
    if header.total is None or header.column_totals or header.mapped_as("total"):
        return []
    total = header.column(header.total)
    unknown = [series for series in header.unknown("scores") if series.highest > HIGHEST_BOX][:_MOST_PARTS]
    runs = (unknown[start:end] for start, end in combinations(range(len(unknown) + 1), 2) if end - start > 1)
    parts = next(filter(total.mostly_adds_up, runs), [])
    if len(parts) == header.labels.rules.columns and header.could_be_one_column(part.at for part in parts):
        return []  # They are the columns of one game.
    reason = _("It adds up to the total with others, so the total may be of several games.")
    return [question_about(header.sheet, part, reason, choice(part, A_GAME)) for part in parts]


def read_results(header: Header, job: Job) -> list[Draft]:
    if questions := _rival_totals(header) or _games_in_the_total(header):
        raise UnclearError(questions)
    player = header.first("player")
    scores = (header.total, *header.column_totals)
    labelled = (player, header.date, header.first("game"))
    rows = (
        row
        for row in header.body
        if (
            any(map(row.at, scores))
            or is_date_line(header, row)
            or (row.at(player) and len(list(filter(None, row.cells))) > 1)
        )
        and not header.is_footer(row, labelled)
    )
    drafts: dict[Draft, list[int]] = {}
    used = []
    absent = []
    for draft, row in games(header, rows, job, player_of(header)):
        used.append(row)
        texts = list(map(row.at, scores))
        if all(map(is_absence, texts)) and job.is_absent(texts):
            absent += [] if any(texts) else [row]
            continue
        drafts.setdefault(draft, []).append(row.number)
        with draft.checking(row):
            draft.record(draft.seat(row.at(player)), row, header.column_totals, header.total)
    for row, draft in product(absent, list(drafts)[:1]):
        draft.warn_of_no_score(row, row.at(player))
    alone = [draft for draft in drafts if len(draft.names) == 1]
    for draft in alone if len(alone) < len(drafts) else ():
        draft.warn("alone", draft.where, _("this row is a game by itself. Check its date and game."))
    if not header.ids:
        _warn_of_gaps(drafts, {row.number for row in header.sheet.rows})
    job.account.use(row for row in header.body if is_date_line(header, row))
    roles = dict.fromkeys([*header.column_totals, header.total], "column_totals") | {header.total: "total"}
    job.account_for(header, used, header.roles | roles)
    return list(drafts)


def _warn_of_gaps(drafts: dict[Draft, list[int]], filled: set[int]) -> None:
    """`drafts` has the numbers of each game's rows."""
    for draft, numbers in drafts.items():
        if any(at + 1 not in filled and at - 1 in numbers for at in numbers[1:-2]):
            warning = _("this is one game, though it has an empty row in it. If it is two, add a column headed Game.")
            draft.warn("gap", draft.where, warning)


def read_boxes(header: Header, job: Job) -> list[Draft]:
    labels = header.labels
    rules = header.labels.rules
    player, label, column, dice = map(header.first, ("player", "field", "column", "dice"))
    points = header.first("points", "total")

    def is_repeat(row: Row) -> bool:
        return bool(rules.variant.repeat_bonus) and labels.other(row.at(label)) == "repeat"

    def is_box(row: Row) -> bool:
        is_sum = labels.other(row.at(label)) or header.is_footer(row, range(len(row.cells)))
        return bool((row.at(dice) or row.at(points)) and (labels.field(row.at(label)) or is_repeat(row) or not is_sum))

    taken: dict[Draft, dict[int, Scorecard]] = {}  # These are the cards so far, by seat.
    used = []
    for draft, row in games(header, filter(is_box, header.body), job, None):
        used.append(row)
        cards = taken.setdefault(draft, {})
        if is_repeat(row):
            with draft.checking(row):
                seat = draft.seat(header.sheet.shown(row, player), again=True)
                card = (cards.get(seat) or Scorecard(rules)).with_repeat_bonus(repeat_points(rules, row.at(points)))
                draft.state_repeat_bonus(seat, card.repeat_bonus)
            continue
        if not (field := labels.field(row.at(label))) and row.at(label):
            draft.unknown_labels.append(row.at(label))
            continue
        with draft.checking(row):
            if field is None:
                raise YatzyError("unknown_field", _("This row names no field. Put it in a column headed Field."))
            seat = draft.seat(header.sheet.shown(row, player), again=True)
            card = cards.get(seat) or Scorecard(rules)
            at = required_number(row.at(column)) if row.at(column) else next(iter(card.empty_columns(field.id)), 1)
            scored, throws = _scored(card, field, row.at(dice), row.at(points), job.as_marks)
            cards[seat] = card.with_box(field, at, scored, "".join(throws[-1:]))
            draft.score(seat, field.id, at, scored, throws)
    _ask_what_tells_games_apart(header, list(taken))
    roles = {label: "field", column: "column", dice: "dice", points: "points"}
    job.account_for(header, used, header.roles | roles)
    return list(taken)


def _ask_what_tells_games_apart(header: Header, drafts: list[Draft]) -> None:
    """Ask about the unknown columns if a box is filled twice, since several games may have been read as one."""
    if not any(problem.kind == "box_filled" for draft in drafts for problem in draft.problems):
        return
    unknown = [series for series in [*header.unknown("scores"), *header.unknown("names")] if all(series.texts)]
    reason = _("Without it, some boxes are filled twice.")
    questions = [question_about(header.sheet, series, reason, choice(series, WHICH_GAME)) for series in unknown]
    if questions:
        raise UnclearError(questions)


def _scored(
    card: Scorecard, field: Field, dice: str, points: str, as_marks: bool | None
) -> tuple[int, tuple[str, ...]]:
    rules = card.rules
    if not dice:
        return box_points(rules, field, points, as_marks=as_marks), ()
    throws = parse_throws(rules, re.sub(r"[.,]0+$|[-']|(?<=^[0-9]{2})\.(?=[0-9]{3}$)", "", dice))
    scored = card.worth(field, throws[-1])
    if points not in ("", UNSAVED) and number(points) != scored != box_points(rules, field, points, as_marks=as_marks):
        message = _("The dice {dice} score {scored}, not {points}.", dice=throws[-1], scored=scored, points=points)
        raise YatzyError("impossible_points", message)
    return scored, throws
