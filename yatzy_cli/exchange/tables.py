"""Reading a file's games: which of its sheets, in which layout, and on which dates."""

import contextlib
from collections.abc import Callable, Hashable, Sequence
from pathlib import Path
from typing import NamedTuple

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _, either, listed, plural, translatable
from yatzy_cli.base.progress import Progress, unseen
from yatzy_cli.core.names import name_key
from yatzy_cli.core.notation.dates import DateOrder
from yatzy_cli.core.rules.ruleset import Rules
from yatzy_cli.exchange import open_points
from yatzy_cli.exchange.account import LAYOUTS, Account, Reading, quoted
from yatzy_cli.exchange.drafts import Draft
from yatzy_cli.exchange.fitting import better_rules
from yatzy_cli.exchange.formats.any_format import is_workbook, read_sheets
from yatzy_cli.exchange.grid import Sheet, beyond_limit
from yatzy_cli.exchange.layouts.choosing import BOXES, OWN, PAPER, Layout, layout_of
from yatzy_cli.exchange.layouts.job import Job
from yatzy_cli.exchange.layouts.unknown import has_results, why_unknown
from yatzy_cli.exchange.notes import Note
from yatzy_cli.exchange.questions import Question, UnclearError, typed
from yatzy_cli.exchange.words import Labels, may_be_a_number

# So much of a file is tried under other rules.
_TRIED_SHEETS = 12
_TRIED_ROWS = 400
_LIST_ROWS = 2**20  # A spreadsheet has no more rows than this.


class Hints(NamedTuple):
    """What the user has said about the files."""

    mapped: Sequence[str] = ()
    date_order: str | None = None
    groundplay: str | None = None
    sheets: Sequence[str] = ()
    keep_copies: bool = False
    encoding: str | None = None


class Table(NamedTuple):
    layout: Layout
    account: Account
    drafts: list[Draft]


class TableReader:
    """`tell` is given each line about how a file is read, as soon as that is known."""

    def __init__(self, labels: Labels, hints: Hints, progress: Progress, tell: Callable[[str], None]) -> None:
        self.labels = labels
        self.hints = hints
        self.progress = progress
        self.tell = tell
        self.readings: list[Reading] = []
        self.copies = 0  # So many games are on sheets that repeat others.
        self.advice: list[str] = []
        self.questions: list[Question] = []  # A terminal asks these. Elsewhere the games' problems name the flags.
        self._sheet_names: list[str] = []

    def read(self, path: Path, data: bytes) -> list[Draft]:
        self._refuse_long_list(path, data)
        sheets, hidden = self._wanted(read_sheets(path, data, self.progress, self.hints.encoding))
        try:
            tables = self._tables(sheets, self.labels, self.progress) if sheets else []
            self._account_for(path, sheets, tables)
        finally:
            self._left_out(translatable("{file}: hidden, and left out: {sheets}. --sheet takes one in."), hidden)
        drafts = [draft for table in self._without_copies(tables) for draft in table.drafts]
        if tables and tables[0].layout.rank > OWN:
            self._try_other_rules([table.account.sheet for table in tables], drafts)
        self._read_dates(drafts)
        self.questions += open_points.about_the_games(drafts)
        return drafts

    def _try_other_rules(self, sheets: list[Sheet], drafts: list[Draft]) -> None:
        better = better_rules(drafts, lambda rules: self._tried(sheets, rules))
        if not better:
            return
        self.questions.append(open_points.about_the_rules(drafts[0], better))
        advice = _(
            "{file}: the scores fit other rules than {given}. Try {flags}.",
            file=sheets[0].file,
            given=drafts[0].rules.summary,
            flags=either([typed(choice.flags) for choice in better]),
        )
        self.advice.append(advice)

    def finish(self) -> None:
        """Refuse a --sheet or a --map that no file has had. Call this when every file has been read."""
        known = set(map(name_key, self._sheet_names))
        for name in (name for name in self.hints.sheets if name_key(name) not in known):
            there_are = listed(map(quoted, self._sheet_names), 20)
            way_out = _("The sheets are {sheets}.", sheets=there_are) if there_are else _("--sheet is for workbooks.")
            raise YatzyError("unknown_sheet", _("There is no sheet called “{name}”.", name=name[:40]), way_out)
        if self.readings and (unmet := self.labels.unmet.values()):
            cause = _("--map names {labels}, which no heading or row has.", labels=listed(map(quoted, unmet)))
            raise YatzyError("unknown_layout", cause, _("Spell it as the file does, or leave it out."))

    def _refuse_long_list(self, path: Path, data: bytes) -> None:
        """Refuse a list with too many lines.

        Only its first are read, to see whether it has a row for each box and may be longer.
        """
        if data.count(b"\n") > _LIST_ROWS and not is_workbook(data):
            start = data[: data.rfind(b"\n", 0, 100_000) + 1]
            if data[len(start)] == 0:  # In UTF-16, that newline has a second byte.
                start += b"\0"
            with contextlib.suppress(YatzyError):
                layout = layout_of(read_sheets(path, start, encoding=self.hints.encoding)[0], self.labels)
                if layout and layout.rank in (PAPER, BOXES) and layout.name != "cards":
                    return
            raise beyond_limit(
                _("{file} has more than 1,048,576 lines. That is the limit, as is 100,000 games.", file=path)
            )

    def _wanted(self, sheets: list[Sheet]) -> tuple[list[Sheet], list[Sheet]]:
        """Return the sheets to read, and the hidden ones that are left out."""
        self._sheet_names += (sheet.name for sheet in sheets if sheet.name)
        sheets = [sheet for sheet in sheets if sheet.rows]
        asked = set(map(name_key, self.hints.sheets))
        if asked:
            return [sheet for sheet in sheets if not sheet.name or name_key(sheet.name) in asked], []
        return [sheet for sheet in sheets if not sheet.hidden], [sheet for sheet in sheets if sheet.hidden]

    def _tried(self, sheets: list[Sheet], rules: Rules) -> list[Draft]:
        beginnings = [sheet._replace(rows=sheet.rows[:_TRIED_ROWS]) for sheet in sheets[:_TRIED_SHEETS]]
        tables = self._tables(beginnings, Labels(rules, self.hints.mapped, self.labels.players), unseen)
        return [draft for table in tables for draft in table.drafts]

    def _tables(self, sheets: list[Sheet], labels: Labels, progress: Progress) -> list[Table]:
        """Return the tables in the surest layout alone, unless the sheets were asked for by name."""
        layouts = [(sheet, layout_of(sheet, labels)) for sheet in sheets]
        known = [(sheet, layout) for sheet, layout in layouts if layout]
        unknown = [sheet for sheet, layout in layouts if not layout]
        if not known or (unknown and self.hints.sheets):
            raise why_unknown(unknown, labels)
        if self.hints.sheets:
            return self._read(known, progress)
        for rank in sorted({layout.rank for _sheet, layout in known}):
            names = dict.fromkeys(layout.name for _sheet, layout in known if layout.rank == rank)
            kinds = [self._read([found for found in known if found[1][:2] == (name, rank)], progress) for name in names]
            # Of two kinds of list, the one with fewer results is an extract of the other.
            if tables := max(kinds, key=lambda kind: sum(len(draft.names) for table in kind for draft in table.drafts)):
                return tables
        lists = [sheet for sheet, layout in layouts if not layout or layout.rank > PAPER]
        if unread := [sheet for sheet in lists if has_results(sheet, labels)]:
            raise why_unknown(unread, labels)
        return []

    def _read(self, sheets: list[tuple[Sheet, Layout]], progress: Progress) -> list[Table]:
        as_marks = None if self.hints.groundplay is None else self.hints.groundplay == "marks"
        tables = []
        games = 0
        questions: dict[object, Question] = {}  # Sheets that are alike share their questions.
        for sheet, layout in progress(sheets, _("Reading sheets")):
            job = Job(Account(sheet), as_marks, progress, games)
            try:
                drafts = layout.read(job)
            except UnclearError as unclear:
                questions = {question.choices: question for question in unclear.questions} | questions
                continue
            if drafts:
                job.expect(len(drafts))
                tables.append(Table(layout, job.account, drafts))
                games += len(drafts)
        if questions:
            sheet, layout = sheets[0]
            reading = _("{place}: it looks like {layout}.", place=sheet.file, layout=_(LAYOUTS[layout.name]))
            raise UnclearError(list(questions.values()), reading)
        return tables

    def _account_for(self, path: Path, sheets: list[Sheet], tables: list[Table]) -> None:
        for name in dict.fromkeys(table.layout.name for table in tables):
            alike = [table for table in tables if table.layout.name == name]
            games = sum(len(table.drafts) for table in alike)
            reading = Reading.of(name, [table.account for table in alike], games)
            self.readings.append(reading)
            self.tell("\n".join(reading.lines()))
        used = {id(table.account.sheet) for table in tables}
        if sheets and not tables:
            self.tell(_("{file} holds no games.", file=path))
        elif tables and tables[0].layout.rank > OWN:
            said = translatable(
                "{file}: skipped as empty, a summary or another layout: {sheets}. To read one, give it to --sheet."
            )
            self._left_out(said, [sheet for sheet in sheets if id(sheet) not in used])

    def _left_out(self, sentence: str, sheets: list[Sheet]) -> None:
        if sheets:
            names = (quoted(sheet.name or next(filter(None, sheet.rows[0].cells))) for sheet in sheets)
            self.tell(_(sentence, file=sheets[0].file, sheets=listed(names, 8)))

    def _without_copies(self, tables: list[Table]) -> list[Table]:
        """Of sheets that repeat each other, the first that has a date is the original."""
        if self.hints.keep_copies or len(tables) < 2:
            return tables
        originals: dict[Hashable, Table] = {}
        copies = {}
        for table in sorted(tables, key=lambda table: not table.drafts[0].written_date):
            if (original := originals.setdefault(_content(table), table)) is not table:
                copies[id(table)] = _(
                    "{copy} (of {original})",
                    copy=quoted(table.account.sheet.name),
                    original=quoted(original.account.sheet.name),
                )
                self.copies += len(table.drafts)
        if copies:
            self.tell(
                plural(
                    "{file}: {count} sheet repeats another, and is left out: {sheets}. --keep-copies takes it in.",
                    "{file}: {count} sheets repeat others, and are left out: {sheets}. --keep-copies takes them in.",
                    len(copies),
                    file=tables[0].account.sheet.file,
                    sheets=listed(copies.values(), 4),
                )
            )
        return [table for table in tables if id(table) not in copies]

    def _read_dates(self, drafts: list[Draft]) -> None:
        some_dated = any(draft.written_date for draft in drafts)
        order = DateOrder((draft.written_date[0] for draft in drafts if draft.written_date), self.hints.date_order)
        for draft in drafts:
            if draft.written_date:
                if draft.written_date[1] == draft.sheet.title and may_be_a_number(draft.sheet.name):
                    draft.warn(
                        "doubtful_day", draft.where, _("the number in the name is taken for the day of the month.")
                    )
                try:
                    draft.date = order.read(draft.written_date[0])
                except YatzyError as error:
                    draft.problems.append(Note(error.code, draft.written_date[1], error.message))
            elif draft.month:
                draft.warn("month_alone", draft.where, _("there is a month but no day, so the game comes in undated."))
            elif some_dated and not draft.uid:
                draft.warn(
                    "undated",
                    draft.where,
                    _("unlike the other games, this one has no date, so it is in no season. Give it one in the file."),
                )


def _content(table: Table) -> Hashable:
    """Return what tells a table from its copies. Totals alone may well come again on another day, and boxes do not."""
    if not all(draft.valid for draft in table.drafts):
        return tuple(tuple(row.cells) for row in table.account.sheet.rows)
    return tuple(
        (tuple(draft.names), tuple(draft.results), tuple(draft.scores) or (draft.written_date or [None])[0], draft.uid)
        for draft in table.drafts
    )
