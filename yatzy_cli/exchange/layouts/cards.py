"""The layout with a column for each box: a row for each player, or for each of a player's columns."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _, listed
from yatzy_cli.core.names import name_key
from yatzy_cli.core.rules.ruleset import Field
from yatzy_cli.exchange import words
from yatzy_cli.exchange.cells import number, required_number
from yatzy_cli.exchange.drafts import Draft, wrong_columns
from yatzy_cli.exchange.grid import Row, letters
from yatzy_cli.exchange.layouts.boxes import BoxCell, SumCell, fill
from yatzy_cli.exchange.layouts.grouping import games
from yatzy_cli.exchange.layouts.header import Header
from yatzy_cli.exchange.layouts.job import Job
from yatzy_cli.exchange.words import SUMS


class Part(NamedTuple):
    """What a column holds."""

    what: Field | str  # It is a field, "bonus" or "total".
    column: int | None  # This is the card's column from 0, if the heading says.
    label: str


class Cards(NamedTuple):
    header: Header
    parts: dict[int, Part]

    @property
    def boxes(self) -> dict[int, Field]:
        return {at: part.what for at, part in self.parts.items() if isinstance(part.what, Field)}


def _readings(text: str) -> Iterator[tuple[str, int | None]]:
    """Yield a heading as it stands, and without the number of a column, as in "Ones 2" and "Column 2: Ones"."""

    def means_column(word: str) -> bool:
        return len(word) < 2 or bool(words.meaning_of("numbered_columns", word))

    after = re.fullmatch(r"(.+?)\W*([1-9])\)?", text[:80])
    if not (after and "(" in text):
        yield text, None
    if after:
        label, _space, last = after[1].rpartition(" ")
        yield label if label and means_column(last) and not last.isdigit() else after[1], int(after[2]) - 1
    if (before := re.fullmatch(r"([^\W\d]*) ?([1-9])\W+(.+)", text[:80])) and means_column(before[1]):
        yield before[3], int(before[2]) - 1


def _part(header: Header, at: int) -> Part | None:
    labels = header.labels
    text = header.row.at(at)
    meaning = header.meaning(at) or ""
    if at in header.mapped:
        what = meaning if meaning in ("total", "bonus") else labels.rules.find_field(meaning)
        return Part(what, None, text or letters(at)) if what else None
    if meaning.startswith("column "):
        return Part("total", int(meaning[-1]) - 1, text)
    found = [(labels.field(label), column, label) for label, column in _readings(text)]
    sums = [(labels.other(label), label, column) for label, column in reversed(list(_readings(text)))]
    parts = [Part(field, column, label) for field, column, label in found if field]
    parts += [Part(kind, column, text) for kind, _label, column in sums if kind in SUMS]
    return parts[0] if parts and meaning not in ("other", "summary") else None


def _joined(above: Header, header: Header) -> Header:
    """Return two rows as one header, as where "Ones" stands over 1, 2 and 3."""
    cells = []
    over = ""
    for at in range(max(len(above.row.cells), len(header.row.cells))):
        over = above.row.at(at) or over
        below = header.row.at(at)
        if re.fullmatch("[1-9]", below):
            cells.append(f"{over} {below}")
        else:
            cells.append(below or above.row.at(at))
    return Header(header.sheet, header.labels, above.row._replace(cells=cells), header.position)


def _numbers_columns(row: Row) -> bool:
    """Tell whether the row runs 1 2 3 1 2 3, under the fields."""
    numbers = [number(text) for text in row.cells if number(text) is not None]
    count = max(filter(None, numbers), default=0)
    return 1 < count < 10 and len(numbers) > 2 * count and numbers == [at % count + 1 for at in range(len(numbers))]


def find_cards(above: Header | None, header: Header) -> Cards | None:
    rules = header.labels.rules
    if above and _numbers_columns(header.row):
        header = _joined(above, header)
    elif header.sample and _numbers_columns(header.sample[0]):
        return None
    if "player" not in header:
        return None
    cards = Cards(header, {at: part for at in range(len(header.meanings)) if (part := _part(header, at))})
    fields = {field.id: len(cards.parts[at].label) > 2 for at, field in cards.boxes.items()}
    return cards if 2 * len(fields) > len(rules.fields) or sum(fields.values()) >= 3 else None


def _placed(cards: Cards) -> dict[int, Part]:
    """A heading that comes again is the next column's."""
    rules = cards.header.labels.rules
    seen = Counter[str]()
    placed = {}
    keys = {
        at: part.what.id if isinstance(part.what, Field) else words.key(part.label) for at, part in cards.parts.items()
    }
    counts = Counter(keys.values())
    for at, part in cards.parts.items():
        is_repeated = isinstance(part.what, Field) or counts[keys[at]] == rules.columns > 1
        placed[at] = part._replace(column=seen[keys[at]]) if part.column is None and is_repeated else part
        seen[keys[at]] += 1
    return placed


def _fault(cards: Cards, parts: dict[int, Part], is_stacked: bool) -> YatzyError | None:
    rules = cards.header.labels.rules
    boxes = cards.boxes
    if missing := [field.name for field in rules.fields if field not in boxes.values()]:
        cause = _(
            "There is no column for {fields}. Give the right --rules, or name it with --map.", fields=listed(missing)
        )
        return YatzyError("missing_field", cause)
    wanted = [0] if is_stacked else list(range(rules.columns))
    for field in rules.fields:
        if (found := sorted(parts[at].column or 0 for at in boxes if boxes[at] == field)) != wanted:
            return wrong_columns(rules, len(found))
    return None


def _stacked(header: Header, rows: Iterator[Row], places: dict[int, tuple[str, str]]) -> Iterator[Row]:
    """Note whose and which column each row is. A name may stand by the first of a player's rows alone."""
    player = header.first("player")
    column = header.first("column")
    name = ""
    count = 0
    for row in rows:
        count = count + 1 if name_key(row.at(player) or name) == name_key(name) else 0
        name = row.at(player) or name
        places[row.number] = name, row.at(column) or str(count % header.labels.rules.columns + 1)
        yield row


def read_cards(cards: Cards, job: Job) -> list[Draft]:
    header = cards.header
    parts = _placed(cards)
    boxes = cards.boxes
    rules = header.labels.rules
    player = header.first("player")
    is_stacked = rules.columns > 1 and len(boxes) < 2 * len({field.id for field in boxes.values()})
    rows = (
        row
        for row in header.body
        if any(map(row.at, parts)) and not header.is_footer(row, (0, player, header.date, header.first("column")))
    )
    places: dict[int, tuple[str, str]] = {}

    def who(row: Row) -> tuple[str, str]:
        name, column = places.get(row.number, (row.at(player), ""))
        return name_key(name), column

    by_game: dict[Draft, list[Row]] = {}
    for draft, row in games(header, _stacked(header, rows, places) if is_stacked else rows, job, who):
        by_game.setdefault(draft, []).append(row)
    fault = _fault(cards, parts, is_stacked)
    missing = [field for field in rules.fields if field not in boxes.values()]
    unknown = [text for at, text in enumerate(header.row.cells) if text and not (at in parts or header.meaning(at))]
    unknown = [text for text in unknown if header.holds(header.row.cells.index(text)) == "scores"]
    for draft, own in job.through(list(by_game.items())):
        if fault:
            draft.refuse(header.row, None, fault)
            draft.unknown_labels = unknown if fault.code == "missing_field" else []
            draft.missing_fields = missing
        else:
            _fill(header, parts, draft, own, places, job)
    for at, field in boxes.items():
        job.account.take_box(parts[at].label, field)
    roles: dict[int | None, str] = {at: "" if at in boxes else "sums" for at in parts}
    if is_stacked:
        roles[header.first("column")] = "column"
    job.account_for(header, [row for own in by_game.values() for row in own], header.roles | roles)
    job.account.use(header.sheet.rows[header.position - 1 : header.position])
    return [draft for draft in by_game if draft.names or not draft.valid]


def _fill(
    header: Header, parts: dict[int, Part], draft: Draft, rows: list[Row], places: dict[int, tuple[str, str]], job: Job
) -> None:
    rules = draft.rules
    boxes = list[BoxCell]()
    sums = list[SumCell]()
    fields = {at: part.what for at, part in parts.items() if isinstance(part.what, Field)}
    first_lower = min((at for at, field in fields.items() if not field.pattern.face), default=0)
    columns: dict[int, list[int]] = {}
    for row in rows:
        name, place = places.get(row.number, (row.at(header.first("player")), ""))
        texts = list(map(row.at, fields))
        if job.is_absent([*texts, row.at(header.total)]):
            continue
        with draft.checking(row):
            seat = draft.seat(name, again=bool(place))
            if not (place or any(texts)):
                draft.record(seat, row, header.column_totals, header.total)
                continue
            own = rules.checked_column(required_number(place)) - 1 if place else None
            columns.setdefault(seat, []).append(own or 0)
            for at, (what, column, _label) in parts.items():
                column = column if own is None else own
                if isinstance(what, Field):
                    boxes.append(BoxCell(seat, what, column or 0, row, at))
                elif (column or 0) < rules.columns:
                    kind = "groundplay" if what == "total" and min(fields) < at < first_lower else what
                    sums.append(SumCell(seat, kind, column, row, at, is_alone=own is not None))
    for found in columns.values() if places else ():
        if sorted(found) != list(range(rules.columns)):
            draft.refuse(None, None, wrong_columns(rules, len(found)))
            break
    if draft.valid:
        fill(draft, boxes, sums, job.as_marks)
