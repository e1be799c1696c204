"""The published site."""

from html.parser import HTMLParser
from pathlib import Path

import pytest
from helpers import AWKWARD_NAMES, write

NAMES = [*AWKWARD_NAMES, "../up", "CON", "index", "Åse", "Ase", "李"]


class Page(HTMLParser):
    """The links, tags and text of an HTML file."""

    def __init__(self, file):
        super().__init__()
        self.links = []
        self.tags = set()
        self.text = ""
        self.feed(file.read_text("utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.links += [value for name, value in attributes if name in ("href", "src")]

    def handle_data(self, data):
        self.text += data


def files(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()
    }


@pytest.fixture
def club(as_typed, yatzy):
    """A league and a tournament with names that are awkward in a file's name or in HTML, and a game in neither."""
    for day, name in enumerate(NAMES, 1):
        yatzy(f"record --league 'Fri/<day>' --date 2026-01-{day:02} --", f"{name}={600 + day}", "Anna=200,205,203")
    yatzy("season start 'Fri/<day>' 2025/26 --date 2026-01-01")
    yatzy("season start 'Fri/<day>' '<Next>' --date 2026-01-08")
    yatzy("new-game Anna Outsider")
    yatzy.play_out(2)
    yatzy("tournament new Cup Anna Åse Entrant Late --table-size 2")
    yatzy("tournament entrant Cup Anna --club Ærø --class U12")
    yatzy("tournament next Cup")
    yatzy("tournament record Cup 1 700 -")
    yatzy("tournament join Cup Unseated")
    yatzy("league adjust 'Fri/<day>' Unseated 2 --reason cake")
    return yatzy


@pytest.mark.parametrize(
    ("flags", "shows_the_league", "shows_the_outsider"),
    [
        pytest.param("--all", True, True, id="everything"),
        pytest.param("--league Cup", False, False, id="the_tournament"),
        pytest.param("--league 'Fri/<day>' --lang da", True, False, id="the_league_in_danish"),
    ],
)
def test_every_link_leads_to_a_page_and_every_page_is_linked(club, flags, shows_the_league, shows_the_outsider):
    organisers_key = club.json("link --organiser")["key"]
    front = Path(club.json(f"publish site {flags}")["file"]).resolve()
    seen = set()
    waiting = {front}
    text = ""
    while waiting:
        file = waiting.pop()
        seen.add(file)
        assert organisers_key.encode() not in file.read_bytes()
        if file.suffix == ".html":
            page = Page(file)
            assert not page.tags & {"script", "day", "next"}  # The names Fri/<day> and <Next> must not become tags.
            assert not any(":" in link or link.startswith("/") for link in page.links)
            waiting |= {(file.parent / link).resolve() for link in page.links} - seen
            text += page.text
    linked = {file.relative_to(front.parent).as_posix() for file in seen}
    assert linked == set(files("site")) - {".yatzy-site"}
    assert ("Outsider" in text) == shows_the_outsider
    assert all(name in text for name in NAMES) == shows_the_league


def test_publishing_again_renews_its_own_files_alone(club, other):
    club("publish site --all")
    club.copy_to(other)
    other("publish elsewhere --all")
    assert files("site") == files("elsewhere")
    write("site/games/mine.html", "mine")
    club("delete 1")
    club("player rename Outsider Insider")
    club("publish site")
    club("publish fresh --all")
    assert "games/1.html" not in files("fresh")
    assert files("site") == files("fresh") | {"games/mine.html": b"mine"}
    club("restore 1")
    write("site/games/1.html", "mine too")
    assert "already exists" in club.refused("publish site")


def test_a_folder_with_other_files_takes_force(yatzy):
    yatzy("record Anna=700 Bo=600 --league Friday")
    Path("site").mkdir()
    write("site/notes.txt", "mine")
    assert "add --force" in yatzy.refused("publish site")
    assert "Cannot write" in yatzy.refused("publish site/notes.txt")
    yatzy("publish site --force")
    write("site/.yatzy-site", "../outside.html\nnotes.txt")
    write("outside.html", "mine")
    yatzy("publish site --force")
    assert Path("outside.html").read_text() == "mine"
    assert Path("site/notes.txt").read_text() == "mine"
