"""Who goes on: to the final, or to a knockout's next round."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from yatzy_cli.base.i18n import _, later, listed, plural
from yatzy_cli.core.names import quoted, sort_key
from yatzy_cli.core.tournament.state import TournamentState

ON_FROM_EACH_TABLE = 2


class Tie(NamedTuple):
    players: tuple[str, ...]
    seats: int  # how many of them go on
    score: int


class Cut(NamedTuple):
    through: list[str]  # the best first
    ties: list[Tie]  # that a roll-off must settle before the rest is known


def cut_after(event: TournamentState, number: int) -> Cut:
    tournament = event.tournament
    if number < len(tournament.seated):
        out = set(tournament.seated[number].passed_over)
    else:
        out = set(event.today) - set(tournament.active)
    if not tournament.knockout:
        return _best(event, number, _without(event.sums(), out), tournament.final)
    tables = [_without(event.table_totals(game), out) for game in event.games[number - 1]]
    totals = {player: total for table in tables for player, total in table.items()}
    direct = sum(min(ON_FROM_EACH_TABLE, len(table)) for table in tables)
    spare = -direct % tournament.table_size
    others = sorted((total for table in tables for total in sorted(table.values())[:-ON_FROM_EACH_TABLE]), reverse=True)
    # Whoever is above the best total that goes out goes on either way, so their tie at a table needs no roll-off.
    best_out = others[spare] if spare < len(others) else -1
    through: list[str] = []
    ties: list[Tie] = []
    for table in tables:
        cut = _best(event, number, table, ON_FROM_EACH_TABLE)
        through += cut.through
        for tie in cut.ties:
            if tie.score > best_out:
                through += tie.players[: tie.seats]
            else:
                ties.append(tie)
    if not ties:
        cut = _best(event, number, _without(totals, set(through)), spare)
        through, ties = through + cut.through, cut.ties
    return Cut(sorted(through, key=lambda player: -totals[player]), ties)


def _without(scores: Mapping[str, int], out: Collection[str]) -> dict[str, int]:
    return {player: score for player, score in scores.items() if player not in out}


def _best(event: TournamentState, number: int, scores: Mapping[str, int], seats: int) -> Cut:
    ranked = sorted(scores, key=lambda player: -scores[player])
    if not 0 < seats < len(ranked) or scores[ranked[seats - 1]] > scores[ranked[seats]]:
        return Cut(ranked[:seats], [])
    score = scores[ranked[seats]]
    clear = [player for player in ranked if scores[player] > score]
    tie = Tie(tuple(player for player in ranked if scores[player] == score), seats - len(clear), score)
    for roll_off in event.tournament.roll_offs:
        winners = [player for player in roll_off.winners if player in tie.players]
        if roll_off.after_round == number and set(tie.players) <= set(roll_off.tied) and len(winners) == tie.seats:
            return Cut([*clear, *winners], [])
    return Cut(clear, [tie])


def upset_warnings(event: TournamentState) -> list[str]:
    """For each seated round that would have had other players with the results as they are now."""
    tournament, warnings = event.tournament, []
    for number, (games, facts) in enumerate(zip(event.games, tournament.seated, strict=True), 1):
        if not (
            tournament.follows_cut(number)
            and len(games) == len(facts.games)
            and all(map(event.is_complete, range(1, number)))
        ):
            continue
        cut, seated = cut_after(event, number - 1), [player for game in games for player in event.seats(game)]
        tied = [player for tie in cut.ties for player in tie.players]
        findings = {
            later("{names} should have gone through."): [player for player in cut.through if player not in seated],
            later("{names} should not have gone through."): [] if tied else [p for p in seated if p not in cut.through],
        }
        said = [_(text, names=listed(map(event.name, players))) for text, players in findings.items() if players]
        if said or tied:
            head = (
                _("Warning: the final is already seated, but the results before it have changed.")
                if facts.final
                else _(
                    "Warning: round {round} is already seated, but the results before it have changed.", round=number
                )
            )
            lines = [head, " ".join(said), _("Nobody is reseated."), *tie_lines(event, cut.ties)]
            if number == len(event.games) and not any(result.total for game in games for result in game.results):
                command = f"yatzy tournament cancel {quoted(tournament.name)}"
                lines.append(_("A round with no results can be cancelled: {command}", command=command))
            warnings.append("\n".join(filter(None, lines)))
    return warnings


def tie_lines(event: TournamentState, ties: Sequence[Tie]) -> list[str]:
    lines = []
    for tie in ties:
        tied = sorted(map(event.name, tie.players), key=sort_key)
        lines.append(
            plural(
                "{names} are tied on {score} for {count} seat. They roll off; then record who won:",
                "{names} are tied on {score} for {count} seats. They roll off; then record who won:",
                tie.seats,
                names=listed(tied, most=50),
                score=tie.score,
            )
        )
        lines.append(
            f"  yatzy tournament rolloff {quoted(event.tournament.name)} {' '.join([_('WINNER')] * tie.seats)}"
        )
    return lines


def is_finished(event: TournamentState) -> bool:
    tournament, played = event.tournament, len(event.tournament.seated)
    if tournament.open_rounds or not all(map(event.is_complete, range(1, played + 1))):
        return False
    if tournament.seated[-1].final:
        return True
    cut = cut_after(event, played)
    return len(cut.through) < 2 and not cut.ties
