"""A secretary keeps the club and the family in one store. A site and a visitor get only the club."""

import asyncio
import itertools
import re
from pathlib import Path
from types import SimpleNamespace

import pytest
from helpers import Yatzy, pdf_pages
from server import RoomServer, news_in, result_of, with_key
from starlette.routing import Route

from yatzy_cli.base import clock
from yatzy_cli.club.use_case import Club
from yatzy_cli.web.app import Application
from yatzy_cli.web.events import Events

SECRETS = ["Lillebror", "Hemmelig", "Julecup", "Slettet", "pancakes", "1077", "1088", "1099", "1066"]
# This matches the path of a private game (3 to 6), league, tournament or player.
PRIVATE_PATH = re.compile(r"/games/[3456]\b|[/=](Hemmelig|Julecup|Lillebror|Slettet)")
# These are put in wherever a route takes a name. The misspelt ones ask for a suggestion.
NAMES = ["Friday", "Cup", "Anna", "Hemmelig", "Hemelig", "Julecup", "Julekup", "Lillebror", "Lilebror", "Slettet"]


def keep_the_club(yatzy):
    """Record games 1 and 2, which are public."""
    yatzy("record Anna=251,230,262 Bo=198,305,240 --league Friday --date 2026-01-09")
    yatzy("record Anna=220,231,208 Bo=240,266,251 --league Friday")


def keep_the_family(yatzy, set_clock):
    """Add the secrets: a note, a game in no league, a deleted game, and an earlier day's league and tournament."""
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
    """Games 1 and 2 are the club's, 3 to 6 are private, and 7 is being played in the club's tournament."""
    keep_the_club(yatzy)
    keep_the_family(yatzy, set_clock)
    yatzy("tournament new Cup Anna Bo Carl Dorte")
    yatzy("tournament next Cup")
    return yatzy


def secrets_in(text, asked_for=""):
    """Return the secrets in a text. It is no leak to repeat one that was in the address that was asked for."""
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
    """Fetch every address of every route but the endless stream, and return the answers by address."""
    routes = [route for route in routes_of(server.yatzy, "GET") if route != "/api/events"]
    assert len(routes) > 20
    tournament_ids = [file.stem for file in (server.yatzy.store / "tournaments").iterdir()]
    answers = {}
    for route in routes:
        for address in addresses_for(route, tournament_ids):
            if address not in answers:
                answers[address] = server.get(address, **headers)
    return answers


def test_a_visitor_finds_nothing_private_on_any_route(club, room):
    answers = crawl(room)
    statuses_of_private_paths = set()
    for address, answer in answers.items():
        assert secrets_in(text_of(answer), asked_for=address) == [], address
        path = address.partition("?")[0]
        if PRIVATE_PATH.search(path):
            statuses_of_private_paths.add(answer.status_code)
    assert statuses_of_private_paths == {401, 404}

    redirects = [answer.headers["location"] for answer in answers.values() if answer.is_redirect]
    assert redirects == ["/games/7"]
    for address in ("/night?league=Hemmelig", "/games?league=Hemmelig", "/deleted"):
        assert answers[address].status_code == 404
    for address in ("/games/1", "/print/games/2", "/standings/Friday", "/projector/Cup", "/entrants/Cup/1"):
        assert answers[address].status_code == 200
    for route in routes_of(club, "POST"):
        assert room.client.post(route.replace("{game:int}", "3"), json={}).status_code == 401


def test_the_organisers_key_finds_every_secret_on_some_route(club, room):
    answers = crawl(room, **with_key(room.link()["key"]))
    found = set()
    for address, answer in answers.items():
        found.update(secrets_in(text_of(answer), asked_for=address))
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
    """Return the secrets in the names and the texts of a site's files."""
    found = set()
    for file in Path(folder).rglob("*"):
        if file.is_file():
            found.update(secrets_in(file.name.title()))
            found.update(secrets_in(file.read_text("utf-8")))
    return found


def test_a_site_has_nothing_private(club):
    published = club("publish site --league Friday --league Cup")
    assert "It shows Friday and Cup, with 3 games.\nLeft out: Hemmelig, Julecup," in published.out
    assert secrets_on("site") == set()

    club("publish everything --all --notes --as-typed")
    in_the_deleted_game = {"Slettet", "1066"}
    assert secrets_on("everything") == set(SECRETS) - in_the_deleted_game


def test_a_visitor_hears_only_of_what_is_in_the_room(club, room):
    with room.client.stream("GET", "/api/events") as stream:
        news = news_in(stream)
        club("edit --game 3 --note again")  # This game is private.
        club("delete 1")
        assert next(news)["game"] == 1
        club("score yatzy 50 --game 7")
        assert next(news)["game"] == 7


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

    assert result_of(first_news()) == 'data: {"game": 1}\n\n'


def test_a_games_key_adds_that_game_alone(club, room):
    club("edit --game 3 --note pancakes")
    headers = with_key(room.link(3)["key"])
    assert "Lillebror" in room.get("/games/3", **headers).text
    assert room.get("/api/games/3", **headers).json()["note"] is None
    assert room.get("/games/5", **headers).status_code == 404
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
    ("before", "meanwhile", "status"),
    [
        pytest.param("new-game Anna Bo", "", 200, id="the current game, of today"),
        pytest.param("new-game Anna Bo --date 2026-01-09", "", 404, id="the current game, of another day"),
        pytest.param("record Anna=700 Bo=600", "", 404, id="finished before the server started"),
        pytest.param("new-game Anna Bo --date 2026-01-09", "score yatzy 50", 200, id="scored"),
        pytest.param("record Anna=700 Bo=600", "resume 1", 200, id="resumed"),
        pytest.param("", "new-game Anna Bo --date 2026-01-09", 200, id="started"),
        pytest.param("record Anna=700 Bo=600", "edit --note fun", 404, id="only edited"),
        pytest.param("record Anna=700 Bo=600 --league Friday --date 2026-01-09", "", 200, id="a league changed today"),
    ],
)
def test_a_visitor_sees_a_game_only_if_it_is_being_played(yatzy, before, meanwhile, status):
    """One command is run before the server starts, and the other while it serves."""
    if before:
        yatzy(before)
    with RoomServer(yatzy) as room:
        if meanwhile:
            assert room.get("/games/1").status_code == 404
            yatzy(meanwhile)
        assert room.get("/games/1").status_code == status


def test_an_import_shows_the_room_nothing(yatzy, other, room):
    other("record Anna=700 Lillebror=600 --date 2026-01-09")
    other("record Anna=710 Lillebror=600 --league Hemmelig --date 2026-01-09")
    yatzy.take_in(other)
    assert "Nothing is being played" in room.get("/").text
    assert room.get("/games/1").status_code == 404
    assert room.get("/games/2").status_code == 404
