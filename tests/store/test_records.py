"""What is stored reads back as it was, and is a database that TinyDB itself can open."""

from helpers import STANDARD, scratch, turns
from hypothesis import given
from hypothesis import strategies as st
from tinydb import Query, TinyDB

from yatzy_cli.base import clock
from yatzy_cli.core.game.entries import Left, PaperResult, Recorded, Scored, Undone
from yatzy_cli.core.game.facts import Game
from yatzy_cli.core.names import Ref, clean_name
from yatzy_cli.store.transaction import open_store

BOXES_IN_A_COLUMN = 15

names = st.text(st.characters(categories=["L", "N", "P", "S"]), min_size=1, max_size=9)


def scored_boxes(count, seat_count):
    """Return that many entries with random dice, shared out among the seats in turn."""
    lines = list(turns(players=1, seed=count))[:count]
    entries = []
    for number, line in enumerate(lines):
        field, throw = line.split()
        seat = number % seat_count
        column = number // BOXES_IN_A_COLUMN + 1
        points = STANDARD.score(field, [int(die) for die in throw])
        entries.append(Scored(seat, field, column, points, ("11111", throw), at="now"))
    return entries


@given(
    st.lists(names, min_size=1, max_size=4),
    st.integers(0, 3 * BOXES_IN_A_COLUMN),
    st.none() | st.dates(),
    st.booleans(),
)
def test_what_is_stored_reads_back_equal(players, count, date, deleted):
    seats = tuple(Ref(f"{seat:x}", clean_name(name)) for seat, name in enumerate(players))
    from_paper = Recorded((PaperResult(0, (700,)),))
    entries = (*scored_boxes(count, len(seats)), from_paper, Undone(), Left(seat=0))
    league = seats[0]  # Any id and name will do for the league.
    game = Game(1, "abc", date, STANDARD, seats, entries, league, deleted=deleted)
    with scratch() as yatzy:
        with open_store(yatzy.store, writing=True) as store:
            store.save_game(game)
        with open_store(yatzy.store) as store:
            assert store.game(1).game == game.with_local(changed_on=clock.day_of_play())


def test_a_change_made_with_tinydb_is_seen(game):
    game("score chance 22")
    with TinyDB(game.store / "games/1.json", encoding="utf-8") as database:
        database.table("entries").update({"points": 23}, Query().field == "chance")
    assert game.box(0, "chance") == 23
