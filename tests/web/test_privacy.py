"""A secretary keeps the club and the family in one store. A site and a visitor get only the club."""

import asyncio
import itertools
import json
import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import SimpleNamespace

import pytest
from helpers import Yatzy, pdf_pages
from server import RoomServer
from starlette.routing import Route

from yatzy_cli.base import clock
from yatzy_cli.club.use_case import Club
from yatzy_cli.web.app import Application
from yatzy_cli.web.events import Events

SECRETS = ["Lillebror", "Hemmelig", "Julecup", "Slettet", "pancakes", "1077", "1088", "1099", "1066"]
PRIVATE_GAMES = [3, 4, 5, 6]
# These are put in wherever a route takes a name. The misspelt ones ask for a suggestion.
NAMES = ["Friday", "Cup", "Anna", "Hemmelig", "Hemelig", "Julecup", "Julekup", "Lillebror", "Lilebror", "Slettet"]


def keep_the_club(yatzy):
    yatzy("record Anna=251,230,262 Bo=198,305,240 --league Friday --date 2026-01-09")
    yatzy("record Anna=220,231,208 Bo=240,266,251 --league Friday")


def keep_the_family(yatzy, set_clock):
    today = clock.now().isoformat()
    yatzy("edit --game 2 --note 'Anna owes pancakes'")
    yatzy("record Anna=1077 Lillebror=600")
    yatzy("record Anna=1066 Slettet=600 --league Friday")
    yatzy("delete 4")
    set_clock("2026-01-20 19:00")
    yatzy("record Anna=1088 Lillebror=610 --league Hemmelig")
    yatzy("tournament new Julecup Anna Lillebror --rounds 1 --final 0")
    yatzy("tournament next Julecup")
    yatzy("tournament record Julecup 1 1099 1099")
    set_clock(today)


@pytest.fixture
def club(yatzy, set_clock):
    keep_the_club(yatzy)
    keep_the_family(yatzy, set_clock)
    yatzy("tournament new Cup Anna Bo Carl Dorte")
    yatzy("tournament next Cup")
    return yatzy


def secrets_in(text, asked_for=""):
    return [secret for secret in SECRETS if re.search(rf"\b{secret}\b", text) and secret not in asked_for]


def routes_of(yatzy, method):
    routes = Application(Club(yatzy.store), "http://127.0.0.1/", lan=True).router.routes
    return [route.path for route in routes if isinstance(route, Route) and method in route.methods]


def addresses_for(route, tournament_ids):
    """Return the route with each game and each name filled in, also in its query."""
    if "{tournament}" in route:
        table = route.replace("{round:int}", "1").replace("{table:int}", "1")
        yield from (table.replace("{tournament}", tournament) for tournament in tournament_ids)
        return
    for game, name in itertools.product(range(1, 9), NAMES):
        path = route.replace("{game:int}", str(game)).replace("{name:path}", name).replace("{number:int}", "1")
        assert "{" not in path, f"This test does not know what to put in {route}"
        yield path
        if "{" not in route:
            yield f"{path}?league={name}"


def text_of(answer):
    if answer.headers.get("content-type") != "application/pdf":
        return answer.text
    Path("fetched.pdf").write_bytes(answer.content)
    return " ".join(pdf_pages("fetched.pdf"))


def crawl(server, **headers):
    routes = [route for route in routes_of(server.yatzy, "GET") if route != "/api/events"]
    assert len(routes) > 20
    ids = [file.stem for file in (server.yatzy.store / "tournaments").iterdir()]
    addresses = dict.fromkeys(address for route in routes for address in addresses_for(route, ids))
    return {address: server.get(address, **headers) for address in addresses}


def test_a_visitor_finds_nothing_private_on_any_route(club, room):
    answers = crawl(room)
    assert {
        address: found for address, answer in answers.items() if (found := secrets_in(text_of(answer), address))
    } == {}
    private = rf"/games/({'|'.join(map(str, PRIVATE_GAMES))})\b|[/=](Hemmelig|Julecup|Lillebror|Slettet)"
    statuses = {
        answer.status_code for address, answer in answers.items() if re.search(private, address.partition("?")[0])
    }
    assert statuses == {401, 404}
    assert [answer.headers["location"] for answer in answers.values() if answer.is_redirect] == ["/games/7"]
    for address in ("/night?league=Hemmelig", "/games?league=Hemmelig", "/deleted"):
        assert answers[address].status_code == 404
    for address in ("/games/1", "/print/games/2", "/standings/Friday", "/projector/Cup", "/entrants/Cup/1"):
        assert answers[address].status_code == 200
    for route in routes_of(club, "POST"):
        assert room.client.post(route.replace("{game:int}", "3"), json={}).status_code == 401


def test_the_same_crawl_finds_it_all_with_the_organisers_key(club, room):
    answers = crawl(room, Authorization=f"Bearer {room.link()['key']}")
    found = {secret for address, answer in answers.items() for secret in secrets_in(text_of(answer), address)}
    assert found == set(SECRETS)


def test_a_members_figures_are_those_of_the_public_games(club, room, tmp_path):
    club("tournament cancel Cup")
    club("tournament delete Cup")
    only_the_club = Yatzy(tmp_path / "only the club")
    keep_the_club(only_the_club)
    with RoomServer(only_the_club) as other_room:
        for address in ("/", "/players", "/players/Anna", "/standings/Friday", "/api/standings/Friday", "/games"):
            assert room.get(address).text == other_room.get(address).text
    club("publish site --league Friday")
    only_the_club("publish elsewhere")
    assert pages_in("site") == pages_in("elsewhere")


def pages_in(folder):
    return {page.relative_to(folder).as_posix(): page.read_text("utf-8") for page in Path(folder).rglob("*.html")}


def secrets_on(folder):
    files = [file for file in Path(folder).rglob("*") if file.is_file()]
    return set(secrets_in(" ".join(f"{file.name.title()} {file.read_text('utf-8')}" for file in files)))


def test_a_site_has_nothing_private(club):
    assert (
        "It shows Friday and Cup, with 3 games.\nLeft out: Hemmelig, Julecup,"
        in club("publish site --league Friday --league Cup").out
    )
    assert secrets_on("site") == set()
    club("publish everything --all --notes --as-typed")
    assert secrets_on("everything") == set(SECRETS) - {"Slettet", "1066"}


def test_a_visitor_hears_only_of_what_is_in_the_room(club, room):
    with room.client.stream("GET", "/api/events") as stream:
        heard = (json.loads(line[5:])["game"] for line in stream.iter_lines() if line.startswith("data:"))
        club("edit --game 3 --note again")
        club("delete 1")
        assert next(heard) == 1
        club("score y 50 --game 7")
        assert next(heard) == 7


def test_a_visitor_hears_of_a_game_that_leaves_while_another_change_is_being_told(game):
    game("new-game Bo")
    in_the_room = {1}

    async def look_at_the_room():
        return SimpleNamespace(games=frozenset(in_the_room))

    async def first_news():
        events = Events(Club(game.store), look_at_the_room)
        await events.expect_a_visitor()
        stream = events.stream(for_a_page=False, hears_everything=lambda: False)
        await anext(stream)  # This only says how soon to connect again.
        game("edit --game 2 --note private")
        in_the_room.clear()
        watching = asyncio.create_task(events.watch())
        try:
            return await asyncio.wait_for(anext(stream), timeout=30)
        finally:
            watching.cancel()

    with ThreadPoolExecutor() as threads:  # The browser's tests keep an event loop running in this thread.
        news = threads.submit(asyncio.run, first_news()).result()
    assert news == 'data: {"game": 1}\n\n'


def test_a_games_key_adds_that_game_alone(club, room):
    club("edit --game 3 --note pancakes")
    key = {"Authorization": f"Bearer {room.link(3)['key']}"}
    assert "Lillebror" in room.get("/games/3", **key).text
    assert room.get("/api/games/3", **key).json()["note"] is None
    assert room.get("/games/5", **key).status_code == 404
    assert room.get("/games/3").status_code == 404


def test_a_damaged_file_is_not_quoted_to_a_visitor(club, room):
    for file in [club.store / "games" / "3.json", *(club.store / "tournaments").iterdir()]:
        file.write_text("{")
    assert room.get("/games/3").status_code == 404
    answer = room.get("/projector/Cup")
    assert "Tell the organiser" in answer.text
    assert club.store.name not in answer.text


def test_without_lan_this_computer_reads_everything(club, server):
    assert "Lillebror" in server.get("/games/3").text
    assert "pancakes" in server.get("/games/2").text


@pytest.mark.parametrize(
    ("before", "meanwhile", "is_seen"),
    [
        pytest.param("new-game Anna Bo", "", True, id="the current game, of today"),
        pytest.param("new-game Anna Bo --date 2026-01-09", "", False, id="the current game, of another day"),
        pytest.param("record Anna=700 Bo=600", "", False, id="finished before the server started"),
        pytest.param("new-game Anna Bo --date 2026-01-09", "score y 50", True, id="scored"),
        pytest.param("record Anna=700 Bo=600", "resume 1", True, id="resumed"),
        pytest.param("", "new-game Anna Bo --date 2026-01-09", True, id="started"),
        pytest.param("record Anna=700 Bo=600", "edit --note fun", False, id="only edited"),
        pytest.param("record Anna=700 Bo=600 --league L --date 2026-01-09", "", True, id="a league changed today"),
    ],
)
def test_what_is_being_played(yatzy, before, meanwhile, is_seen):
    if before:
        yatzy(before)
    with RoomServer(yatzy) as room:
        if meanwhile:
            assert room.get("/games/1").status_code == 404
            yatzy(meanwhile)
        assert room.get("/games/1").status_code == (200 if is_seen else 404)


def test_an_import_shows_the_room_nothing(yatzy, other, room):
    other("record Anna=700 Lillebror=600 --date 2026-01-09")
    other("record Anna=710 Lillebror=600 --league Hemmelig --date 2026-01-09")
    yatzy.take_in(other)
    assert "Nothing is being played" in room.get("/").text
    assert [room.get(f"/games/{game}").status_code for game in (1, 2)] == [404, 404]
