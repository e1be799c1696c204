"""Mend a name on a card. It is either misspelt, or the wrong player was picked, and only the user knows which.

`store.doubt` notes a question for the user, and returns the answer's value at once: `AS_TYPED` if there is none yet.
The question is then in `store.open_doubts`, nothing is saved, and the use case is run again with the answer.
The answer `AS_TYPED` is the one whose label is the doubt's fourth argument.
"""

from yatzy_cli.base.doubts import AS_TYPED, Answer, Doubt
from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _, plural
from yatzy_cli.club.games.access import entry_reader, open_game
from yatzy_cli.club.games.lifecycle import refuse_in_tournament
from yatzy_cli.club.games.seats import hand_card_over
from yatzy_cli.club.leagues.ended_seasons import minding_ended_seasons
from yatzy_cli.club.leagues.enrolment import enrol_together
from yatzy_cli.club.leagues.forgetting import forget_those_who_are_gone
from yatzy_cli.club.leagues.members import give_new_name, make_one_player
from yatzy_cli.club.use_case import writing
from yatzy_cli.core.game.summary import Summary
from yatzy_cli.core.names import Ref, clean_name, name_key, without_final_comma
from yatzy_cli.store.transaction import Transaction

_THIS_GAME = "this game"  # This is the value of the answer that changes this card alone.


@writing
@minding_ended_seasons
def mend_name(store: Transaction, game_id: int, wrong_name: str, typed: str) -> None:
    """Replace a wrong name with the typed one, after asking whether that is for this game or for all.

    For this game, the card goes to the right player. For all, the player is renamed, or merged into one who has the
    name. Until the user has answered, nothing is changed.
    """
    games = store.summaries.survey(let_go=True).games
    state = open_game(store, game_id)
    refuse_in_tournament(state, "swap")
    wrong = entry_reader(store, state).player(wrong_name)
    name = clean_name(without_final_comma(typed))
    other = _other_player_called(store, name, wrong.ref)
    if other and any(player.ref == other for player in state.players):
        raise YatzyError("duplicate_player", _("{name} is already in game {game}.", name=other.name, game=game_id))

    games_of_wrong = [game for game in games if not game.deleted and _has_player(game, wrong.ref)]
    if other and any(_has_player(game, other) for game in games_of_wrong):
        # The two have played each other, so they cannot be one person.
        store.doubt(_handover_question(wrong.ref, other))
        is_for_this_game = True
    else:
        answer = store.doubt(_how_far_question(wrong.ref, name, other, len(games_of_wrong)))
        is_for_this_game = answer != AS_TYPED
    if store.open_doubts:
        return

    if is_for_this_game:
        (right,) = enrol_together(store, [name], company=[player.name for player in state.players])
        handed_over = hand_card_over(store, state, wrong, right)
        forget_those_who_are_gone(store, state, handed_over)
    elif other:
        make_one_player(store, wrong.name, other.name)
    else:
        give_new_name(store, wrong.name, name)


def _has_player(game: Summary, player: Ref) -> bool:
    return any(result.player == player for result in game.results)


def _other_player_called(store: Transaction, name: str, wrong: Ref) -> Ref | None:
    """Return the player whom the name means, or None if it means nobody, or the very player who is on the card."""
    roster = store.whole_roster()
    namesake = roster.meant_by(name)
    other = roster.kept(namesake).ref if namesake else None
    return None if other == wrong else other


def _only_this_game_label(name: str) -> str:
    return _("Only this game: it was {name} who played", name=name)


def _handover_question(wrong: Ref, right: Ref) -> Doubt:
    message = _(
        "{right} gets the card of {wrong} in this game. No other game changes.", right=right.name, wrong=wrong.name
    )
    return Doubt("large_change", f"card {wrong.id} {right.id}", message, _only_this_game_label(right.name))


def _how_far_question(wrong: Ref, name: str, other: Ref | None, games: int) -> Doubt:
    """Return the question of whether the name is to change in all the player's games, or in this one alone.

    `other` is the player who has the new name already, if anyone has. The answer `AS_TYPED` means in all games.
    """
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
    alternatives = [] if is_respelt else [Answer(_THIS_GAME, _only_this_game_label(right))]
    id_or_name = other.id if other else name
    subject = f"name {wrong.id} {id_or_name} {games}"
    return Doubt("large_change", subject, message, everywhere, alternatives)
