"""One check over every page, with long names: nothing overlaps, is cut or scrolls sideways, and all can be read.

To look at the pages too, set YATZY_SCREENSHOTS to a folder.
"""

import os
from pathlib import Path

import pytest
from helpers import Yatzy, turns
from playwright.sync_api import expect
from server import RoomServer
from starlette.routing import Route
from tapping import PHONE, TABLET, TELEVISION, faults_in_layout, lose_the_request, places_to_tap

from yatzy_cli import load_rules
from yatzy_cli.club.use_case import Club
from yatzy_cli.web.backend import Backend
from yatzy_cli.web.pages import Pages

LONG = "Anne-Marie Kristoffersen-Lund Østergaard"
UNBROKEN = "Wolfeschlegelsteinhausenbergerdorff"
EIGHT = [LONG, "Bo", "Christoffer", "Marie-Louise", "Åse", "Søren Kjær Jensen", UNBROKEN, "Erik"]
LEAGUE = "Onsdagsklubben i Nørre Snede og Omegn"
CUP = "Danmarksmesterskabet i Yatzy for klubber"
PAGES = {
    "front": "/",
    "new game": "/new",
    "games": "/games",
    "deleted games": "/deleted",
    "a paper game": "/games/1",
    "mending a sheet": "/games/1?sheet",
    "two players": "/games/3",
    "review": "/games/3/review",
    "eight players": "/games/4",
    "chances": "/games/4/chances",
    "one column": "/games/5",
    "a deleted game": "/games/6",
    "a drawn table": "/games/9",
    "a night": f"/night?league={LEAGUE}",
    "a new league": "/night",
    "an evening": f"/evening?league={LEAGUE}",
    "all standings": "/standings",
    "a league": f"/standings/{LEAGUE}",
    "no league": "/standings/",
    "players": "/players",
    "a player": f"/players/{LONG}",
    "the finder": f"/tournaments/{CUP}",
    "an entrant": f"/entrants/{CUP}/1",
    "a tournament": f"/standings/{CUP}",
    "clubs": f"/standings/{CUP}?clubs=1",
    "a table that is to come": "/tables/abc/3/12",
    "the desk": f"/desk/{CUP}",
    "the projector": f"/projector/{CUP}?seconds=999",
}
WATCHED = ["front", "a paper game", "two players", "eight players", "one column"]
ON_THE_SITE = ["index", "games/3", "games/4", "standings/index"]


def sheet_of(names, lowest):
    """Return a paper sheet, such as ["Anna=300,250,311", "Bo=307,249,311"]. No two seats have the same total."""
    return [f"{name}={lowest + 7 * seat},{250 - seat},{lowest + 11}" for seat, name in enumerate(names)]


def play_the_first_turns(yatzy, count, players, rules="standard"):
    whole_game = list(turns(players, rules=load_rules(rules)))
    yatzy("play", stdin="\n".join(whole_game[:count]))


def record_a_cup_table(yatzy, table):
    scores = [f"{300 + 9 * seat + table},330,311" for seat in range(4)]
    yatzy("tournament record", CUP, table, *scores)


@pytest.fixture(scope="module")
def club(tmp_path_factory):
    """A running server, whose store has something to show on each of the pages."""
    yatzy = Yatzy(tmp_path_factory.mktemp("layout") / "store", as_typed=True)

    # Games 1 and 2 were played on paper, in the league.
    yatzy("season start --date 2026-01-01", LEAGUE, "Efterår og forår 2026")
    yatzy("record --date 2026-01-09 --league", LEAGUE, *sheet_of(EIGHT, lowest=300))
    yatzy("record --date 2026-01-16 --league", LEAGUE, *sheet_of(reversed(EIGHT), lowest=310))

    # Game 3 is finished, games 4 and 5 are under way, and game 6 is deleted.
    yatzy("new-game", LONG, "Bo")
    yatzy.play_out(2)
    yatzy("new-game", *EIGHT)
    play_the_first_turns(yatzy, 150, players=8)
    yatzy("new-game --rules american", *EIGHT[:5])
    play_the_first_turns(yatzy, 41, players=5, rules="american")
    yatzy("record Bo=700 Erik=600")
    yatzy("delete 6")

    # A club night has played games 7 and 8, and has drawn games 9 and 10.
    yatzy("draw --seed 1", LEAGUE, *EIGHT)
    for game in (7, 8):
        seated = [player["name"] for player in yatzy.json(f"board --game {game}")["players"]]
        yatzy(f"record --game {game}", *sheet_of(seated, lowest=220 + game))
    yatzy("draw --seed 1", LEAGUE)

    # A tournament has played two rounds, and one table of the third.
    yatzy("tournament new --rounds 3 --final 4 --seed 1", CUP, *EIGHT, "Ib", "Eva", "Ole", "Ida")
    yatzy("tournament entrant --club 'Odense Yatzy- og Terningeklub af 1921' --class Veteran", CUP, LONG)
    yatzy("tournament penalty --reason 'Too late'", CUP, "Bo", "25")
    for _round in (1, 2):
        yatzy("tournament next", CUP)
        for table in (1, 2, 3):
            record_a_cup_table(yatzy, table)
    yatzy("tournament next", CUP)
    record_a_cup_table(yatzy, 1)

    yatzy("publish --all", yatzy.store.with_name("site"))
    with RoomServer(yatzy) as room:
        # Table 2 sends a sheet, which waits at the desk.
        room.post("/18/result", room.link(18)["key"], scores=["251,230,262", "198,305,24", "743", "-"], as_typed=True)
        # A visitor may watch a game that has been resumed.
        yatzy("resume 3")
        yatzy("resume 5")
        yatzy("resume 4")
        yield room


def faults_on_each_screen(page, name):
    faults = []
    for screen, scheme in ((PHONE, "light"), (TABLET, "dark"), (TELEVISION, "light")):
        page.set_viewport_size(screen)
        page.emulate_media(color_scheme=scheme)
        if folder := os.environ.get("YATZY_SCREENSHOTS"):
            page.screenshot(path=Path(folder, f"{screen['width']} {name.replace('/', ' ')}.png"))
        page.evaluate("document.querySelectorAll('main details').forEach(part => { part.open = true; })")
        faults += [f"{name} at {screen['width']}: {fault}" for fault in faults_in_layout(page)]
        page.evaluate("document.querySelectorAll('main details').forEach(part => { part.open = false; })")
    return faults


def test_the_check_has_every_page(tmp_path):
    pages = Pages(Backend(Club(tmp_path), "", lan=False))
    routes = [route for route in pages.routes() if isinstance(route, Route)]
    checked_paths = [address.partition("?")[0] for address in PAGES.values()]

    def is_checked(route):
        return any(route.path_regex.match(path) for path in checked_paths)

    assert [route.path for route in routes if not is_checked(route)] == []


@pytest.mark.parametrize("locale", ["en-GB", "da-DK"])
def test_every_page_on_every_screen(club, phone, locale):
    faults = []
    organiser = phone(club.link()["url"], locale=locale)
    for name, address in PAGES.items():
        organiser.goto(club.url + address.removeprefix("/"))
        organiser.wait_for_selector("progress", state="detached", timeout=120_000)
        faults += faults_on_each_screen(organiser, f"{locale} {name}")
    watcher = phone(club.url, locale=locale)
    for name in WATCHED:
        watcher.goto(club.url + PAGES[name].removeprefix("/"))
        faults += faults_on_each_screen(watcher, f"{locale} watching {name}")
    assert not faults, "\n".join(faults)


def moved_by_the_script(page, url):
    """Return what can be tapped before the page's script has come, and is gone or elsewhere when it has.

    The page is loaded twice: first without its script, and then with it.
    """
    page.route("**/*.js*", lose_the_request)
    page.goto(url)
    page.wait_for_selector("progress", state="detached", timeout=120_000)
    before = places_to_tap(page)
    assert before
    page.unroute_all()
    page.reload()
    after = places_to_tap(page)
    return [place for place in before if place not in after]


def test_nothing_moves_under_a_finger_when_a_slow_script_comes(club, phone):
    moved = {}
    organiser = phone(club.link()["url"])
    for name, address in PAGES.items():
        moved[name] = moved_by_the_script(organiser, club.url + address.removeprefix("/"))
    scorer = phone(club.link(9)["url"])
    moved["scoring a drawn table"] = moved_by_the_script(scorer, f"{club.url}games/9")
    watcher = phone(club.url)
    for name in WATCHED:
        moved[f"watching {name}"] = moved_by_the_script(watcher, club.url + PAGES[name].removeprefix("/"))
    assert {name: places for name, places in moved.items() if places} == {}


def test_a_button_is_not_shown_before_the_script_that_makes_it_work(club, phone):
    page = phone(club.link()["url"])
    page.route("**/*.js*", lose_the_request)
    page.goto(f"{club.url}new")
    start = page.get_by_text("Start the game")
    expect(start).to_be_attached()
    expect(start).to_be_hidden()
    page.unroute_all()
    page.reload()
    expect(start).to_be_visible()


def test_a_result_can_be_read_before_the_script_has_come(club, phone):
    page = phone(club.link()["url"])
    page.route("**/*.js*", lose_the_request)
    page.goto(f"{club.url}games/1")
    expect(page.get_by_role("link", name="Christoffer")).to_be_visible()


def test_the_site_on_every_screen(club, phone):
    faults = []
    page = phone("about:blank")
    for name in ON_THE_SITE:
        page.goto((club.yatzy.store.with_name("site") / f"{name}.html").as_uri())
        faults += faults_on_each_screen(page, f"site {name}")
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize(
    ("body", "fault"),
    [
        pytest.param('<p>743</p><p style="margin-top: -2em">801</p>', "overlaps", id="one_number_on_another"),
        pytest.param('<p style="width: 1em; overflow: hidden">743</p>', "is cut", id="a_number_cut_short"),
        pytest.param('<p style="width: 1em; overflow-wrap: anywhere">743</p>', "is broken", id="a_broken_number"),
        pytest.param('<p style="width: 200vw">743</p>', "scrolls sideways", id="wider_than_the_screen"),
        pytest.param('<p style="color: #999">743</p>', "has a contrast", id="grey_on_white"),
        pytest.param('<p style="font-size: 9px">743</p>', "is 9px high", id="tiny_letters"),
    ],
)
def test_the_check_can_fail(phone, body, fault):
    page = phone("about:blank")
    page.set_content(f'<!doctype html><body style="background: white">{body}')
    assert fault in " ".join(faults_in_layout(page))
