"""Importing files: all of them or nothing."""

import datetime
import re
from collections.abc import Callable, Mapping, Sequence
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.files import read_bytes
from yatzy_cli.base.i18n import _, plural
from yatzy_cli.base.messages import Text
from yatzy_cli.club.exchange import earlier_readings
from yatzy_cli.club.exchange.combining import take_source
from yatzy_cli.club.exchange.pending import Addition, ImportCache, ImportOptions, PendingImport
from yatzy_cli.club.exchange.settling import settle
from yatzy_cli.club.exchange.spreadsheets import take_drafts
from yatzy_cli.club.games.lifecycle import Setup
from yatzy_cli.club.use_case import Club, Outcome, outcome_of
from yatzy_cli.core.game.doubts import unlikely_dates
from yatzy_cli.core.game.history import history_of
from yatzy_cli.core.game.summary import Summary, as_today
from yatzy_cli.core.history import Conflict
from yatzy_cli.core.tournament.facts import Tournament
from yatzy_cli.exchange.account import Reading
from yatzy_cli.exchange.drafts import Draft, map_flag
from yatzy_cli.exchange.grid import MAX_MEGABYTES, check_games
from yatzy_cli.exchange.notes import Note, grouped
from yatzy_cli.exchange.tables import Hints, TableReader
from yatzy_cli.render.changes import Narrator
from yatzy_cli.store.records import GameReceipt, ImportedCopy, Receipt, ReceiptHead, TournamentReceipt
from yatzy_cli.store.sources import Source, read_folder, read_source
from yatzy_cli.store.transaction import Transaction

_JSON = re.compile(rb'[\s\0\xef\xbb\xbf\xff\xfe]*(\{[\s\0]*["}]|\[[\s\0]*[\[{\]])')
_FEW, _MANY = 3, 20  # lines of one kind: of warnings, and of what must be mended
FileContent = Source | list[Draft]


class ImportReport(NamedTuple):
    number: int | None  # of its receipt, if it changed anything
    arrivals: list[Summary]
    duplicates: int
    invalid: int
    new_players: list[str]
    changes: list[str]
    conflicts: list[Conflict]  # that were settled
    unsettled: list[Conflict]
    notes: list[Note]  # every warning and problem in a table, of which only some are said
    additions: list[Addition]
    readings: Sequence[Reading] = ()
    copies: int = 0  # games on sheets that repeat others


def import_files(
    club: Club, paths: Sequence[Path], options: ImportOptions, tell: Callable[[str], None]
) -> Outcome[ImportReport]:
    """`tell` hears how each table is read, also when the import is then refused."""
    with club.open() as store:
        rules = Setup(options.rules, options.league).rules_in(store)
        notices = store.notices
    hints = Hints(options.mapped, options.date_order, options.groundplay, options.sheets, options.keep_copies)
    reader = TableReader(rules, hints, club.progress, tell)
    contents, refusals = [], []
    for path in paths:
        try:
            contents.append(_read(path, reader))
        except YatzyError as error:
            refusals.append(error)
    if not refusals:
        reader.finish()
    with club.open(writing=not options.dry_run) as store:
        work = partial(_import, store, ImportCache(), paths, contents, refusals, reader.advice, options)
        report = store.without_holding_others_up(work)
        store.notices[:0] = notices
    return outcome_of(store, report._replace(copies=reader.copies, readings=reader.readings))


def _read(path: Path, reader: TableReader) -> FileContent:
    if path.is_dir():
        return read_folder(path, reader.progress)
    data = read_bytes(path, MAX_MEGABYTES)
    if not _JSON.match(data):
        return reader.read(path, data)
    check_games(path, len((source := read_source(path, data)).games))
    return source


def _import(
    store: Transaction,
    memory: ImportCache,
    paths: Sequence[Path],
    contents: Sequence[FileContent],
    refusals: Sequence[YatzyError],
    advice: Sequence[str],
    options: ImportOptions,
) -> ImportReport:
    pending = PendingImport(store, memory)
    for content in contents:
        if isinstance(content, Source):
            take_source(pending, content, options)
        else:
            take_drafts(pending, content, options.league)
    problems: list[Text] = [
        *(error.text for error in refusals),
        *pending.problems,
        *grouped(pending.faults, _FEW if options.skip_invalid or advice else _MANY),
        *_map_advice(list(pending.unknown_labels.values())),
        *advice,
    ]
    if refusals:
        raise YatzyError(refusals[0].code, *problems)
    if pending.invalid and not options.skip_invalid:
        closing = plural(
            "Nothing was imported: {count} game has problems. Mend it, or add --skip-invalid to take the rest.",
            "Nothing was imported: {count} games have problems. Mend them, or add --skip-invalid to take the rest.",
            pending.invalid,
        )
        if pending.invalid == len(pending.unsettled):
            closing = _("Nothing was imported. To take all the rest for now, add --skip-invalid.")
        raise YatzyError("invalid_import", *problems, closing)
    store.notices += [*grouped(pending.warnings, _FEW), *earlier_readings.told(store, pending.additions), *problems]
    if advice and pending.arrivals and not options.dry_run:
        store.notices.append(_("To use other rules, take this import back first."))
    tournaments = settle(pending)
    copies = () if pending.invalid else tuple(filter(None, map(store.receipts.as_a_copy, paths)))
    receipt = _receipt(pending, tournaments, copies)
    if has_changed := any([receipt.games, receipt.tournaments, receipt.head.club_changes, receipt.copies]):
        store.receipts.save(receipt)
    if pending.arrivals:
        store.move_bookmarks(latest=list(pending.arrivals)[-1])
    return _report(pending, tournaments, receipt.head.number if has_changed else None)


def _map_advice(labels: list[str]) -> list[str]:
    if not labels:
        return []
    advice = _("These labels are not fields of the rules. Give the right --rules, or say which field each is, or skip:")
    return [advice, *(f"  {map_flag(label[:80] + '=FIELD')}" for label in labels[:40])]


def _receipt(
    pending: PendingImport, tournaments: Mapping[str, Tournament], copies: tuple[ImportedCopy, ...]
) -> Receipt:
    store, games = pending.store, []
    for game_id, (summary, _content, entries, known) in pending.saved.items():
        before = pending.before.get(game_id)
        if summary.unimported:
            continue
        if before is None or before.unimported:
            games.append(GameReceipt(game_id, True, 0, entries, known=known))
            continue
        added = tuple(change for change in known if change not in history_of(before).changes)
        is_continued = game_id in pending.arrivals
        earlier = pending.gave_way.get(game_id, 0)
        games.append(
            GameReceipt(
                game_id,
                False,
                len(before.entries) if is_continued else entries,
                entries,
                added,
                known,
                earlier,
                bool(summary.table and not before.table),
            )
        )
    touched = []
    for key, tournament in tournaments.items():
        was, known = pending.tournaments[key].before, tuple(tournament.history.changes)
        added = tuple(change for change in known if not (was and change in was.history.changes))
        is_new = was is None or was.unimported
        if (is_new or added) and not tournament.unimported:
            touched.append(TournamentReceipt(key, is_new, added, known))
    changes = [change for change in store.roster.history if change.id not in pending.club_before.changes]
    known_here = {change.key.id for change in pending.club_before if change.key.kind != "same"}
    newcomers = dict.fromkeys(change.key.id for change in changes if change.key.part == "name")
    number = max(store.receipts.numbers(), default=0) + 1
    head = ReceiptHead(
        number, False, tuple(change.id for change in changes), tuple(key for key in newcomers if key not in known_here)
    )
    return Receipt((head,), tuple(games), tuple(touched), copies)


def _report(pending: PendingImport, tournaments: Mapping[str, Tournament], number: int | None) -> ImportReport:
    store, roster = pending.store, pending.store.roster
    before = pending.club_before.under(roster.history.aliases)
    known = {key.id for key in before.values if key.kind != "same"}
    changes = Narrator("club", roster).changes(
        before, roster.history, (key for key in roster.history.by_key if key.id in known)
    )
    store.notices += [
        _("New league: {name}.", name=league.name) for league in roster.live_leagues() if league.id not in known
    ]
    for key, tournament in tournaments.items():
        was = pending.tournaments[key].before
        if was and not was.unimported:
            history = tournament.history
            changes += Narrator("tournament", roster, was.name).changes(
                was.history.under(history.aliases), history, history.by_key
            )
        elif tournament.is_live:
            changes.append(_("New tournament: {name}.", name=tournament.name))
    identify = cache(roster.identify)
    arrivals = [as_today(pending.saved[game].summary, identify) for game in pending.arrivals]
    store.notices += unlikely_dates([game.date for game in arrivals], datetime.date.today())
    new_players = [player.name for player in roster.players.values() if player.id not in known]
    return ImportReport(
        number,
        arrivals,
        pending.duplicates,
        pending.invalid,
        new_players,
        [*pending.changes, *changes],
        pending.conflicts,
        pending.unsettled,
        [*pending.faults, *pending.warnings],
        pending.additions,
    )
