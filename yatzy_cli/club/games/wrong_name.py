"""Mending a name on a card. It is either misspelt, or the wrong player was picked, and only the user knows which."""

from yatzy_cli.base.doubts import AS_TYPED, Answer, Doubt
from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _, plural
from yatzy_cli.club.games.access import open_game, reader_for
from yatzy_cli.club.games.lifecycle import refuse_in_tournament
from yatzy_cli.club.games.seats import hand_card_over
from yatzy_cli.club.leagues.closing import minding_ended_seasons
from yatzy_cli.club.leagues.enrolment import enrol_together
from yatzy_cli.club.leagues.members import give_new_name, make_one_player
from yatzy_cli.club.use_case import writing
from yatzy_cli.core.names import Ref, clean_name, name_key, without_final_comma
from yatzy_cli.store.transaction import Transaction

_THIS_GAME = "this game"


@writing
@minding_ended_seasons
def mend_name(store: Transaction, game_id: int, wrong_name: str, typed: str) -> None:
    """Ask how far the right name is to go, and then put it on this card alone, or rename or merge the player."""
    games = store.summaries.survey(let_go=True).games
    state = open_game(store, game_id)
    refuse_in_tournament(state, "swap")
    wrong = reader_for(store, state).player(wrong_name)
    name = clean_name(without_final_comma(typed))
    other = _other_player_called(store, name, wrong.ref)
    if other and any(player.ref == other for player in state.players):
        raise YatzyError("duplicate_player", _("{name} is already in game {game}.", name=other.name, game=game_id))
    tables = [{result.player for result in game.results} for game in games if not game.deleted]
    own_tables = [table for table in tables if wrong.ref in table]
    if other and any(other in table for table in own_tables):
        store.doubt(_about_two_people(wrong.ref, other))
        answer = _THIS_GAME
    else:
        answer = store.doubt(_about_how_far(wrong.ref, name, other, len(own_tables)))
    if store.open_doubts:
        return
    if answer != AS_TYPED:
        (right,) = enrol_together(store, [name], [player.name for player in state.players])
        hand_card_over(store, state, wrong, right)
    elif other:
        make_one_player(store, wrong.name, other.name)
    else:
        give_new_name(store, wrong.name, name)


def _other_player_called(store: Transaction, name: str, wrong: Ref) -> Ref | None:
    roster = store.whole_roster()
    namesake = roster.meant_by(name)
    other = roster.kept(namesake).ref if namesake else None
    return None if other == wrong else other


def _only_here(name: str) -> str:
    return _("Only this game: it was {name} who played", name=name)


def _about_two_people(wrong: Ref, right: Ref) -> Doubt:
    message = _(
        "{right} gets the card of {wrong} in this game. No other game changes.", right=right.name, wrong=wrong.name
    )
    return Doubt("large_change", f"card {wrong.id} {right.id}", message, _only_here(right.name))


def _about_how_far(wrong: Ref, name: str, other: Ref | None, games: int) -> Doubt:
    right = other.name if other else name
    message = plural(
        "{wrong} has {count} game. Change the name to {right} in which?",
        "{wrong} has {count} games. Change the name to {right} in which?",
        games,
        wrong=wrong.name,
        right=right,
    )
    if other:
        everywhere = _("Everywhere: {wrong} and {right} are one person", wrong=wrong.name, right=right)
    else:
        everywhere = _("Everywhere: {wrong} is called {right}", wrong=wrong.name, right=right)
    is_respelt = name_key(right) == name_key(wrong.name)
    alternatives = [] if is_respelt else [Answer(_THIS_GAME, _only_here(right))]
    subject = f"name {wrong.id} {other.id if other else name} {games}"
    return Doubt("large_change", subject, message, everywhere, alternatives)
