"""This module reads a file's games: it decides which of its sheets, in which layout, and on which dates.

A *layout* is a way to arrange games in a table. The lower its *rank*, the more surely it holds the games.
A *draft* is a game as it was read, with its problems. An *account* says what the parts of a sheet were taken for.
"""

from collections.abc import Callable, Hashable, Sequence
from pathlib import Path
from typing import NamedTuple

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _, either, listed, plural, translatable
from yatzy_cli.base.progress import Progress, no_progress
from yatzy_cli.core.names import name_key
from yatzy_cli.core.notation.dates import DateOrder
from yatzy_cli.core.rules.ruleset import Rules
from yatzy_cli.exchange import open_points
from yatzy_cli.exchange.account import LAYOUTS, Account, Reading, quoted
from yatzy_cli.exchange.drafts import Draft
from yatzy_cli.exchange.fitting import better_rules
from yatzy_cli.exchange.formats.any_format import is_workbook, read_sheets
from yatzy_cli.exchange.grid import Sheet, beyond_limit
from yatzy_cli.exchange.layouts.choosing import Layout, Rank, find_layout
from yatzy_cli.exchange.layouts.job import Job
from yatzy_cli.exchange.layouts.unknown import has_results, why_unknown
from yatzy_cli.exchange.notes import Note
from yatzy_cli.exchange.questions import Question, UnclearError, flags_as_typed
from yatzy_cli.exchange.words import Labels, may_be_a_number

_LIST_START = 100_000  # So many bytes of a long list are read to tell its layout.
# So much of a file is tried under other rules.
_TRIED_SHEETS = 12
_TRIED_ROWS = 400
_LIST_ROWS = 2**20  # A spreadsheet has no more rows than this.


class Hints(NamedTuple):
    """This is what the user has said about the files, in the flags of `import`."""

    mapped: Sequence[str] = ()  # Each is LABEL=ROLE, from --map.
    date_order: str | None = None  # It is "dmy" or "mdy".
    groundplay: str | None = None  # It is "points" or "marks", which says how the upper section is written.
    sheets: Sequence[str] = ()
    keep_copies: bool = False
    encoding: str | None = None


class Table(NamedTuple):
    """This is a sheet that has been read, with its games."""

    layout: Layout
    account: Account
    drafts: list[Draft]


class TableReader:
    """This reads the files of one import. `tell` is given each line about how a file is read, once that is known."""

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
        """Return the file's games, also those that have problems. Refuse a file whose layout cannot be told.

        It also adds to `readings`, `copies`, `advice` and `questions`.
        """
        self._refuse_long_list(path, data)
        all_sheets = read_sheets(path, data, self.progress, self.hints.encoding)
        sheets, hidden = self._select_sheets(all_sheets)
        try:
            tables = self._find_tables(sheets, self.labels, self.progress) if sheets else []
            self._account_for(path, sheets, tables)
        finally:
            sentence = translatable("{file}: hidden, and left out: {sheets}. --sheet takes one in.")
            self._tell_of_left_out(sentence, hidden)
        drafts = _all_drafts(self._without_copies(tables))
        if tables and not tables[0].layout.is_export:
            self._try_other_rules([table.account.sheet for table in tables], drafts)
        self._read_dates(drafts)
        self.questions += open_points.about_the_games(drafts)
        return drafts

    def _try_other_rules(self, sheets: list[Sheet], drafts: list[Draft]) -> None:
        """Add a question and a line of advice, if the scores fit other built-in rules better."""
        better = better_rules(drafts, lambda rules: self._read_beginnings(sheets, rules))
        if not better:
            return
        self.questions.append(open_points.about_the_rules(drafts[0], better))
        advice = _(
            "{file}: the scores fit other rules than {given}. Try {flags}.",
            file=sheets[0].file,
            given=drafts[0].rules.summary,
            flags=either([flags_as_typed(choice.flags) for choice in better]),
        )
        self.advice.append(advice)

    def finish(self) -> None:
        """Refuse a --sheet or a --map that no file has had. Call this when every file has been read."""
        known_keys = {name_key(name) for name in self._sheet_names}
        for name in self.hints.sheets:
            if name_key(name) not in known_keys:
                names = listed(map(quoted, self._sheet_names), 20)
                way_out = _("The sheets are {sheets}.", sheets=names) if names else _("--sheet is for workbooks.")
                raise YatzyError("unknown_sheet", _("There is no sheet called “{name}”.", name=name[:40]), way_out)
        if self.readings and self.labels.unmet:
            labels = listed(quoted(label) for label in self.labels.unmet.values())
            cause = _("--map names {labels}, which no heading or row has.", labels=labels)
            raise YatzyError("unknown_layout", cause, _("Spell it as the file does, or leave it out."))

    def _refuse_long_list(self, path: Path, data: bytes) -> None:
        """Refuse a text file with too many lines, unless it has a row for each box and so may be longer."""
        if data.count(b"\n") <= _LIST_ROWS or is_workbook(data):
            return
        if not self._has_a_row_for_each_box(path, data):
            raise beyond_limit(
                _("{file} has more than 1,048,576 lines. That is the limit, as is 100,000 games.", file=path)
            )

    def _has_a_row_for_each_box(self, path: Path, data: bytes) -> bool:
        """Tell by its first lines alone whether a text file has a row for each box."""
        end = data.rfind(b"\n", 0, _LIST_START) + 1
        if data[end] == 0:  # In UTF-16, that newline has a second byte.
            end += 1
        try:
            sheets = read_sheets(path, data[:end], encoding=self.hints.encoding)
            layout = find_layout(sheets[0], self.labels)
        except YatzyError:
            return False
        return layout is not None and layout.name in ("paper", "boxes")

    def _select_sheets(self, sheets: list[Sheet]) -> tuple[list[Sheet], list[Sheet]]:
        """Return the sheets to read, and the hidden ones that are left out."""
        self._sheet_names += (sheet.name for sheet in sheets if sheet.name)
        sheets = [sheet for sheet in sheets if sheet.rows]
        asked = set(map(name_key, self.hints.sheets))
        if asked:
            return [sheet for sheet in sheets if not sheet.name or name_key(sheet.name) in asked], []
        return [sheet for sheet in sheets if not sheet.hidden], [sheet for sheet in sheets if sheet.hidden]

    def _read_beginnings(self, sheets: list[Sheet], rules: Rules) -> list[Draft]:
        """Return the games in the first rows of the first sheets, as read under these rules."""
        beginnings = [sheet._replace(rows=sheet.rows[:_TRIED_ROWS]) for sheet in sheets[:_TRIED_SHEETS]]
        labels = Labels(rules, self.hints.mapped, self.labels.players)
        return _all_drafts(self._find_tables(beginnings, labels, no_progress))

    def _find_tables(self, sheets: list[Sheet], labels: Labels, progress: Progress) -> list[Table]:
        """Read the sheets of the surest layout that has games, or all of them if they were asked for by name.

        Return a table for each that has games. Raise an error that says why, if no layout fits.
        """
        layouts = [(sheet, find_layout(sheet, labels)) for sheet in sheets]
        known = [(sheet, layout) for sheet, layout in layouts if layout]
        unknown = [sheet for sheet, layout in layouts if not layout]
        if not known or (unknown and self.hints.sheets):
            raise why_unknown(unknown, labels)
        if self.hints.sheets:
            return self._read_tables(known, progress)
        for rank in sorted({layout.rank for _sheet, layout in known}):
            of_this_rank = [(sheet, layout) for sheet, layout in known if layout.rank == rank]
            if tables := self._read_fullest_layout(of_this_rank, progress):
                return tables
        possible_lists = [sheet for sheet, layout in layouts if not layout or layout.rank > Rank.PAPER]
        if unread := [sheet for sheet in possible_lists if has_results(sheet, labels)]:
            raise why_unknown(unread, labels)
        return []

    def _read_fullest_layout(self, sheets: list[tuple[Sheet, Layout]], progress: Progress) -> list[Table]:
        """Read the sheets of each layout, and return the tables of the one that has the most results.

        Of two kinds of list, the one with fewer results is an extract of the other.
        """
        by_layout: dict[str, list[tuple[Sheet, Layout]]] = {}
        for sheet, layout in sheets:
            by_layout.setdefault(layout.name, []).append((sheet, layout))
        candidates = [self._read_tables(alike, progress) for alike in by_layout.values()]
        return max(candidates, key=_count_results)

    def _read_tables(self, sheets: list[tuple[Sheet, Layout]], progress: Progress) -> list[Table]:
        """Return a table for each sheet that has games. Raise UnclearError with all the sheets' questions at once."""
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
                job.check_game_count(len(drafts))
                tables.append(Table(layout, job.account, drafts))
                games += len(drafts)
        if questions:
            sheet, layout = sheets[0]
            reading = _("{place}: it looks like {layout}.", place=sheet.file, layout=_(LAYOUTS[layout.name]))
            raise UnclearError(list(questions.values()), reading)
        return tables

    def _account_for(self, path: Path, sheets: list[Sheet], tables: list[Table]) -> None:
        """Note and tell how the sheets of each layout were read, and tell which sheets were skipped."""
        for name in dict.fromkeys(table.layout.name for table in tables):
            alike = [table for table in tables if table.layout.name == name]
            games = sum(len(table.drafts) for table in alike)
            reading = Reading.from_accounts(name, [table.account for table in alike], games)
            self.readings.append(reading)
            self.tell("\n".join(reading.lines()))
        if sheets and not tables:
            self.tell(_("{file} holds no games.", file=path))
        elif tables and not tables[0].layout.is_export:
            used = {id(table.account.sheet) for table in tables}
            sentence = translatable(
                "{file}: skipped as empty, a summary or another layout: {sheets}. To read one, give it to --sheet."
            )
            self._tell_of_left_out(sentence, [sheet for sheet in sheets if id(sheet) not in used])

    def _tell_of_left_out(self, sentence: str, sheets: list[Sheet]) -> None:
        """Tell the sentence, which is not yet translated, with the names of the sheets, if there are any."""
        if sheets:
            names = [quoted(sheet.name or sheet.rows[0].first_text()) for sheet in sheets]
            self.tell(_(sentence, file=sheets[0].file, sheets=listed(names, 8)))

    def _without_copies(self, tables: list[Table]) -> list[Table]:
        """Return the tables without those that repeat another, and tell of these.

        Of sheets that repeat each other, the first that has a date is the original.
        """
        if self.hints.keep_copies or len(tables) < 2:
            return tables
        originals: dict[Hashable, Table] = {}
        copies = {}  # These name each copy and its original, by the copy's id.
        dated_first = sorted(tables, key=lambda table: not table.drafts[0].written_date)
        for table in dated_first:
            original = originals.setdefault(_table_fingerprint(table), table)
            if original is not table:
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
        """Date the games, with one order of day and month for them all, and warn of those that stay undated."""
        written_dates = [draft.written_date.written for draft in drafts if draft.written_date]
        order = DateOrder(written_dates, self.hints.date_order)
        for draft in drafts:
            if draft.written_date:
                date, place = draft.written_date
                is_from_the_sheets_name = place == draft.sheet.title
                if is_from_the_sheets_name and may_be_a_number(draft.sheet.name):
                    warning = _("the number in the name is taken for the day of the month.")
                    draft.warn("doubtful_day", draft.where, warning)
                try:
                    draft.date = order.read(date)
                except YatzyError as error:
                    draft.problems.append(Note(error.code, place, error.message))
            elif draft.month:
                draft.warn("month_alone", draft.where, _("there is a month but no day, so the game comes in undated."))
            elif written_dates and not draft.uid:
                draft.warn(
                    "undated",
                    draft.where,
                    _("unlike the other games, this one has no date, so it is in no season. Give it one in the file."),
                )


def _all_drafts(tables: list[Table]) -> list[Draft]:
    return [draft for table in tables for draft in table.drafts]


def _count_results(tables: list[Table]) -> int:
    """Return the number of results, with one for each player in each game."""
    return sum(len(draft.names) for draft in _all_drafts(tables))


def _table_fingerprint(table: Table) -> Hashable:
    """Return a value that a table shares only with its copies: its games, or its cells if a game has problems."""
    if not all(draft.valid for draft in table.drafts):
        return tuple(tuple(row.cells) for row in table.account.sheet.rows)
    return tuple(_game_fingerprint(draft) for draft in table.drafts)


def _game_fingerprint(draft: Draft) -> Hashable:
    """Return a value that a game shares only with its copies.

    Totals alone may well come again on another day, and boxes do not. So the date counts only if there are no boxes.
    """
    date = draft.written_date.written if draft.written_date else None
    boxes_or_date = tuple(draft.scores) or date
    return tuple(draft.names), tuple(draft.results), boxes_or_date, draft.uid
