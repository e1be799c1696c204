"""Import files: all of them or nothing.

A file holds either tables, which are spreadsheets, or an `Offer`, which is another store or an export of one.
The plan is what the import is going to do. Its receipt records that, so that `unimport` can take it back.
A doubt is a question that `store.doubt` notes for the user, and the work goes on.
While one is open, which is to say unanswered, nothing is saved. The import is then run again with the answers.
"""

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
from yatzy_cli.club.exchange.applying import PreparedFiles, apply_plan, seasons_changed_by, snapshot_of
from yatzy_cli.club.exchange.spreadsheets import TableGames, TableNotes
from yatzy_cli.club.games.lifecycle import Setup
from yatzy_cli.club.leagues.enrolment import find_or_create_league
from yatzy_cli.club.use_case import Club, Outcome, outcome_of
from yatzy_cli.core.combining.plan import GameCopy, Plan
from yatzy_cli.core.combining.receipts import Receipt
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
from yatzy_cli.exchange.grid import MAX_MEGABYTES, check_game_limit
from yatzy_cli.exchange.notes import Note, describe_notes
from yatzy_cli.exchange.questions import Flag, Question, UnclearError, map_flag
from yatzy_cli.exchange.rule_files import RulesChoice
from yatzy_cli.exchange.tables import Hints, TableReader
from yatzy_cli.exchange.words import Labels
from yatzy_cli.store.sources import Offer, read_folder, read_source
from yatzy_cli.store.transaction import Transaction

# After any blanks and byte order mark, a JSON file opens an object or a list. UTF-16 puts zero bytes in between.
_JSON_START = re.compile(rb'[\s\0\xef\xbb\xbf\xff\xfe]*(\{[\s\0]*["}]|\[[\s\0]*[\[{\]])')
_MOST_WARNINGS = 3  # So many warnings of one kind are shown.
_MOST_PROBLEMS = 20  # So many problems of one kind are shown, if they must be mended.
_MOST_LABELS = 40  # So many unknown labels get advice.
_LONGEST_LABEL = 80  # A label is cut to so many characters in that advice.
FileContent = Offer | TableGames


class ImportOptions(NamedTuple):
    rules: RulesChoice = RulesChoice()
    league: str | None = None
    hints: Hints = Hints()
    skip_invalid: bool = False
    take_theirs: bool = False  # The other store's version wins a conflict that would otherwise be refused.
    dry_run: bool = False
    is_preview: bool = False  # Like a dry run it writes nothing, but the user is asked about its doubts.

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
        mapped = [*self.hints.mapped, flag.value]  # The only other flag is --map.
        return self._replace(hints=self.hints._replace(mapped=mapped))


class ReadFiles(NamedTuple):
    """The files as they were read. Nothing has been compared with the store yet."""

    paths: Sequence[Path]
    contents: list[FileContent]
    refusals: list[YatzyError]  # Each file that could not be read has one.
    notices: list[Text]
    readings: list[Reading]  # They tell how each table was understood.
    copies: int  # So many games are on sheets that repeat others.
    advice: list[str]  # It says that the tables seem to be under other rules.
    questions: list[Question]  # The user can answer these to have the tables read in another way.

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
    """Read the files while the store is free for others. `tell` hears how each table is read.

    A file that cannot be read raises nothing here. Its error is among the `refusals` of the result.
    """
    with club.open() as store:
        rules = Setup(options.rules, options.league).rules_in(store)
        store.open_doubts.clear()  # The import itself asks about the league again, with its other doubts.
        player_keys = {name_key(name) for name in store.roster.names()}
    labels = Labels(rules, options.hints.mapped, player_keys)
    reader = TableReader(labels, options.hints, club.progress, tell)
    offers_and_drafts = []
    refusals = []
    for path in paths:
        try:
            offers_and_drafts.append(_read_file(path, reader))
        except UsageError:
            raise
        except YatzyError as error:
            refusals.append(error)
    if not refusals:
        reader.finish()
    contents = [
        content if isinstance(content, Offer) else TableGames(content, club.progress) for content in offers_and_drafts
    ]
    questions = _questions_in(refusals) or reader.questions
    return ReadFiles(paths, contents, refusals, store.notices, reader.readings, reader.copies, reader.advice, questions)


def _questions_in(refusals: list[YatzyError]) -> list[Question]:
    """Return the questions about the files that were refused as unclear."""
    questions: list[Question] = []
    for error in refusals:
        if isinstance(error, UnclearError):
            questions += error.questions
    return questions


def import_files(club: Club, files: ReadFiles, options: ImportOptions) -> Outcome[ImportReport]:
    """Bring the files' content into the store, and report what came. A dry run or a preview only reports."""
    with club.open(writing=options.writes) as store:
        report = store.without_holding_others_up(_Import(store, files, options).run)
        store.notices[:0] = files.notices  # What was noticed while reading comes first.
    return outcome_of(store, report._replace(copies=files.copies, readings=files.readings))


def _read_file(path: Path, reader: TableReader) -> Offer | list[Draft]:
    """Return what a store's folder or a JSON file offers, or else the games that a table has."""
    if path.is_dir():
        return read_folder(path, reader.progress)
    data = read_bytes(path, MAX_MEGABYTES)
    if not _JSON_START.match(data):
        return reader.read(path, data)
    return read_source(path, data, reader.progress, partial(check_game_limit, path), reader.hints.encoding)


class _Import:
    """One import. Its `run` is called again if others have changed the store meanwhile, so slow work is kept."""

    def __init__(self, store: Transaction, files: ReadFiles, options: ImportOptions) -> None:
        self._store = store
        self._files = files
        self._options = options
        self._prepared: PreparedFiles = {}
        self._in_league: dict[Hashable, GameCopy] = {}

    def run(self) -> ImportReport:
        """Make the plan, refuse it if it has problems or open doubts, and save it unless it is only to be shown."""
        store = self._store
        plan = Plan(snapshot_of(store))
        notes = self._take_contents(plan)
        invalid = notes.invalid + len(plan.refused)
        self._refuse_or_warn(plan, notes, invalid)
        settle(plan)  # This repairs whatever disagrees within the combined store.
        self._mind_ended_seasons(plan)
        self._settle_doubts()
        effects = effects_of(plan)
        receipt = self._make_receipt(plan, is_complete=not invalid)
        if self._options.writes:
            self._save(plan, receipt, effects.arrivals)
        store.notices += plan.notices
        store.notices += [_("New league: {name}.", name=name) for name in effects.new_leagues]
        store.notices += _notices_of_unlikely_dates(effects.arrivals)
        return ImportReport(
            number=receipt.head.number if receipt else None,
            arrivals=effects.arrivals,
            duplicates=plan.duplicates,
            invalid=invalid,
            new_players=effects.new_players,
            changes=effects.changes,
            conflicts=plan.conflicts,
            unsettled=[conflict for conflict in plan.refused if conflict.code],
            notes=[*notes.faults, *notes.warnings],
            additions=notes.additions,
            joined_players=effects.joined_players,
            joined_leagues=effects.joined_leagues,
        )

    def _take_contents(self, plan: Plan) -> TableNotes:
        """Add each file's content to the plan, and return what there is to say of the tables."""
        notes = TableNotes()
        for content in self._files.contents:
            if isinstance(content, Offer):
                self._take_offer(plan, content)
            else:
                with self._enrolling(plan):
                    content.add_to(plan, self._store, self._options.league, notes)
        return notes

    def _make_receipt(self, plan: Plan, *, is_complete: bool) -> Receipt | None:
        """Return the plan's receipt, or None if it changes nothing.

        If nothing was left out, the receipt names any imported file that lies in the store's own folder.
        """
        number = max(self._store.receipts.numbers(), default=0) + 1
        if not is_complete:
            return receipt_of(plan, number)
        copies = (self._store.receipts.identify_file_in_store(path) for path in self._files.paths)
        return receipt_of(plan, number, (copy for copy in copies if copy))

    def _save(self, plan: Plan, receipt: Receipt | None, arrivals: Sequence[Summary]) -> None:
        """Save the plan and its receipt, and move the bookmarks of the current game and of the one changed last.

        `arrivals` are the games that the import brings.
        """
        store = self._store
        apply_plan(store, plan, _("Importing games"), self._prepared)
        if receipt:
            store.receipts.save(receipt)
        # Where two games have turned out to be one sheet, a bookmark follows the game that stays.
        if staying_id := plan.typed_twice.get(store.bookmarks.current):
            store.move_bookmarks(current=staying_id)
        if staying_id := plan.typed_twice.get(store.bookmarks.latest):
            store.move_bookmarks(latest=staying_id)
        if arrivals:
            store.move_bookmarks(latest=arrivals[-1].id)
            if self._files.advice:
                store.notices.append(_("To use other rules, take this import back first."))

    def _mind_ended_seasons(self, plan: Plan) -> None:
        """Ask whether an ended season may change. If the files have no tables, a notice tells of it instead."""
        for doubt in seasons_changed_by(plan):
            if self._files.has_tables:
                self._store.doubt(doubt)
            else:
                self._store.notices.append(doubt.message)

    def _settle_doubts(self) -> None:
        """Raise a `DoubtError` before the slow saving, if a doubt is open. A dry run makes notices of them."""
        if self._options.dry_run:
            self._store.tell_open_doubts()
        self._store.refuse_open_doubts()

    @contextlib.contextmanager
    def _enrolling(self, plan: Plan) -> Iterator[None]:
        """Give the store the plan's roster for a while, and then put it back in the plan with any new names."""
        self._store.replace_roster(roster_of(plan.after.club.history))
        yield
        plan.after.club = roster_of(recorded_club(self._store.roster))

    def _take_offer(self, plan: Plan, offer: Offer) -> None:
        """Add another store's content to the plan. If a league was given, the games that are new here go in it."""
        for tournament_id in offer.source.store.tournaments:
            self._store.tournaments.load(tournament_id)  # A damaged one is refused.
        for fault in offer.faults:
            plan.refuse("", fault)  # It has no code, since it is no conflict.
        first_new_id = plan.after.next_id
        take_in(plan, offer.source_for(plan), take_theirs=self._options.take_theirs)
        if league_name := self._options.league:
            with self._enrolling(plan):
                for game in list(plan.after.games.values()):
                    if game.summary.id >= first_new_id and not game.summary.deleted:
                        league = find_or_create_league(self._store, league_name, game.summary.rules)
                        plan.after.put(self._moved_to_league(game, league))

    def _moved_to_league(self, game: GameCopy, league: Ref) -> GameCopy:
        """Return the game with this league. The result is kept for a second run, in which only its id may differ."""
        key = (game.stored, game.summary.table, league)
        if key not in self._in_league:
            self._in_league[key] = game.changed(partial(edited, league=league))
        return self._in_league[key].placed(id=game.summary.id)

    def _refuse_or_warn(self, plan: Plan, notes: TableNotes, invalid: int) -> None:
        """Refuse the import if a file could not be read, or if it has invalid games that are not to be skipped.

        Otherwise the problems and warnings become notices.
        """
        problems = self._describe_problems(plan, notes)
        if self._files.refusals:
            raise YatzyError(self._files.refusals[0].code, *problems)
        if invalid and not self._options.skip_invalid:
            has_only_conflicts = not notes.invalid and all(conflict.code for conflict in plan.refused)
            if has_only_conflicts:
                closing = _("Nothing was imported. To take all the rest for now, add --skip-invalid.")
            else:
                closing = _advice_on_invalid_games(invalid)
            raise YatzyError("invalid_import", *problems, closing)
        self._store.notices += [
            *describe_notes(notes.warnings, _MOST_WARNINGS),
            *describe_additions(self._store, notes.additions),
            *problems,
        ]

    def _describe_problems(self, plan: Plan, notes: TableNotes) -> list[Text]:
        """Return the lines that say what cannot be imported, and what might help."""
        must_be_mended = not (self._options.skip_invalid or self._files.advice)
        most_of_a_kind = _MOST_PROBLEMS if must_be_mended else _MOST_WARNINGS
        return [
            *(error.text for error in self._files.refusals),
            *(conflict.text for conflict in plan.refused),
            *describe_notes(notes.faults, most_of_a_kind),
            *_advice_on_unknown_labels(list(notes.unknown_labels.values())),
            *self._files.advice,
        ]


def _advice_on_invalid_games(count: int) -> str:
    return plural(
        "Nothing was imported: {count} game has problems. Mend it, or add --skip-invalid to take the rest.",
        "Nothing was imported: {count} games have problems. Mend them, or add --skip-invalid to take the rest.",
        count,
    )


def _notices_of_unlikely_dates(games: Sequence[Summary]) -> list[str]:
    """Return one notice that lists the games' unlikely dates, or none if there are no such dates."""
    today = clock.calendar_day()
    dates = {game.date for game in games if game.date and is_unlikely_date(game.date, today)}
    if not dates:
        return []
    written_dates = listed(day(date) for date in sorted(dates))
    return [_("Dates in the future, or very long ago: {dates}.", dates=written_dates)]


def _advice_on_unknown_labels(labels: list[str]) -> list[str]:
    """Return a heading, and a line with the --map flag for each label of a table that is not a field of the rules."""
    if not labels:
        return []
    advice = _("These labels are not fields of the rules. Give the right --rules, or say which field each is, or skip:")
    flags = [map_flag(label[:_LONGEST_LABEL], "FIELD") for label in labels[:_MOST_LABELS]]
    return [advice, *(f"  {flag}" for flag in flags)]
