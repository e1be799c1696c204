"""Make the changes that come from phones. They may come twice, or be meant for a game that has moved on.

A phone gives each request an id. The entries that it makes keep a digest of that id, so a repeat is recognised.
An entry is "sent in" if it came from anyone but the organiser, who can confirm the result afterwards.
`store.doubt` notes a question for the user, and nothing is saved until the request comes again with the answer.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _, listed
from yatzy_cli.club.games.access import add_entry, entry_reader, open_game, refuse_if_changed
from yatzy_cli.club.games.lifecycle import Setup, save_and_get_state, start
from yatzy_cli.club.games.recording import find_waiting_table
from yatzy_cli.club.games.scoring import undo_latest
from yatzy_cli.club.games.table_sheets import TableSheet, record_sheet
from yatzy_cli.club.leagues.ended_seasons import doubts_about_ended_seasons
from yatzy_cli.club.leagues.enrolment import enrol_list
from yatzy_cli.club.use_case import writing
from yatzy_cli.core.game.authority import is_closed_to_its_table, organisers_results, overrules_the_organiser
from yatzy_cli.core.game.copies import AnyCopy, given_up_in
from yatzy_cli.core.game.detail_keys import edited
from yatzy_cli.core.game.entries import AnyEntry, Box, Scored
from yatzy_cli.core.game.facts import Game
from yatzy_cli.core.game.state import GameState
from yatzy_cli.core.game.undoing import latest_change
from yatzy_cli.core.history import id_from
from yatzy_cli.core.notation.entries import split_words
from yatzy_cli.core.notation.prompt import read_instruction
from yatzy_cli.core.notation.seen import SeenCard, refuse_if_scored_elsewhere, refuse_unless_it_fits
from yatzy_cli.core.notation.turns import EntryMaker
from yatzy_cli.exchange.rule_files import BUILT_IN, RulesChoice
from yatzy_cli.store.keys import Keys
from yatzy_cli.store.records import Done
from yatzy_cli.store.requests import find_done_request, note_as_done
from yatzy_cli.store.transaction import Transaction

_DIGEST_LENGTH = 20


class Sender(NamedTuple):
    is_organiser: bool
    request: str  # This is the request's id, which is the same when it is sent again.
    version: int | None = None  # The game had this version on the sender's screen.


class Sent(NamedTuple):
    """The game after a phone's request, and as it was before."""

    state: GameState
    before: GameState | None = None  # It is None if the request had been carried out already.


def _digest(request: str) -> str:
    """Return the short form of a request's id that entries keep."""
    return id_from(request)[:_DIGEST_LENGTH]


def _taken_back_id(digest: str) -> str:
    """Return the id under which the store notes that a request was taken back before it came."""
    return id_from("taken back", digest)


def _carry_out_once(
    store: Transaction,
    game_id: int,
    sender: Sender,
    change: Callable[[GameState], GameState],
    *,
    replacing: bool = False,
) -> Sent:
    """Apply `change` to the game and save it, unless the request has come before or has been taken back.

    Refuse if the game has moved on, or if only the organiser may do this. `replacing` means that a result is replaced.
    The new entries are marked with the request's digest, and with whether they were sent in.
    """
    state = open_game(store, game_id)
    digest = _digest(sender.request)
    if _has_come_before(state.game, digest) or find_done_request(store.files, _taken_back_id(digest)):
        return Sent(_as_shown_to_sender(store, state, sender))
    if not sender.is_organiser:
        _refuse_if_closed(store, state, replacing=replacing)
    refuse_if_changed(state, sender.version)

    game = change(state).game
    old_count = len(state.game.entries)
    old_entries = game.entries[:old_count]
    new_entries = [
        entry._replace(request=digest, sent_in=not sender.is_organiser) for entry in game.entries[old_count:]
    ]
    after = save_and_get_state(store, game._replace(entries=(*old_entries, *new_entries)))

    doubts = doubts_about_ended_seasons(store)
    if not sender.is_organiser and (doubts or overrules_the_organiser(state, after)):
        raise YatzyError("organiser_only", _("Only the organiser can change that. Go to the desk."))
    for doubt in doubts:
        store.doubt(doubt)
    return Sent(_as_shown_to_sender(store, after, sender), before=state)


def _has_come_before(game: Game, digest: str) -> bool:
    """Tell whether the request has made an entry in the game, or in a copy of it that was given up in an import."""
    copies: list[AnyCopy] = [game, *given_up_in(game.history)]
    return any(_has_entry_from(copy, digest) for copy in copies)


def _has_entry_from(game: AnyCopy, digest: str) -> bool:
    return any(entry.request == digest for entry in game.entries)


def _as_shown_to_sender(store: Transaction, state: GameState, sender: Sender) -> GameState:
    """Return the game, without its note for anyone but the organiser."""
    if sender.is_organiser:
        return state
    return store.state_of(state.game._replace(note=None))


def _refuse_if_closed(store: Transaction, state: GameState, *, replacing: bool) -> None:
    """Refuse a player's change to a result that is in, or to a game of a tournament that has ended."""
    if replacing or is_closed_to_its_table(state):
        raise YatzyError("organiser_only", _("Only the organiser can change a result that is in. Go to the desk."))
    if state.game.table is None:
        return
    tournament = store.tournaments.load(state.game.table.tournament.id)
    if tournament and tournament.ended:
        raise YatzyError("organiser_only", _("{name} has ended. Go to the desk.", name=tournament.name))


def _make_and_add_entry(
    store: Transaction, state: GameState, make_entry: Callable[[EntryMaker], AnyEntry]
) -> GameState:
    maker = EntryMaker(entry_reader(store, state), state.game.id)
    entry = make_entry(maker)
    store.notices += maker.notices
    return add_entry(store, state, entry)


@writing
def send_entry(store: Transaction, game_id: int, sender: Sender, text: str) -> Sent:
    """Make the entry that a phone has sent. The text is what `score` takes, or "undo"."""

    def change(state: GameState) -> GameState:
        words = split_words([text])
        if words and read_instruction(words, state).command == "undo":
            return undo_latest(store, state)
        return _make_and_add_entry(store, state, lambda maker: maker.score(words, column=None))

    return _carry_out_once(store, game_id, sender, change)


@writing
def take_back(store: Transaction, game_id: int, sender: Sender, request: str) -> Sent:
    """Undo what an earlier request did, or refuse if that is not the latest change.

    If that request has not come yet, it is noted, so that it does nothing when it comes.
    """
    digest = _digest(request)

    def change(state: GameState) -> GameState:
        entries = state.game.entries
        is_latest = any(entries[position].request == digest for position in latest_change(state.game))
        if not is_latest:
            raise YatzyError("game_changed", _("The game has gone on since then. Tap the box to change it."))
        return undo_latest(store, state)

    state = open_game(store, game_id)
    if not _has_entry_from(state.game, digest):
        note_as_done(store.files, _taken_back_id(digest), Done(game_id))
        return Sent(_as_shown_to_sender(store, state, sender))
    return _carry_out_once(store, game_id, sender, change)


@writing
def send_box(store: Transaction, game_id: int, sender: Sender, box: Box, value: str, seen: SeenCard | None) -> Sent:
    """Write a value in the box that was tapped.

    `seen` is the card as the phone showed it. Refuse if the seat or the box has changed since, or if another screen
    seems to have scored the turn.
    """

    def change(state: GameState) -> GameState:
        def make_entry(maker: EntryMaker) -> AnyEntry:
            entry = maker.write(box, value)
            if seen and isinstance(entry, Scored) and not store.answers.as_typed:
                own_requests = {_digest(request) for request in seen.own}
                refuse_if_scored_elsewhere(state, entry, seen, own_requests)
            return entry

        if seen:
            refuse_unless_it_fits(state, box, seen)
        return _make_and_add_entry(store, state, make_entry)

    return _carry_out_once(store, game_id, sender, change)


@writing
def send_result(store: Transaction, game_id: int, sender: Sender, scores: Sequence[str], replace: bool = False) -> Sent:
    """Record a table's sheet, which has a score for each seat. Only the organiser may `replace` a result."""
    before = open_game(store, game_id)
    # Whoever has the game on the screen knows of the boxes that were scored before the table went over to paper.
    is_on_the_screen = sender.version is not None
    goes_over_to_paper = is_on_the_screen and not (before.finished or before.has_totals_from_paper)
    sheet = TableSheet(scores, replace=replace or goes_over_to_paper, version=sender.version)
    replacing = replace or bool(organisers_results(before))

    def change(state: GameState) -> GameState:
        return record_sheet(store, state, sheet)

    return _carry_out_once(store, game_id, sender, change, replacing=replacing)


@writing
def confirm_game(store: Transaction, game_id: int, version: int) -> GameState:
    """Confirm the result that a table has sent in, if the game still has the version that the organiser saw."""
    state = open_game(store, game_id)
    is_confirmed = state.finished and state.game.last_sent_in and not state.unconfirmed
    if is_confirmed:  # The request has come twice.
        return state
    refuse_if_changed(state, version)
    if not state.unconfirmed:
        table = state.game.table.number if state.game.table else "–"
        message = _("Table {table} has no result that waits to be confirmed.", table=table)
        raise YatzyError("nothing_to_confirm", message)
    return save_and_get_state(store, edited(state.game, confirmed=state.game.last_sent_in))


def built_in_rules_choice(name: str | None) -> RulesChoice:
    """Return the choice of these built-in rules. Refuse any other name, which would mean a file on this computer."""
    if name is not None and name not in BUILT_IN:
        raise YatzyError("unknown_rules", _("The built-in sets are {names}.", names=listed(BUILT_IN)))
    return RulesChoice(name)


@writing
def start_game(store: Transaction, request: str, names: Sequence[str], setup: Setup, *, on_paper: bool) -> GameState:
    """Start a game. For a sheet that is about to be typed in, return the table that waits for it, if there is one.

    The game's uid is made from the request, so a request that comes twice gets the same game, even if it is deleted.
    """
    request_key = Keys(store.root).key_for(f"start {request}")
    uid = id_from(request_key, list(names))
    games = store.without_holding_others_up(store.summaries.survey).games
    for game in games:
        if game.uid == uid and (state := store.game(game.id)):
            return state
    rules = setup.rules_in(store)
    if on_paper:
        players = set(enrol_list(store, names))
        if table := find_waiting_table(store, games, players, setup, rules):
            return open_game(store, table.id)
    started = start(store, names, setup, rules)
    return save_and_get_state(store, started.game._replace(uid=uid))
