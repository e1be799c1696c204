"""Changes that come from phones. They may come twice, or be meant for a game that has moved on."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _, listed
from yatzy_cli.club.games.access import add_entry, open_game, reader_for, refuse_if_changed
from yatzy_cli.club.games.lifecycle import Setup, saved_game, start
from yatzy_cli.club.games.recording import table_meant
from yatzy_cli.club.games.scoring import undo_latest
from yatzy_cli.club.games.table_sheets import TableSheet, record_sheet
from yatzy_cli.club.leagues.closing import doubts_about_ended_seasons
from yatzy_cli.club.leagues.enrolment import enrol_list
from yatzy_cli.club.use_case import writing
from yatzy_cli.core.game.authority import is_closed_to_its_table, organisers_results, overrules_the_organiser
from yatzy_cli.core.game.copies import AnyCopy, given_up_in
from yatzy_cli.core.game.detail_keys import edited
from yatzy_cli.core.game.entries import AnyEntry, Box, Scored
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
from yatzy_cli.store.requests import carried_out, note_as_done
from yatzy_cli.store.transaction import Transaction


class Sender(NamedTuple):
    is_organiser: bool
    request: str
    version: int | None = None


class Sent(NamedTuple):
    state: GameState
    before: GameState | None = None  # It is None if the request had been carried out already.


def _digest(request: str) -> str:
    return id_from(request)[:20]


def _change(
    store: Transaction, game_id: int, sender: Sender, work: Callable[[GameState], GameState], *, replacing: bool = False
) -> Sent:
    state = open_game(store, game_id)
    request = _digest(sender.request)
    copies: list[AnyCopy] = [state.game, *given_up_in(state.game.history)]
    has_come_before = any(entry.request == request for copy in copies for entry in copy.entries)
    if has_come_before or carried_out(store.files, id_from("taken back", request)):
        return Sent(_for_sender(store, state, sender))
    if not sender.is_organiser:
        _refuse_if_closed(store, state, replacing=replacing)
    refuse_if_changed(state, sender.version)
    game = work(state).game
    known = len(state.game.entries)
    new = (entry._replace(request=request, sent_in=not sender.is_organiser) for entry in game.entries[known:])
    after = saved_game(store, game._replace(entries=(*game.entries[:known], *new)))
    doubts = doubts_about_ended_seasons(store)
    if not sender.is_organiser and (doubts or overrules_the_organiser(state, after)):
        raise YatzyError("organiser_only", _("Only the organiser can change that. Go to the desk."))
    for doubt in doubts:
        store.doubt(doubt)
    return Sent(_for_sender(store, after, sender), state)


def _for_sender(store: Transaction, state: GameState, sender: Sender) -> GameState:
    return state if sender.is_organiser else store.state_of(state.game._replace(note=None))


def _refuse_if_closed(store: Transaction, state: GameState, *, replacing: bool) -> None:
    if replacing or is_closed_to_its_table(state):
        raise YatzyError("organiser_only", _("Only the organiser can change a result that is in. Go to the desk."))
    tournament = store.tournaments.load(state.game.table.tournament.id) if state.game.table else None
    if tournament and tournament.ended:
        raise YatzyError("organiser_only", _("{name} has ended. Go to the desk.", name=tournament.name))


def _add(store: Transaction, state: GameState, entry_of: Callable[[EntryMaker], AnyEntry]) -> GameState:
    maker = EntryMaker(reader_for(store, state), state.game.id)
    entry = entry_of(maker)
    store.notices += maker.notices
    return add_entry(store, state, entry)


@writing
def send_entry(store: Transaction, game_id: int, sender: Sender, text: str) -> Sent:
    """Make the entry that a phone has sent. The text is what `score` takes, or "undo"."""

    def work(state: GameState) -> GameState:
        words = split_words([text])
        if words and read_instruction(words, state).command == "undo":
            return undo_latest(store, state)
        return _add(store, state, lambda maker: maker.score(words, None))

    return _change(store, game_id, sender, work)


@writing
def take_back(store: Transaction, game_id: int, sender: Sender, request: str) -> Sent:
    """Undo what that request did, if it is still the latest change. One that has not come is barred."""
    digest = _digest(request)

    def work(state: GameState) -> GameState:
        entries = state.game.entries
        if not any(entries[position].request == digest for position in latest_change(state.game)):
            raise YatzyError("game_changed", _("The game has gone on since then. Tap the box to change it."))
        return undo_latest(store, state)

    state = open_game(store, game_id)
    if not any(entry.request == digest for entry in state.game.entries):
        note_as_done(store.files, id_from("taken back", digest), Done(game_id))
        return Sent(_for_sender(store, state, sender))
    return _change(store, game_id, sender, work)


@writing
def send_box(store: Transaction, game_id: int, sender: Sender, box: Box, value: str, seen: SeenCard | None) -> Sent:
    def work(state: GameState) -> GameState:
        def entry_of(maker: EntryMaker) -> AnyEntry:
            entry = maker.write(box, value)
            if seen and isinstance(entry, Scored) and not store.answers.as_typed:
                refuse_if_scored_elsewhere(state, entry, seen, set(map(_digest, seen.own)))
            return entry

        if seen:
            refuse_unless_it_fits(state, box, seen)
        return _add(store, state, entry_of)

    return _change(store, game_id, sender, work)


@writing
def send_result(store: Transaction, game_id: int, sender: Sender, scores: Sequence[str], replace: bool = False) -> Sent:
    seen = open_game(store, game_id)
    # Whoever has the game on the screen knows of the boxes that were scored before the table went over to paper.
    goes_over_to_paper = sender.version is not None and not (seen.finished or seen.has_totals_from_paper)
    sheet = TableSheet(scores, replace or goes_over_to_paper, sender.version)
    replacing = replace or bool(organisers_results(seen))
    return _change(store, game_id, sender, lambda state: record_sheet(store, state, sheet), replacing=replacing)


@writing
def confirm_game(store: Transaction, game_id: int, version: int) -> GameState:
    state = open_game(store, game_id)
    if state.finished and state.game.last_sent_in and not state.unconfirmed:  # The request has come twice.
        return state
    refuse_if_changed(state, version)
    if not state.unconfirmed:
        raise YatzyError(
            "nothing_to_confirm",
            _(
                "Table {table} has no result that waits to be confirmed.",
                table=state.game.table.number if state.game.table else "–",
            ),
        )
    return saved_game(store, edited(state.game, confirmed=state.game.last_sent_in))


def built_in(name: str | None) -> RulesChoice:
    """Return the choice of these built-in rules. Any other name would be taken for a file on this computer."""
    if name is not None and name not in BUILT_IN:
        raise YatzyError("unknown_rules", _("The built-in sets are {names}.", names=listed(BUILT_IN)))
    return RulesChoice(name)


@writing
def start_game(store: Transaction, request: str, names: Sequence[str], setup: Setup, *, on_paper: bool) -> GameState:
    """Start a game. For a sheet that is about to be typed in, return the table that waits for it, if there is one."""
    uid = id_from(Keys(store.root).key_for(f"start {request}"), list(names))
    games = store.without_holding_others_up(store.summaries.survey).games
    for game in games:
        if game.uid == uid and (state := store.game(game.id)):  # It has come twice. The game may be deleted by now.
            return state
    rules = setup.rules_in(store)
    if on_paper and (table := table_meant(store, games, set(enrol_list(store, names)), setup, rules)):
        return open_game(store, table.id)
    return saved_game(store, start(store, names, setup, rules).game._replace(uid=uid))
