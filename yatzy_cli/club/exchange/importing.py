"""Importing files, all or nothing, and taking an import back."""

import re
import shlex
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.files import decode, read_bytes
from yatzy_cli.base.i18n import _, plural
from yatzy_cli.base.messages import Command, Text, remedy, sentences
from yatzy_cli.club.exchange.combining import Combiner
from yatzy_cli.club.exchange.pending import Arrival, PendingImport
from yatzy_cli.club.games.lifecycle import Setup
from yatzy_cli.club.leagues.enrolment import enrol_all, league_for
from yatzy_cli.club.use_case import Club, Outcome, outcome_of, warm_up, writing
from yatzy_cli.core.game.state import GameState
from yatzy_cli.core.names import name_key, refuse_repeats
from yatzy_cli.exchange.drafts import Draft, fingerprint
from yatzy_cli.exchange.grid import MAX_MEGABYTES
from yatzy_cli.exchange.tables import Hints, TableReader
from yatzy_cli.store.archive import Archive, read_archive
from yatzy_cli.store.receipts import Receipt
from yatzy_cli.store.transaction import Transaction


class ImportReport(NamedTuple):
    number: int
    arrivals: list[Arrival]
    duplicates: int
    invalid: int
    new_players: list[str]


def _read(path: Path, reader: TableReader) -> Archive | list[Draft]:
    data = read_bytes(path, MAX_MEGABYTES)
    if re.match(rb'[\s\0\xef\xbb\xbf\xff\xfe]*(\{[\s\0]*["}]|\[[\s\0]*[\[{\]])', data):
        return read_archive(path, decode(data, path))
    return reader.read(path, data)


def import_files(
    club: Club, paths: Sequence[Path], setup: Setup, hints: Hints, *, skip_invalid: bool, dry_run: bool
) -> Outcome[ImportReport]:
    with club.open() as store:
        reader = TableReader(setup.rules_in(store), hints, store.progress)
    # The slow reading is done before the lock is taken.
    contents, refusals = [], []
    for path in paths:
        try:
            contents.append((path, _read(path, reader)))
        except YatzyError as error:
            refusals.append(error)
    if not dry_run:
        warm_up(club)
    with club.open(writing=not dry_run) as store:
        pending, roster = PendingImport(store), store.whole_roster()
        players, leagues = set(roster.players), set(roster.leagues)
        store.notices += reader.notices
        for path, content in contents:
            pending.start_file()
            if isinstance(content, Archive):
                Combiner(pending, path, content, setup.league).run()
            else:
                _take_drafts(pending, content, setup.league)
        problems: list[Text] = [
            *(error.text for error in refusals),
            *pending.problems,
            *_map_advice(list(pending.unknown_labels)),
        ]
        if refusals:
            raise YatzyError(refusals[0].code, *problems)
        if pending.invalid and not skip_invalid:
            closing = plural(
                "Nothing was imported: {count} game has problems. Mend it, or add --skip-invalid to take the rest.",
                "Nothing was imported: {count} games have problems. Mend them, or add --skip-invalid to take the rest.",
                pending.invalid,
            )
            raise YatzyError("invalid_import", *problems, closing)
        store.notices += problems
        receipt = pending.receipt
        receipt.players.extend(player for player in roster.players if player not in players)
        receipt.leagues.extend(league for league in roster.leagues if league not in leagues)
        if any(receipt[1:]):
            store.receipts.save(receipt)
        new_players = [roster.players[player].name for player in receipt.players]
        return outcome_of(
            store, ImportReport(receipt.number, pending.arrivals, pending.duplicates, pending.invalid, new_players)
        )


def _map_advice(labels: list[str]) -> list[str]:
    if not labels:
        return []
    advice = _(
        "These row labels are not fields of the rules. Give the right --rules, or say which field each is, or skip:"
    )
    return [advice, *(f"  --map {shlex.quote(label[:80] + '=FIELD')}" for label in labels)]


def _take_drafts(pending: PendingImport, drafts: list[Draft], league: str | None) -> None:
    store, fresh = pending.store, []
    for draft in store.progress(drafts, _("Checking games")):
        if not draft.valid:
            known = set(map(name_key, pending.unknown_labels))
            pending.unknown_labels |= {
                label: None
                for key, label in {name_key(label): label for label in draft.unknown_labels}.items()
                if key not in known
            }
            pending.refuse(*draft.problems)
            continue
        mark = fingerprint(GameState(draft.game()))
        if pending.same_game(mark) or draft.uid in pending.ids:
            pending.duplicates += 1
        else:
            fresh.append((draft, mark))
    # One notice names all the new players. The first spelling of a name is the one that is kept.
    names = {key: name for draft, _mark in reversed(fresh) for key, name in draft.names.items()}
    order = list(dict.fromkeys(key for draft, _mark in fresh for key in draft.names))
    players = dict(zip(order, enrol_all(store, [names[key] for key in order], announce=False), strict=True))
    for draft, mark in store.progress(fresh, _("Importing games")):
        try:
            game, name = draft.game(), league or draft.league
            refuse_repeats(seats := tuple(players[key] for key in draft.names))
            pending.add(
                game._replace(seats=seats, league=league_for(store, name, game.rules) if name else None),
                mark,
                GameState(game),
            )
            store.notices += draft.warnings
            if earlier := pending.unfinished.get((game.date, frozenset(seats))):
                notice = sentences(
                    _("{place} may be game {game}, which came in unfinished.", place=draft.where, game=earlier),
                    remedy("If so: {command}", command=Command("delete", earlier)),
                )
                store.notices.append(notice)
        except YatzyError as error:
            if league is not None and error.code != "duplicate_player":
                raise  # It would be the same for every game.
            pending.refuse(f"{draft.where}: {' '.join(error.message.splitlines())}")


def _receipt(store: Transaction, number: int | None) -> Receipt:
    for candidate in reversed(store.receipts.numbers()) if number is None else [number]:
        if (receipt := store.receipts.load(candidate)) and not receipt.taken_back:
            return receipt
    raise YatzyError("nothing_to_undo", _("There is no such import to take back."))


def take_back(club: Club, number: int | None) -> Outcome[Receipt]:
    """By default the latest. Its games are deleted and their fingerprints freed."""
    warm_up(club)
    return _take_back(club, number)


@writing
def _take_back(store: Transaction, number: int | None) -> Receipt:
    receipt = _receipt(store, number)
    for extension in receipt.extensions:
        if state := store.game(extension.game):
            game = state.game
            if len(game.entries) != extension.entries_after:
                raise _built_on(_("Game {game}", game=game.id))
            store.save_game(
                game._replace(
                    seats=game.seats[: extension.seats_before], entries=game.entries[: extension.entries_before]
                )
            )
    for before in receipt.tournaments:
        now = store.tournaments.load(before.id)
        earlier = {game for seated in before.seated for game in seated.games}.union(receipt.games)
        if now and not earlier.issuperset(game for seated in now.seated for game in seated.games):
            raise _built_on(before.name)
        store.tournaments.save(before)
    for game_id in store.progress(receipt.games, _("Deleting games")):
        if state := store.game(game_id):
            origin = state.game.origin and state.game.origin._replace(taken_back=True)
            store.save_game(state.game._replace(deleted=True, origin=origin))
    _forget_unused(store, receipt)
    store.receipts.save(receipt._replace(taken_back=True))
    return receipt


def _built_on(what: str) -> YatzyError:
    message = _("{name} has been played on since the import, and taking the import back would lose that.", name=what)
    return YatzyError(
        "import_built_on",
        message,
        remedy("Delete the games that you do not want with {command}.", command=Command("delete")),
    )


def _forget_unused(store: Transaction, receipt: Receipt) -> None:
    roster, gone = store.whole_roster(), set(receipt.games)
    games = [
        game
        for game in store.summaries.survey().games
        if game.id not in gone and not (game.origin and game.origin.taken_back)
    ]
    used = {result.player.id for game in games for result in game.results} | {
        game.league.id for game in games if game.league
    }
    used |= {entrant.player.id for tournament in store.tournaments.live() for entrant in tournament.entrants}
    for league in (roster.leagues[key] for key in receipt.leagues if key in roster.leagues and key not in used):
        roster.put(league._replace(deleted=True))
    # A merge ties two players' histories together, so both stay unless both go.
    unused = {
        key for key in receipt.players if key in roster.players and roster.kept(roster.players[key]).id not in used
    }
    staying = {roster.kept(player).id for player in roster.players.values() if player.id not in unused}
    roster.remove([key for key in unused if roster.kept(roster.players[key]).id not in staying])
