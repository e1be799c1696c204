"""This module reads the games on a paper sheet, which has the fields down and the players across.

A `Paper` is one game's part of the sheet: its *head* stands over the table, and its *body* has the fields and sums.
A *draft* is a game as it is read. The *groundplay* is the upper section, which may be written as *marks*, such as +4.
"""

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _, listed, translatable
from yatzy_cli.core.rules.ruleset import Field
from yatzy_cli.exchange.account import Account, Part, quoted
from yatzy_cli.exchange.accounting import question_about
from yatzy_cli.exchange.cells import is_value, whole_number
from yatzy_cli.exchange.drafts import Draft, PlacedDate, unnamed_scores_error, wrong_columns_error
from yatzy_cli.exchange.grid import UNSAVED, Row, Sheet, column_letters
from yatzy_cli.exchange.layouts.boxes import BoxCell, SumCell, fill_boxes
from yatzy_cli.exchange.layouts.job import Job, cannot_follow
from yatzy_cli.exchange.layouts.paper_parts import Paper
from yatzy_cli.exchange.layouts.paper_players import Player, find_players
from yatzy_cli.exchange.questions import UnclearError, map_flag
from yatzy_cli.exchange.series import Series
from yatzy_cli.exchange.words import SUMS, Labels

_LONGEST = 300  # One game can have so many rows, with all that stands above it.
_TOO_LOW_FOR_A_TOTAL = 70  # A number up to this, with no boxes over it, does not show that somebody played.


def read_paper(sheet: Sheet, labels: Labels, label_column: int, job: Job) -> list[Draft]:
    """Return the sheet's games, which stand below each other."""
    first_field = labels.rules.fields[0]
    job.check_game_count(sum(labels.field(row.at(label_column)) == first_field for row in sheet.rows))
    drafts = []
    start = 0
    while start < len(sheet.rows):
        paper = Paper(sheet, labels, label_column, sheet.rows[start : start + _LONGEST])
        if draft := _read_game(paper, job):
            drafts.append(draft)
        start += len(paper.head) + len(paper.body)
    return drafts


def _read_game(paper: Paper, job: Job) -> Draft | None:
    """Return the paper's game, or None if nobody has played on it.

    What its rows and columns were taken for is noted in the job's account, which tells the user how it was read.
    """
    fields = [paper.field(row) for row in paper.body]
    field_rows = [row for row, field in zip(paper.body, fields, strict=True) if field]
    unknown_rows = [row for row in paper.body if _has_unknown_label(paper, row)]
    missing_fields = [field for field in paper.rules.fields if field not in fields]
    # An unknown label may stand for a field that is missing.
    box_rows = field_rows + unknown_rows if missing_fields else field_rows
    with_boxes = find_players(paper, box_rows)
    total_row = _find_total_row(paper, field_rows)
    with_total_alone = _players_with_total_alone(paper, total_row, with_boxes)
    players = sorted(with_boxes + with_total_alone, key=lambda player: player.columns)
    if not players:
        return None
    _refuse_other_maps(paper)
    _ask_about_unnamed_column(paper, players)
    draft = Draft(paper.sheet, paper.sheet.title, paper.rules)
    draft.missing_fields = missing_fields
    draft.unknown_labels = [
        paper.label(row) for row in unknown_rows if missing_fields or _has_written_values(row, players)
    ]
    _check_fields(paper, draft, fields)
    _check_one_date(paper, draft)
    for player in players:
        with draft.checking(paper.names_row or paper.body[0], player.columns[0]):
            seat = _seat_player(draft, player)
            if total_row and player in with_total_alone:
                _record_total(draft, seat, total_row, player)
    _read_date(paper, draft)
    _account_for(paper, players, job.account)
    if not draft.problems:
        players_by_seat = {seat: player for seat, player in enumerate(players) if player in with_boxes}
        _read_boxes(paper, draft, players_by_seat, job.as_marks)
    return draft


def _has_unknown_label(paper: Paper, row: Row) -> bool:
    label = paper.label(row)
    return bool(label) and not (paper.labels.field(label) or paper.row_kind(row))


def _has_written_values(row: Row, players: list[Player]) -> bool:
    """Tell whether one of the players has a number, a dash or a tick in the row. An unsaved formula is none."""
    texts = [row.at(column) for player in players for column in player.columns]
    return any(is_value(text) and text != UNSAVED for text in texts)


def _find_total_row(paper: Paper, field_rows: list[Row]) -> Row | None:
    """Return the first row of totals under the last field, or None."""
    if not field_rows:
        return None
    last_field = paper.body.index(field_rows[-1])
    for row in paper.body[last_field:]:
        if paper.row_kind(row) == "total":
            return row
    return None


def _players_with_total_alone(paper: Paper, total_row: Row | None, with_boxes: list[Player]) -> list[Player]:
    """Return the players whose boxes were not copied in, but who have a total."""
    if total_row is None:
        return []
    names_with_boxes = {player.name for player in with_boxes}
    players = []
    for player in find_players(paper, [total_row]):
        if not player.name or player.name in names_with_boxes:
            continue
        highest = max(whole_number(total_row.at(column)) or 0 for column in player.columns)
        if highest > _TOO_LOW_FOR_A_TOTAL:
            players.append(player)
    return players


def _refuse_other_maps(paper: Paper) -> None:
    """Refuse any role but skip that --map gives a column's letter. On paper, a column's place decides its role."""
    for column, role in paper.mapped.items():
        if role != "skip":
            raise cannot_follow(paper.sheet, map_flag(column_letters(column), role))


def _ask_about_unnamed_column(paper: Paper, players: list[Player]) -> None:
    """Ask about a lone column beside the labels, which may be printed on the sheet and nobody's."""
    column = paper.label_column + 1
    if len(players) > 1 and players[0] == Player("", [column]):
        series = Series("", [row.at(column) for row in paper.body], address=column_letters(column))
        question = question_about(paper.sheet, series, unnamed_scores_error().message)
        raise UnclearError([question])


def _check_fields(paper: Paper, draft: Draft, fields: list[Field | None]) -> None:
    """Give the draft a problem if fields are missing, or come twice. `fields` has that of each row of the body."""
    if draft.missing_fields and not draft.unknown_labels:
        names = listed(field.name for field in draft.missing_fields)
        problem = _("There is no row for {fields}. Give the right --rules.", fields=names)
        draft.refuse(None, None, YatzyError("missing_field", problem))
    for position, field in enumerate(fields):
        if field and field in fields[:position]:
            problem = _("An earlier row is for the same field. Use --map to say what this one is.")
            draft.refuse(paper.body[position], paper.label_column, YatzyError("repeated_field", problem))


def _check_one_date(paper: Paper, draft: Draft) -> None:
    """Give the draft a problem if a row over the table has several dates."""
    if row := paper.row_of_several_dates():
        problem = _(
            "There are several dates over one table. Put the games below each other, or on sheets of their own."
        )
        draft.refuse(row, None, YatzyError("several_dates", problem))


def _seat_player(draft: Draft, player: Player) -> int:
    """Seat the player, and return the seat. Refuse one who has no name, or the wrong number of columns."""
    if not player.name:
        raise unnamed_scores_error()
    seat = draft.take_seat(player.name)
    if len(player.columns) != draft.rules.columns:
        raise wrong_columns_error(draft.rules, len(player.columns))
    return seat


def _record_total(draft: Draft, seat: int, total_row: Row, player: Player) -> None:
    """Record the player's result from the row: several numbers are the column totals, and one is the total."""
    filled = [column for column in player.columns if total_row.at(column)]
    if len(filled) > 1:
        draft.record(seat, total_row, filled, total_column=None)
    else:
        draft.record(seat, total_row, [], total_column=filled[0])


def _read_date(paper: Paper, draft: Draft) -> None:
    if date := paper.find_game_date():
        place = paper.sheet.where(date.row, date.column) if date.row else paper.sheet.title
        draft.written_date = PlacedDate(date.written, place)


def _read_boxes(paper: Paper, draft: Draft, players_by_seat: dict[int, Player], as_marks: bool | None) -> None:
    """Give the draft these players' scores, and check their sums."""
    boxes = []
    sums = []
    is_below_groundplay = False
    for row in paper.body:
        field = paper.field(row)
        kind = paper.row_kind(row)
        if field:
            if not field.pattern.face:
                is_below_groundplay = True
            for seat, player in players_by_seat.items():
                for card_column, column in enumerate(player.columns):
                    boxes.append(BoxCell(seat, field, card_column, row, column))
        elif kind in SUMS:
            sum_kind = "groundplay" if kind == "total" and not is_below_groundplay else kind
            for seat, player in players_by_seat.items():
                filled = [column for column in player.columns if row.at(column)]
                for card_column, column in enumerate(player.columns):
                    sums.append(SumCell(seat, sum_kind, card_column, row, column, is_alone=len(filled) == 1))
    fill_boxes(draft, boxes, sums, as_marks)


def _account_for(paper: Paper, players: list[Player], account: Account) -> None:
    """Note what the paper's rows and columns were taken for."""
    field_rows = []
    for row in paper.body:
        if field := paper.field(row):
            account.take_box(paper.label(row), field)
            field_rows.append(row)
    account.take_players(player.name for player in players if player.name)
    sum_rows = [row for row in paper.body if paper.row_kind(row) in SUMS]
    account.take("sums", *(Part.worded(quoted, paper.label(row)) for row in sum_rows))
    used_columns = [paper.label_column]
    for player in players:
        used_columns += player.columns
    header = paper.names_row or Row(0, [])
    account.take_table(header, field_rows, dict.fromkeys(used_columns, ""))
    account.use_rows(sum_rows)
    account.use_rows(row for row in paper.head if paper.numbering(row))
    if date := paper.find_game_date():
        if date.row:
            account.use_rows([date.row])
            place = translatable("a cell of the sheet")
        else:
            place = translatable("the sheet's name")
        account.take("date", Part.worded(_, place))
