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

names = st.text(st.characters(categories=["L", "N", "P", "S"]), min_size=1, max_size=9)


@given(st.lists(names, min_size=1, max_size=4), st.integers(0, 45), st.none() | st.dates(), st.booleans())
def test_what_is_stored_reads_back_equal(players, count, date, deleted):
    seats = tuple(Ref(f"{seat:x}", clean_name(name)) for seat, name in enumerate(players))
    entries = []
    for number, line in enumerate(list(turns(1, count))[:count]):
        field, throw = line.split()
        box = (number % len(seats), field, number // 15 + 1)
        entries.append(Scored(*box, STANDARD.score(field, list(map(int, throw))), ("11111", throw), at="now"))
    entries += [Recorded((PaperResult(0, (700,)),)), Undone(), Left(seat=0)]
    game = Game(1, "abc", date, STANDARD, seats, tuple(entries), seats[0], deleted=deleted)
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
