"""Reading the games on a paper sheet: fields down, players across."""

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _, listed, translatable
from yatzy_cli.exchange.account import Account, Part, quoted
from yatzy_cli.exchange.accounting import question_about
from yatzy_cli.exchange.cells import is_value, number
from yatzy_cli.exchange.drafts import Draft, unnamed, wrong_columns
from yatzy_cli.exchange.grid import UNSAVED, Row, Sheet, letters
from yatzy_cli.exchange.layouts.boxes import BoxCell, SumCell, fill
from yatzy_cli.exchange.layouts.job import Job, cannot_follow
from yatzy_cli.exchange.layouts.paper_parts import Paper, Player
from yatzy_cli.exchange.questions import UnclearError, map_flag
from yatzy_cli.exchange.series import Series
from yatzy_cli.exchange.words import SUMS, Labels

_LONGEST = 300  # One game can have so many rows, with all that stands above it.


def read_paper(sheet: Sheet, labels: Labels, column: int, job: Job) -> list[Draft]:
    job.expect(sum(labels.field(row.at(column)) == labels.rules.fields[0] for row in sheet.rows))
    drafts = []
    start = 0
    while start < len(sheet.rows):
        paper = Paper(sheet, labels, column, sheet.rows[start : start + _LONGEST])
        drafts.append(_draft(paper, job))
        start += len(paper.head) + len(paper.body)
    return [draft for draft in drafts if draft]


def _draft(paper: Paper, job: Job) -> Draft | None:
    """Return the sheet's game, or None if nobody has played on it."""
    draft = Draft(paper.sheet, paper.sheet.title, paper.rules)
    at = paper.at
    fields = [paper.field(row) for row in paper.body]
    field_rows = [row for row, field in zip(paper.body, fields, strict=True) if field]
    unknown = [row for row in paper.body if row.at(at) and not (paper.labels.field(row.at(at)) or paper.kind(row))]
    missing = [field.name for field in paper.rules.fields if field not in fields]
    with_boxes = paper.players(field_rows + unknown * bool(missing))
    # Someone whose boxes were not copied in may still have a total.
    below = paper.body[paper.body.index(field_rows[-1]) :] if field_rows else []
    totals = [row for row in below if paper.kind(row) == "total"][:1]
    named = {player.name for player in with_boxes}
    without = [
        player
        for player in paper.players(totals)
        if player.name and player.name not in named and max(number(totals[0].at(c)) or 0 for c in player.columns) > 70
    ]
    if not (players := sorted(with_boxes + without, key=lambda player: player.columns)):
        return None
    _refuse_other_maps(paper)
    _ask_about_unnamed_column(paper, players)
    columns = [column for player in players for column in player.columns]
    draft.missing_fields = [field for field in paper.rules.fields if field not in fields]
    draft.unknown_labels = [
        row.at(at) for row in unknown if missing or any(is_value(row.at(c)) and row.at(c) != UNSAVED for c in columns)
    ]
    if missing and not draft.unknown_labels:
        problem = _("There is no row for {fields}. Give the right --rules.", fields=listed(missing))
        draft.refuse(None, None, YatzyError("missing_field", problem))
    for position, (row, field) in enumerate(zip(paper.body, fields, strict=True)):
        if field and field in fields[:position]:
            problem = _("An earlier row is for the same field. Use --map to say what this one is.")
            draft.refuse(row, at, YatzyError("repeated_field", problem))
    if dates := paper.row_of_several_dates():
        problem = _(
            "There are several dates over one table. Put the games below each other, or on sheets of their own."
        )
        draft.refuse(dates, None, YatzyError("several_dates", problem))
    for player in players:
        with draft.checking(paper.names_row or paper.body[0], player.columns[0]):
            if not player.name:
                raise unnamed()
            seat = draft.seat(player.name)
            if len(player.columns) != paper.rules.columns:
                raise wrong_columns(paper.rules, len(player.columns))
            if player in without:
                filled = [column for column in player.columns if totals[0].at(column)]
                draft.record(seat, totals[0], *((filled, None) if len(filled) > 1 else ([], filled[0])))
    if date := paper.date():
        draft.written_date = date.written, paper.sheet.where(date.row, date.column) if date.row else paper.sheet.title
    _account_for(paper, players, job.account)
    if not draft.problems:
        _fill(paper, draft, {seat: player for seat, player in enumerate(players) if player in with_boxes}, job.as_marks)
    return draft


def _refuse_other_maps(paper: Paper) -> None:
    """Refuse any role but skip for a column's letter, since a column's role on paper is in its place."""
    for column, role in paper.mapped.items():
        if role != "skip":
            raise cannot_follow(paper.sheet, map_flag(letters(column), role))


def _ask_about_unnamed_column(paper: Paper, players: list[Player]) -> None:
    """Ask about a lone column beside the labels, which may be printed on the sheet and nobody's."""
    if len(players) > 1 and players[0] == Player("", [paper.at + 1]):
        series = Series("", [row.at(paper.at + 1) for row in paper.body], address=letters(paper.at + 1))
        raise UnclearError([question_about(paper.sheet, series, unnamed().message)])


def _fill(paper: Paper, draft: Draft, players: dict[int, Player], as_marks: bool | None) -> None:
    boxes = list[BoxCell]()
    sums = list[SumCell]()
    below_groundplay = False
    for row in paper.body:
        field = paper.field(row)
        kind = paper.kind(row)
        below_groundplay |= bool(field and not field.pattern.face)
        for seat, player in players.items():
            if field:
                boxes += (BoxCell(seat, field, column, row, at) for column, at in enumerate(player.columns))
            elif kind in SUMS:
                part = "groundplay" if kind == "total" and not below_groundplay else str(kind)
                alone = sum(bool(row.at(at)) for at in player.columns) == 1
                sums += (SumCell(seat, part, column, row, at, alone) for column, at in enumerate(player.columns))
    fill(draft, boxes, sums, as_marks)


def _account_for(paper: Paper, players: list[Player], account: Account) -> None:
    sums = [row for row in paper.body if paper.kind(row) in SUMS]
    boxes = [(row, field) for row in paper.body if (field := paper.field(row))]
    for row, field in boxes:
        account.take_box(row.at(paper.at), field)
    account.take_players(player.name for player in players if player.name)
    account.take("sums", *(Part.worded(quoted, row.at(paper.at)) for row in sums))
    columns = [paper.at, *(at for player in players for at in player.columns)]
    account.table(paper.names_row or Row(0, []), [row for row, _field in boxes], dict.fromkeys(columns, ""))
    account.use([*sums, *filter(paper.numbering, paper.head)])
    if date := paper.date():
        account.use(filter(None, [date.row]))
        place = translatable("a cell of the sheet") if date.row else translatable("the sheet's name")
        account.take("date", Part.worded(_, place))
