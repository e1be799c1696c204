"""Importing files: all of them or nothing."""

import contextlib
import re
from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from yatzy_cli.base import clock
from yatzy_cli.base.errors import UsageError, YatzyError
from yatzy_cli.base.files import read_bytes
from yatzy_cli.base.i18n import _, day, listed, plural
from yatzy_cli.base.messages import Text
from yatzy_cli.club.exchange.additions import Addition, describe_additions
from yatzy_cli.club.exchange.applying import PreparedFiles, apply, seasons_changed_by, snapshot_of
from yatzy_cli.club.exchange.spreadsheets import TableGames, TableNotes
from yatzy_cli.club.games.lifecycle import Setup
from yatzy_cli.club.leagues.enrolment import league_for
from yatzy_cli.club.use_case import Club, Outcome, outcome_of
from yatzy_cli.core.combining.plan import GameCopy, Plan
from yatzy_cli.core.combining.settling import settle
from yatzy_cli.core.combining.summing_up import effects_of, receipt_of
from yatzy_cli.core.combining.taking_in import take_in
from yatzy_cli.core.game.detail_keys import edited
from yatzy_cli.core.game.slips import is_unlikely_date
from yatzy_cli.core.game.summary import Summary
from yatzy_cli.core.history import Conflict
from yatzy_cli.core.league.club_keys import recorded_club, roster_of
from yatzy_cli.core.names import Ref, name_key
from yatzy_cli.exchange.account import Reading
from yatzy_cli.exchange.drafts import Draft
from yatzy_cli.exchange.grid import MAX_MEGABYTES, check_games
from yatzy_cli.exchange.notes import Note, grouped
from yatzy_cli.exchange.questions import Flag, Question, UnclearError, map_flag
from yatzy_cli.exchange.rule_files import RulesChoice
from yatzy_cli.exchange.tables import Hints, TableReader
from yatzy_cli.exchange.words import Labels
from yatzy_cli.store.sources import Offer, read_folder, read_source
from yatzy_cli.store.transaction import Transaction

_JSON = re.compile(rb'[\s\0\xef\xbb\xbf\xff\xfe]*(\{[\s\0]*["}]|\[[\s\0]*[\[{\]])')
_FEW = 3  # So many warnings of one kind are shown.
_MANY = 20  # So many problems of one kind are shown, if they must be mended.
FileContent = Offer | TableGames


class ImportOptions(NamedTuple):
    rules: RulesChoice = RulesChoice()
    league: str | None = None
    hints: Hints = Hints()
    skip_invalid: bool = False
    take_theirs: bool = False  # It decides where no choice is safe.
    dry_run: bool = False
    is_preview: bool = False  # Like a dry run it writes nothing, but it raises its doubts.

    @property
    def writes(self) -> bool:
        return not (self.dry_run or self.is_preview)

    def with_flag(self, flag: Flag) -> "ImportOptions":
        """Return the options as they would be if this answer to a question had been typed."""
        match flag.name:
            case "--rules":
                return self._replace(rules=RulesChoice(flag.value))
            case "--columns":
                return self._replace(rules=self.rules._replace(columns=int(flag.value)))
            case "--date-order":
                return self._replace(hints=self.hints._replace(date_order=flag.value))
            case "--groundplay":
                return self._replace(hints=self.hints._replace(groundplay=flag.value))
        return self._replace(hints=self.hints._replace(mapped=[*self.hints.mapped, flag.value]))


class ReadFiles(NamedTuple):
    """The files as they were read. Nothing has been compared with the store yet."""

    paths: Sequence[Path]
    contents: list[FileContent]
    refusals: list[YatzyError]
    notices: list[Text]
    readings: list[Reading]
    copies: int
    advice: list[str]
    questions: list[Question]

    @property
    def has_tables(self) -> bool:
        return any(isinstance(content, TableGames) for content in self.contents)


class ImportReport(NamedTuple):
    number: int | None  # This is its receipt's number, if it changed anything.
    arrivals: list[Summary]
    duplicates: int
    invalid: int
    new_players: list[str]
    changes: list[str]
    conflicts: list[Conflict]  # These are settled.
    unsettled: list[Conflict]
    notes: list[Note]  # These are every warning and problem in a table, of which only some are said.
    additions: list[Addition]
    joined_players: list[str]
    joined_leagues: list[str]
    readings: Sequence[Reading] = ()
    copies: int = 0  # These are games on sheets that repeat others.


def read_files(club: Club, paths: Sequence[Path], options: ImportOptions, tell: Callable[[str], None]) -> ReadFiles:
    """Read the files while the store is free for others. `tell` hears how each table is read."""
    with club.open() as store:
        rules = Setup(options.rules, options.league).rules_in(store)
        store.open_doubts.clear()  # The import raises a doubt about the league again, together with the others.
        names = set(map(name_key, store.roster.names()))
    reader = TableReader(Labels(rules, options.hints.mapped, names), options.hints, club.progress, tell)
    read = []
    refusals = []
    for path in paths:
        try:
            read.append(_read(path, reader))
        except UsageError:
            raise
        except YatzyError as error:
            refusals.append(error)
    if not refusals:
        reader.finish()
    contents = [content if isinstance(content, Offer) else TableGames(content, club.progress) for content in read]
    unclear = [question for error in refusals if isinstance(error, UnclearError) for question in error.questions]
    questions = unclear or reader.questions
    return ReadFiles(paths, contents, refusals, store.notices, reader.readings, reader.copies, reader.advice, questions)


def import_files(club: Club, files: ReadFiles, options: ImportOptions) -> Outcome[ImportReport]:
    with club.open(writing=options.writes) as store:
        report = store.without_holding_others_up(_Import(store, files, options).run)
        store.notices[:0] = files.notices
    return outcome_of(store, report._replace(copies=files.copies, readings=files.readings))


def _read(path: Path, reader: TableReader) -> Offer | list[Draft]:
    if path.is_dir():
        return read_folder(path, reader.progress)
    data = read_bytes(path, MAX_MEGABYTES)
    if not _JSON.match(data):
        return reader.read(path, data)
    return read_source(path, data, reader.progress, partial(check_games, path), reader.hints.encoding)


class _Import:
    """`run` may be called again, if others have changed the store meanwhile."""

    def __init__(self, store: Transaction, files: ReadFiles, options: ImportOptions) -> None:
        self._store = store
        self._files = files
        self._options = options
        self._prepared: PreparedFiles = {}
        self._in_league: dict[Hashable, GameCopy] = {}

    def run(self) -> ImportReport:
        store = self._store
        plan = Plan(snapshot_of(self._store))
        notes = TableNotes()
        for content in self._files.contents:
            if isinstance(content, Offer):
                self._take_offer(plan, content)
            else:
                with self._enrolling(plan):
                    content.add_to(plan, store, self._options.league, notes)
        invalid = notes.invalid + len(plan.refused)
        self._refuse_or_warn(plan, notes, invalid)
        settle(plan)
        self._mind_ended_seasons(plan)
        self._settle_doubts()
        effects = effects_of(plan)
        copies = () if invalid else filter(None, map(store.receipts.as_a_copy, self._files.paths))
        receipt = receipt_of(plan, max(store.receipts.numbers(), default=0) + 1, copies)
        if self._options.writes:
            apply(store, plan, _("Importing games"), self._prepared)
            if receipt:
                store.receipts.save(receipt)
            for bookmark in ("current", "latest"):
                if kept := plan.typed_twice.get(getattr(store.bookmarks, bookmark)):
                    store.move_bookmarks(**{bookmark: kept})
            if effects.arrivals:
                store.move_bookmarks(latest=effects.arrivals[-1].id)
                store.notices += [_("To use other rules, take this import back first.")] if self._files.advice else []
        store.notices += [*plan.notices, *(_("New league: {name}.", name=name) for name in effects.new_leagues)]
        store.notices += _unlikely_dates(effects.arrivals)
        return ImportReport(
            receipt and receipt.head.number,
            effects.arrivals,
            plan.duplicates,
            invalid,
            effects.new_players,
            effects.changes,
            plan.conflicts,
            [conflict for conflict in plan.refused if conflict.code],
            [*notes.faults, *notes.warnings],
            notes.additions,
            effects.joined_players,
            effects.joined_leagues,
        )

    def _mind_ended_seasons(self, plan: Plan) -> None:
        """Raise a doubt for a table. What another store has done is only told."""
        for doubt in seasons_changed_by(plan):
            if self._files.has_tables:
                self._store.doubt(doubt)
            else:
                self._store.notices.append(doubt.message)

    def _settle_doubts(self) -> None:
        """Refuse before the slow saving. A dry run saves nothing, and only lists what the import would ask."""
        if self._options.dry_run:
            self._store.tell_open_doubts()
        self._store.refuse_open_doubts()

    @contextlib.contextmanager
    def _enrolling(self, plan: Plan) -> Iterator[None]:
        """Players and leagues that are made in the store's roster meanwhile become part of the plan."""
        self._store.replace_roster(roster_of(plan.after.club.history))
        yield
        plan.after.club = roster_of(recorded_club(self._store.roster))

    def _take_offer(self, plan: Plan, offer: Offer) -> None:
        for key in offer.source.store.tournaments:
            self._store.tournaments.load(key)  # A damaged one is refused.
        for fault in offer.faults:
            plan.refuse("", fault)
        first_new = plan.after.next_id
        take_in(plan, offer.source_for(plan), take_theirs=self._options.take_theirs)
        if name := self._options.league:
            with self._enrolling(plan):
                for game in list(plan.after.games.values()):
                    if game.summary.id >= first_new and not game.summary.deleted:
                        plan.after.put(self._moved(game, league_for(self._store, name, game.summary.rules)))

    def _moved(self, game: GameCopy, league: Ref) -> GameCopy:
        key = game.stored, game.summary.table, league
        if key not in self._in_league:
            self._in_league[key] = game.changed(partial(edited, league=league))
        return self._in_league[key].placed(id=game.summary.id)

    def _refuse_or_warn(self, plan: Plan, notes: TableNotes, invalid: int) -> None:
        skips = self._options.skip_invalid
        problems: list[Text] = [
            *(error.text for error in self._files.refusals),
            *(conflict.text for conflict in plan.refused),
            *grouped(notes.faults, _FEW if skips or self._files.advice else _MANY),
            *_map_advice(list(notes.unknown_labels.values())),
            *self._files.advice,
        ]
        if self._files.refusals:
            raise YatzyError(self._files.refusals[0].code, *problems)
        if invalid and not skips:
            closing = plural(
                "Nothing was imported: {count} game has problems. Mend it, or add --skip-invalid to take the rest.",
                "Nothing was imported: {count} games have problems. Mend them, or add --skip-invalid to take the rest.",
                invalid,
            )
            if not notes.invalid and all(conflict.code for conflict in plan.refused):
                closing = _("Nothing was imported. To take all the rest for now, add --skip-invalid.")
            raise YatzyError("invalid_import", *problems, closing)
        self._store.notices += [
            *grouped(notes.warnings, _FEW),
            *describe_additions(self._store, notes.additions),
            *problems,
        ]


def _unlikely_dates(games: Sequence[Summary]) -> list[str]:
    today = clock.calendar_day()
    dates = sorted({game.date for game in games if game.date and is_unlikely_date(game.date, today)})
    return [_("Dates in the future, or very long ago: {dates}.", dates=listed(map(day, dates)))] if dates else []


def _map_advice(labels: list[str]) -> list[str]:
    if not labels:
        return []
    advice = _("These labels are not fields of the rules. Give the right --rules, or say which field each is, or skip:")
    return [advice, *(f"  {map_flag(label[:80], 'FIELD')}" for label in labels[:40])]
