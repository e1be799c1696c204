"""Bringing in the program's own JSON export: two stores become one, with no game twice."""

from collections import defaultdict
from pathlib import Path

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _, listed
from yatzy_cli.base.messages import Command, remedy, sentences
from yatzy_cli.club.exchange.pending import PendingImport
from yatzy_cli.club.leagues.enrolment import enrol_all, league_for, refuse_taken_name
from yatzy_cli.core.game.facts import Game
from yatzy_cli.core.game.state import GameState
from yatzy_cli.core.names import Ref, numbered_names, refuse_repeats
from yatzy_cli.core.tournament.facts import Tournament
from yatzy_cli.exchange.drafts import fingerprint
from yatzy_cli.store.archive import Archive
from yatzy_cli.store.receipts import Extension
from yatzy_cli.store.transaction import new_id


class Combiner:
    def __init__(self, pending: PendingImport, path: Path, archive: Archive, league: str | None) -> None:
        self.pending, self.store, self.roster = pending, pending.store, pending.store.whole_roster()
        self.path, self.archive, self.league = path, archive, league
        self.players: dict[str, Ref] = {}  # from the export's ids to this store's players
        self.tables: dict[str, list[int]] = defaultdict(list)  # the export's games, by their tournaments
        self.uids = {
            game.get("id"): game.get("uid")
            for game in archive.games
            if isinstance(game, dict) and type(game.get("id")) is int
        }

    def run(self) -> None:
        self._take_players()
        self._take_leagues()
        tournaments = {
            tournament.id: self._named_here(tournament)
            for tournament in self.archive.tournaments
            if self._fits(tournament)
        }
        for position, document in enumerate(self.store.progress(self.archive.games, _("Importing games")), 1):
            try:
                self._take_game(self.archive.game(document), tournaments)
            except YatzyError as error:
                number = document.get("id", position) if isinstance(document, dict) else position
                self.pending.refuse(
                    f"{self.path}, {_('Game {game}', game=str(number)[:12])}: {' '.join(error.message.splitlines())}"
                )
        for tournament in tournaments.values():
            self._take_tournament(tournament)

    def _take_players(self) -> None:
        theirs, new = list(self.archive.roster.players.values()), []
        by_name = {player.id: own.ref for player in theirs if (own := self.roster.named(player.name))}
        self.players.update(by_name)
        matched = set(by_name.values())
        for player in (player for player in theirs if player.id not in by_name):
            own = self.roster.players.get(player.id)
            if own and own.ref not in matched:  # Renamed in one of the two stores.
                self.players[player.id] = own.ref
            else:
                self.players[player.id] = Ref(new_id() if own else player.id, player.name)
                new.append(player)
        for player in new:
            kept = player.merged_into and self.players[player.merged_into].id
            self.roster.put(player._replace(id=self.players[player.id].id, merged_into=kept))
        for player in theirs:
            duplicate, kept_as = (
                self.roster.identify(self.players[key]) for key in (player.id, player.merged_into or player.id)
            )
            if duplicate != kept_as:
                command = Command("player merge", duplicate.name, kept_as.name)
                self.store.notices.append(
                    sentences(
                        _("Is {name} the same as {near}?", name=duplicate.name, near=kept_as.name),
                        remedy("Then: {command}", command=command),
                    )
                )

    def _player(self, theirs: Ref) -> Ref:
        if theirs.id not in self.players:
            self.players[theirs.id] = enrol_all(self.store, [theirs.name])[0]
        return self.players[theirs.id]

    def _take_leagues(self) -> None:
        for league in self.archive.roster.live_leagues():
            own = self.roster.leagues.get(league.id)
            if not (self.roster.find_league(league.name) or (own and not own.deleted)) and self._is_free(league.name):
                guests = tuple(self.players[guest].id for guest in league.guests if guest in self.players)
                self.roster.put(league._replace(id=new_id() if own else league.id, guests=guests))

    def _league(self, game: Game) -> Ref | None:
        theirs = self.archive.roster.league_of(game.league)
        renamed = theirs and not self.roster.find_league(theirs.name) and self.roster.league_of(theirs)
        name = self.league or (renamed and renamed.name) or (theirs and theirs.name)
        if game.deleted:
            return league.ref if name and (league := self.roster.find_league(name)) else None
        return league_for(self.store, name, game.rules) if name else None

    def _is_free(self, name: str) -> bool:
        try:
            refuse_taken_name(self.store, name)
        except YatzyError:
            return False
        return True

    def _take_game(self, game: Game, tournaments: dict[str, Tournament]) -> None:
        state, pending = GameState(game), self.pending
        mark = game.origin.fingerprint if game.origin else fingerprint(state)
        if game.origin and game.origin.taken_back:
            return
        if game.table and not game.deleted:
            self.tables[game.table.tournament.id].append(game.id)
        # Two laptops that imported one spreadsheet have its games under different ids.
        from_a_table = game.origin and game.entries and not game.entries[0].at
        twin = pending.same_game(mark) if from_a_table else None
        seats = tuple(map(self._player, game.seats))
        if here := pending.ids.get(game.uid) or twin:
            self._continue(game._replace(id=here, seats=seats), state)
            return
        refuse_repeats(
            seats if game.deleted else (self.roster.identify(seats[player.seat]) for player in state.players)
        )
        refuse_repeats(seats)
        table = game.table
        if table and table.tournament.id in tournaments:
            table = table._replace(tournament=tournaments[table.tournament.id].ref)
        elif table and not game.deleted and any(table.tournament.id == other.id for other in self.archive.tournaments):
            raise YatzyError("invalid_export", _("Its tournament was seated differently in the two stores."))
        elif not game.deleted:
            table = None  # An export of one league has no tournaments.
        pending.add(game._replace(seats=seats, league=self._league(game), table=table), mark, state)

    def _continue(self, theirs: Game, state: GameState) -> None:
        own = self.store.game(theirs.id)
        assert own
        game, shared = own.game, min(len(own.game.entries), len(theirs.entries))
        if game.uid != theirs.uid and fingerprint(state) in (
            fingerprint(own),
            theirs.origin and theirs.origin.fingerprint,
        ):
            self.pending.duplicates += not theirs.deleted  # It may have been read from another layout.
            return
        if (
            game.entries[:shared] != theirs.entries[:shared]
            or game.rules != theirs.rules
            or game.rules.index != theirs.rules.index
        ):
            message = _(
                "It is game {game} here, and the two copies were scored differently. Mend this one by hand.",
                game=game.id,
            )
            raise YatzyError("invalid_export", message)
        if len(theirs.entries) == shared:
            self.pending.duplicates += not theirs.deleted
            return
        refuse_repeats(seats := game.seats + theirs.seats[len(game.seats) :])
        self.pending.receipt.extensions.append(Extension(game.id, len(game.seats), shared, len(theirs.entries)))
        self.pending.save(game._replace(seats=seats, entries=theirs.entries), state)

    def _own(self, theirs: Tournament) -> Tournament | None:
        own = self.store.tournaments.load(theirs.id)
        return None if own and own.deleted else own

    def _game_ids(self, theirs: Tournament) -> list[tuple[int, ...]]:
        """Each round's games by their ids here; 0 for one that is not here."""
        return [
            tuple(self.pending.ids.get(str(self.uids.get(game)), 0) for game in seated.games)
            for seated in theirs.seated
        ]

    def _fits(self, theirs: Tournament) -> bool:
        own = self._own(theirs)
        return not own or all(
            seated.games == games for seated, games in zip(own.seated, self._game_ids(theirs), strict=False)
        )

    def _named_here(self, theirs: Tournament) -> Tournament:
        if own := self._own(theirs):
            return theirs._replace(name=own.name)
        if (name := next(filter(self._is_free, numbered_names(theirs.name)))) != theirs.name:
            self.store.notices.append(
                _("The name {old} is taken here, so that tournament is called {new}.", old=theirs.name, new=name)
            )
        return theirs._replace(name=name)

    def _warn_of_lost_changes(self, kept: Tournament, dropped: Tournament) -> None:
        withdrawn = {entrant.player.id: entrant.withdrawn for entrant in kept.entrants}
        lost = [each.player.name for each in dropped.entrants if withdrawn.get(each.player.id, -1) < each.withdrawn]
        reasons = {penalty[1:] for penalty in kept.penalties}
        lost += [penalty.reason for penalty in dropped.penalties if penalty[1:] not in reasons]
        if lost:
            notice = _(
                "{name} was changed in both stores. Check these entries, withdrawals and penalties: {changes}.",
                name=kept.name,
                changes=listed(lost),
            )
            self.store.notices.append(notice)

    def _take_tournament(self, theirs: Tournament) -> None:
        def progress(tournament: Tournament) -> tuple[int, int]:
            changes = sum(1 + entrant.withdrawn for entrant in tournament.entrants)
            return len(tournament.seated), changes + len(tournament.penalties) + len(tournament.roll_offs)

        own, games = self._own(theirs), self._game_ids(theirs)
        entrants = tuple(entrant._replace(player=self._player(entrant.player)) for entrant in theirs.entrants)
        if own:
            self._warn_of_lost_changes(*sorted([own, theirs._replace(entrants=entrants)], key=progress, reverse=True))
        if own and progress(theirs) <= progress(own):
            return
        has_its_games = sorted(game for seated in theirs.seated for game in seated.games) == sorted(
            self.tables[theirs.id]
        )
        people = {self.roster.identify(entrant.player) for entrant in entrants}
        if not (has_its_games and all(map(all, games)) and len(people) == len(entrants)):
            self.pending.refuse(f"{self.path}: {_('The tournament {name} cannot come in whole.', name=theirs.name)}")
            return

        def ids(players: tuple[str, ...]) -> tuple[str, ...]:
            return tuple(self.players[player].id for player in players if player in self.players)

        tournament = theirs._replace(
            entrants=entrants,
            seated=tuple(
                seated._replace(games=own_ids, passed_over=ids(seated.passed_over))
                for seated, own_ids in zip(theirs.seated, games, strict=True)
            ),
            plan=tuple(tuple(map(ids, seating)) for seating in theirs.plan),
            penalties=tuple(penalty._replace(player=self.players[penalty.player].id) for penalty in theirs.penalties),
            roll_offs=tuple(
                roll_off._replace(tied=ids(roll_off.tied), winners=ids(roll_off.winners))
                for roll_off in theirs.roll_offs
            ),
        )
        self.pending.receipt.tournaments.append(own or tournament._replace(deleted=True))
        self.store.tournaments.save(tournament)
