"""A game's page: everyone's standing, one player's card to score on, and the whole board."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from markupsafe import Markup

from yatzy_cli.base.i18n import _, day
from yatzy_cli.core.documents import Document
from yatzy_cli.core.game.advice import obstacle_in_game
from yatzy_cli.core.game.facts import Box
from yatzy_cli.core.game.state import Contestant, GameState
from yatzy_cli.core.notation.values import Value, parse_throw, unmistakable, written
from yatzy_cli.core.rules.ruleset import Field, Rules
from yatzy_cli.render.game import scoreboard
from yatzy_cli.render.game.turn import change_lines, describe
from yatzy_cli.render.html.pages import Links, page

_MOST_ON_THE_BOARD = 16


class Choice(NamedTuple):
    shown: str
    value: str  # as the server takes it
    hint: str


def _choice(rules: Rules, field: Field, points: int) -> Choice:
    face = field.pattern.face
    return Choice(
        written(rules, field, points), unmistakable(rules, Value(points)), f"{points // face} × {face}" if face else ""
    )


def game_page(links: Links, state: GameState, seat: int | None = None) -> str:
    rules, game = state.rules, state.game
    chosen = next((each for each in state.players if each.seat == seat), state.next_player or state.players[0])
    rows, standing = scoreboard.sheet_rows(rules), game.standing_entries()
    first = max(0, min(state.players.index(chosen) - 1, len(state.players) - _MOST_ON_THE_BOARD))
    shown = state.players[first : first + _MOST_ON_THE_BOARD] if links.is_live else state.players
    table, is_from_paper = game.table, scoreboard.is_from_paper(state)
    last_box = standing[-1].box if standing and links.is_live else None
    return page(
        "game",
        links,
        title=_("Table {table}", table=table.number) if table else _("Game {game}", game=game.id),
        subtitle=" · ".join(
            filter(
                None,
                [table.tournament.name, scoreboard.round_name(table.round, table.final)]
                if table
                else [state.league, day(game.date)],
            )
        ),
        state=state,
        chosen=chosen,
        shown=shown,
        board=list(
            _board(
                state, shown, [row for row in rows if not is_from_paper or scoreboard.section(row) == "sums"], last_box
            )
        ),
        halves=[[row for row in rows if _is_upper(row)], [row for row in rows if row.field and not _is_upper(row)]],
        cells=lambda player, row: scoreboard.cells(state, player, row),
        heading=scoreboard.heading,
        winners=scoreboard.winners(state),
        last=describe(state, standing[-1]) if standing else "",
        last_box=last_box,
        has_chances=len(state.players) > 1 and not (is_from_paper or obstacle_in_game(state)),
        choices={
            field.id: [_choice(rules, field, points) for points in sorted(rules.possible(field))]
            for field in rules.fields
            if links.is_live
        },
    )


def _board(
    state: GameState, players: Sequence[Contestant], rows: Sequence[scoreboard.Row], last_box: Box | None
) -> Iterator[tuple[str, str, Markup]]:
    """Each row's classes, label and cells. The cells hold only numbers and marks; a template is too slow for them."""
    columns, section = state.rules.columns, ""
    for row in rows:
        cells, leaders = [], state.leaders[row.kind == "best"] if row.kind in ("total", "best") else ()
        for player in players:
            texts = scoreboard.cells(state, player, row).texts
            span = f' colspan="{columns}"' if len(texts) < columns else ""
            last = last_box.column if last_box and row.field and last_box[:2] == (player.seat, row.field.id) else 0
            cells.append(
                f'<td{span} class="first{" won" * (player.seat in leaders)}{" last" * (last == 1)}">{texts[0]}</td>'
            )
            cells += [
                f'<td class="last">{text}</td>' if at == last else f"<td>{text}</td>"
                for at, text in enumerate(texts[1:], 2)
            ]
        begins = section != (section := scoreboard.section(row))
        yield section + " begins" * begins, row.label, Markup("".join(cells))


def _is_upper(row: scoreboard.Row) -> bool:
    return bool(row.field.pattern.face) if row.field else row.kind in ("balance", "bonus", "columns")


def previews(rules: Rules, dice: str) -> Document:
    """What dice give in each field."""
    throw = parse_throw(rules, dice)
    scores = [(field, field.score(throw)) for field in rules.fields]
    return {
        "fields": {field.id: {"points": points, "shown": written(rules, field, points)} for field, points in scores},
    }


def said(before: GameState | None, after: GameState) -> str:
    is_about_a_box = (
        before and len(after.game.entries) > len(before.game.entries) and after.game.entries[-1].seat is None
    )
    return (
        change_lines(before, after)[0] if before and is_about_a_box and after.game.entries[-1].kind != "record" else ""
    )


def qr_image(url: str) -> str:
    import segno

    return segno.make(url, error="m").svg_data_uri(scale=8, light="#fff")
