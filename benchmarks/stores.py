"""Make a store of full four-player games, quickly: python benchmarks/stores.py FOLDER GAMES

It runs as a process of its own, since a child's peak memory is counted from its parent's.
"""

import datetime
import random
import sys
from itertools import product
from pathlib import Path

from yatzy_cli import load_rules
from yatzy_cli.core.game.entries import Scored
from yatzy_cli.core.game.facts import Game
from yatzy_cli.core.history import NO_HISTORY
from yatzy_cli.core.league.club_keys import club_values
from yatzy_cli.core.league.roster import League, Player, Roster
from yatzy_cli.store.formats.database import write
from yatzy_cli.store.formats.game import GameFile
from yatzy_cli.store.records import Bookmarks, ClubFile, StateFile


def main(store: Path, games: int) -> None:
    dice = random.Random(0)
    rules = load_rules("standard")
    players = [Player(f"{n:012x}", f"Player {n}") for n in range(40)]
    league = League("a", "Friday", rules)
    throws = [dice.choices(range(1, 7), k=5) for _throw in range(200)]
    scored_throws = {}
    for field in rules.index:
        scored_throws[field] = [(rules.score(field, throw), "".join(map(str, throw))) for throw in throws]
    (store / "games").mkdir(parents=True)
    for number in range(1, games + 1):
        seats = tuple(player.ref for player in dice.sample(players, 4))
        entries = []
        for column, field, seat in product((1, 2, 3), rules.index, range(4)):
            points, throw = dice.choice(scored_throws[field])
            entries.append(Scored(seat, field, column, points, (throw,), at="2026-01-02T20:00:00+01:00"))
        date = datetime.date(2016, 1, 1) + datetime.timedelta(number // 3)
        game = Game(number, f"{number:032x}", date, rules, seats, tuple(entries), league.ref)
        write(GameFile.of(game), (store / "games" / f"{number}.json").write_bytes)
    club = NO_HISTORY.with_values(club_values(Roster(players, [league])))
    write(ClubFile(tuple(club)), (store / "club.json").write_bytes)
    write(StateFile((Bookmarks(games + 1, 0, 0),), ()), (store / "state.json").write_bytes)


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]))
