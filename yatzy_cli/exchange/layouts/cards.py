"""This module reads the layout with a column for each box.

It has a row for each player, or it is *stacked*, with a row for each column of a player's card.
A *card column* is a column of the scorecard, and any other column is the sheet's. A *draft* is a game as it is read.
The *groundplay* is the card's upper section, and "repeat" is the bonus for extra Yatzys.
"""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _, listed
from yatzy_cli.core.names import name_key
from yatzy_cli.core.rules.ruleset import Field
from yatzy_cli.exchange import words
from yatzy_cli.exchange.cells import required_number, whole_number
from yatzy_cli.exchange.drafts import Draft, wrong_columns_error
from yatzy_cli.exchange.grid import Row, column_letters, widest
from yatzy_cli.exchange.layouts.boxes import BoxCell, SumCell, fill_boxes
from yatzy_cli.exchange.layouts.grouping import group_into_games
from yatzy_cli.exchange.layouts.header import Header
from yatzy_cli.exchange.layouts.job import Job
from yatzy_cli.exchange.words import SUMS

_LONGEST_HEADING = 80  # No more characters than this are searched for the number of a card column.
_SURE_FIELDS = 3  # So many headings that spell out a field show this layout.
# This has, by the number of each row of a stacked table, the player's name and the card column as a text.
_Owners = dict[int, tuple[str, str]]


class Content(NamedTuple):
    """This is what a column holds."""

    what: Field | str  # It is a field, "bonus", "repeat" or "total".
    card_column: int | None  # It is counted from 0, and is None if the heading does not say.
    label: str


class Cards(NamedTuple):
    """This is a table in this layout."""

    header: Header
    contents: dict[int, Content]  # It is by column, and has only the boxes and the sums.

    @property
    def fields(self) -> dict[int, Field]:
        """Return the field of each column that holds boxes."""
        return {column: content.what for column, content in self.contents.items() if isinstance(content.what, Field)}

    @property
    def missing_fields(self) -> list[Field]:
        present = self.fields.values()
        return [field for field in self.header.labels.rules.fields if field not in present]

    @property
    def is_stacked(self) -> bool:
        """Tell whether a player's card is spread over several rows of the table, one for each of its columns.

        That is so if the rules have several columns, and the headings name the fields less than twice on average.
        """
        field_ids = [field.id for field in self.fields.values()]
        return self.header.labels.rules.columns > 1 and len(field_ids) < 2 * len(set(field_ids))


def _may_mean_column(word: str) -> bool:
    """Tell whether a word beside a number is "column" in some language, a single character, or nothing."""
    return len(word) < 2 or words.meaning_of("numbered_columns", word) is not None


def _heading_readings(text: str) -> Iterator[tuple[str, int | None]]:
    """Yield the ways to read a heading, each as a label and a card column from 0.

    It is read as it stands, with None, and without the number of a column, as in "Ones 2" and "Column 2: Ones".
    """
    number_last = re.fullmatch(r"(.+?)\W*([1-9])\)?", text[:_LONGEST_HEADING])
    if not (number_last and "(" in text):
        yield text, None
    if number_last:
        label, digit = number_last.groups()
        first_words, _space, last_word = label.rpartition(" ")
        if first_words and _may_mean_column(last_word) and not last_word.isdigit():
            label = first_words
        yield label, int(digit) - 1
    number_first = re.fullmatch(r"([^\W\d]*) ?([1-9])\W+(.+)", text[:_LONGEST_HEADING])
    if number_first:
        word, digit, label = number_first.groups()
        if _may_mean_column(word):
            yield label, int(digit) - 1


def _column_content(header: Header, column: int) -> Content | None:
    """Return the box or the sum that a column holds, or None if it holds neither."""
    labels = header.labels
    text = header.row.at(column)
    meaning = header.meaning(column) or ""
    if column in header.mapped:
        what = meaning if meaning in ("total", "bonus") else labels.rules.find_field(meaning)
        if not what:
            return None
        return Content(what, None, text or column_letters(column))
    if meaning.startswith("column "):
        return Content("total", int(meaning[-1]) - 1, text)
    readings = list(_heading_readings(text))
    candidates = []
    for label, card_column in readings:
        if field := labels.field(label):
            candidates.append(Content(field, card_column, label))
    for label, card_column in reversed(readings):  # A sum's heading is first read as having a card column.
        kind = labels.row_kind(label)
        if kind in SUMS:
            candidates.append(Content(kind, card_column, text))
    if not candidates or meaning in ("other", "summary"):
        return None
    return candidates[0]


def _join_headers(above: Header, header: Header) -> Header:
    """Return two rows as one header, as where "Ones" stands over 1, 2 and 3."""
    cells = []
    last_label = ""
    for column in range(widest([above.row, header.row])):
        upper_text = above.row.at(column)
        lower_text = header.row.at(column)
        last_label = upper_text or last_label
        if re.fullmatch("[1-9]", lower_text):
            cells.append(f"{last_label} {lower_text}")
        else:
            cells.append(lower_text or upper_text)
    return Header(header.sheet, header.labels, above.row._replace(cells=cells), header.position)


def _is_column_numbering(row: Row) -> bool:
    """Tell whether the row runs 1 2 3 1 2 3, under the fields."""
    numbers = [number for number in map(whole_number, row.cells) if number is not None]
    count = max(numbers, default=0)
    if not 1 < count < 10 or len(numbers) <= 2 * count:
        return False
    return all(number == position % count + 1 for position, number in enumerate(numbers))


def find_cards(above: Header | None, header: Header) -> Cards | None:
    """Return the table under this header, or None if it is not in this layout. `above` is the row over it."""
    if above and _is_column_numbering(header.row):
        header = _join_headers(above, header)
    elif header.sample and _is_column_numbering(header.sample[0]):
        return None  # The header goes on in the next row.
    if "player" not in header:
        return None
    contents = {}
    for column in range(len(header.meanings)):
        if content := _column_content(header, column):
            contents[column] = content
    cards = Cards(header, contents)
    label_by_field = {field.id: contents[column].label for column, field in cards.fields.items()}
    has_most_fields = 2 * len(label_by_field) > len(header.labels.rules.fields)
    spelt_out_count = sum(len(label) > 2 for label in label_by_field.values())
    return cards if has_most_fields or spelt_out_count >= _SURE_FIELDS else None


def _content_key(content: Content) -> str:
    """Return what a column shares with those that hold the same for other card columns."""
    return content.what.id if isinstance(content.what, Field) else words.label_key(content.label)


def _with_card_columns(cards: Cards) -> Cards:
    """Return the table with a card column for each box, and for each sum that comes once for every card column.

    Where the heading does not say which, one that comes again is the next card column's.
    """
    card_columns = cards.header.labels.rules.columns
    counts = Counter(_content_key(content) for content in cards.contents.values())
    seen: Counter[str] = Counter()
    contents = {}
    for column, content in cards.contents.items():
        key = _content_key(content)
        comes_for_each = card_columns > 1 and counts[key] == card_columns
        if content.card_column is None and (isinstance(content.what, Field) or comes_for_each):
            content = content._replace(card_column=seen[key])
        contents[column] = content
        seen[key] += 1
    return cards._replace(contents=contents)


def _find_header_fault(cards: Cards) -> YatzyError | None:
    """Return an error if the table lacks a field, or has the wrong card columns for one, and else None."""
    rules = cards.header.labels.rules
    if cards.missing_fields:
        names = listed(field.name for field in cards.missing_fields)
        cause = _("There is no column for {fields}. Give the right --rules, or name it with --map.", fields=names)
        return YatzyError("missing_field", cause)
    expected = [0] if cards.is_stacked else list(range(rules.columns))
    for field in rules.fields:
        card_columns = [content.card_column or 0 for content in cards.contents.values() if content.what == field]
        if sorted(card_columns) != expected:
            return wrong_columns_error(rules, len(card_columns))
    return None


def _card_rows(cards: Cards) -> Iterator[Row]:
    """Yield the rows that have a box or a sum, and no label such as Total."""
    header = cards.header
    label_columns = (0, header.first_column("player"), header.date_column, header.first_column("column"))
    for row in header.body:
        if any(map(row.at, cards.contents)) and not header.is_footer(row, label_columns):
            yield row


def _noting_owners(header: Header, rows: Iterator[Row], owners: _Owners) -> Iterator[Row]:
    """Yield the rows of a stacked table, and note in `owners` whose and which card column each is.

    A name may stand by the first of a player's rows alone.
    """
    player_column = header.first_column("player")
    number_column = header.first_column("column")
    name_above = ""
    earlier_rows = 0  # So many rows just above have the same name.
    for row in rows:
        name = row.at(player_column) or name_above
        if name_key(name) == name_key(name_above):
            earlier_rows += 1
        else:
            earlier_rows = 0
        name_above = name
        next_in_turn = earlier_rows % header.labels.rules.columns + 1
        owners[row.number] = name, row.at(number_column) or str(next_in_turn)
        yield row


def _unknown_score_headings(cards: Cards) -> list[str]:
    """Return the headings that mean nothing known, and stand over scores."""
    header = cards.header
    headings = []
    for column, text in enumerate(header.row.cells):
        is_unknown = text and column not in cards.contents and not header.meaning(column)
        if is_unknown and header.column_kind(header.row.cells.index(text)) == "scores":
            headings.append(text)
    return headings


def read_cards(cards: Cards, job: Job) -> list[Draft]:
    """Return the table's games. If its header is at fault, each of them has that as its problem."""
    cards = _with_card_columns(cards)
    header = cards.header
    player_column = header.first_column("player")
    owners: _Owners = {}  # It stays empty unless the table is stacked.

    def player_and_card_column(row: Row) -> tuple[str, str]:
        name, card_column = owners.get(row.number, (row.at(player_column), ""))
        return name_key(name), card_column

    rows = _card_rows(cards)
    if cards.is_stacked:
        rows = _noting_owners(header, rows, owners)
    rows_by_game: dict[Draft, list[Row]] = {}
    for draft, row in group_into_games(header, rows, job, player_and_card_column):
        rows_by_game.setdefault(draft, []).append(row)
    fault = _find_header_fault(cards)
    missing_fields = cards.missing_fields
    unknown_headings = _unknown_score_headings(cards)
    for draft, game_rows in job.with_progress(list(rows_by_game.items())):
        if fault:
            draft.refuse(header.row, None, fault)
            draft.unknown_labels = unknown_headings if missing_fields else []
            draft.missing_fields = missing_fields
        else:
            _read_game(cards, draft, game_rows, owners, job)
    used_rows = [row for game_rows in rows_by_game.values() for row in game_rows]
    _account_for(cards, used_rows, job)
    return [draft for draft in rows_by_game if draft.names or not draft.valid]


def _account_for(cards: Cards, rows: list[Row], job: Job) -> None:
    """Note what each column was taken for."""
    header = cards.header
    roles = header.roles
    for column, content in cards.contents.items():
        if isinstance(content.what, Field):
            job.account.take_box(content.label, content.what)
            roles[column] = ""  # It is told of as a box.
        else:
            roles[column] = "sums"
    if cards.is_stacked:
        roles[header.first_column("column")] = "column"
    job.account_for(header, rows, roles)
    last_header_row = header.sheet.rows[header.position - 1 : header.position]
    job.account.use_rows(last_header_row)


def _read_game(cards: Cards, draft: Draft, rows: list[Row], owners: _Owners, job: Job) -> None:
    """Give the draft the players and the scores in its rows."""
    header = cards.header
    fields = cards.fields
    player_column = header.first_column("player")
    cells = _GameCells(cards, fields)
    card_columns_by_seat: dict[int, list[int]] = {}  # These are the card columns that stacked rows are for.
    for row in rows:
        name, column_text = owners.get(row.number, (row.at(player_column), ""))
        box_texts = list(map(row.at, fields))
        if job.note_if_absent([*box_texts, row.at(header.total_column)]):
            continue
        with draft.checking(row):
            seat = draft.take_seat(name, again=bool(column_text))
            if column_text:
                card_column = draft.rules.checked_column(required_number(column_text)) - 1
                card_columns_by_seat.setdefault(seat, []).append(card_column)
                cells.add_row(seat, row, stacked_column=card_column)
            elif any(box_texts):
                cells.add_row(seat, row, stacked_column=None)
            else:
                draft.record(seat, row, header.column_totals, header.total_column)
    for card_columns in card_columns_by_seat.values():
        if sorted(card_columns) != list(range(draft.rules.columns)):
            draft.refuse(None, None, wrong_columns_error(draft.rules, len(card_columns)))
            break
    if draft.valid:
        fill_boxes(draft, cells.boxes, cells.sums, job.as_marks)


class _GameCells:
    """This collects the cells that hold one game's boxes and sums. `fields` has the field of each column of boxes."""

    def __init__(self, cards: Cards, fields: dict[int, Field]) -> None:
        self.boxes: list[BoxCell] = []
        self.sums: list[SumCell] = []
        self._cards = cards
        lower_section = [column for column, field in fields.items() if not field.pattern.face]
        # A total that stands after the first box and before the lower section is the groundplay's.
        self._groundplay_columns = range(min(fields) + 1, min(lower_section, default=0))

    def add_row(self, seat: int, row: Row, stacked_column: int | None) -> None:
        """Add a player's row. `stacked_column` is the card column that the whole row is for, if it is for one."""
        is_stacked = stacked_column is not None
        card_columns = self._cards.header.labels.rules.columns
        for column, (what, card_column, _label) in self._cards.contents.items():
            if is_stacked:
                card_column = stacked_column
            if isinstance(what, Field):
                self.boxes.append(BoxCell(seat, what, card_column or 0, row, column))
            elif card_column is None or card_column < card_columns:
                kind = "groundplay" if what == "total" and column in self._groundplay_columns else what
                self.sums.append(SumCell(seat, kind, card_column, row, column, is_alone=is_stacked))
