"""Say where the pages of a published site are. Every link is relative, so it works from a folder too."""

import datetime
import re

from yatzy_cli.core.history import id_from
from yatzy_cli.core.names import name_key, unaccented
from yatzy_cli.render.html.pages import Links
from yatzy_cli.render.text import without_empty

FRONT = "index.html"
STATIC_FILES = ("style.css", "board.css", "icon.svg")
_MOST_READABLE_LETTERS = 50
_DIGEST_LETTERS = 10


def _file_name(*names: str | None) -> str:
    """Return a file's name that is readable where it can be.

    The digest tells apart names that have the same plain letters.
    """
    keys = [name_key(name) if name else name for name in names]
    words = unaccented(" ".join(without_empty(keys)))
    hyphenated = re.sub("[^a-z0-9]+", "-", words)
    readable = hyphenated[:_MOST_READABLE_LETTERS].strip("-")
    digest = id_from(keys)[:_DIGEST_LETTERS]
    return f"{readable}-{digest}" if readable else digest


class SiteLinks(Links):
    """The links as a page sees them. `to_the_top` leads from its folder to the site's own, as "../" does."""

    is_live = False

    def __init__(self, to_the_top: str) -> None:
        self._top = to_the_top

    def static(self, file: str) -> str:
        return f"{self._top}static/{file}"

    def front(self) -> str:
        return self._top + FRONT

    def game(self, game_id: int) -> str:
        return f"{self._top}games/{game_id}.html"

    def games(self, league: str | None = None, number: int = 1) -> str:
        return f"{self._top}lists/{_file_name(league)}-{number}.html"

    def all_standings(self) -> str:
        return f"{self._top}standings/index.html"

    def evening(self, league: str | None, date: datetime.date | None = None) -> str:
        """Return the address of the league's latest evening, whatever the date. A site has no other."""
        return f"{self._top}lists/evening-{_file_name(league)}.html"

    def players(self) -> str:
        return f"{self._top}players/index.html"

    def player(self, name: str) -> str:
        return f"{self._top}players/{_file_name(name)}.html"

    def standings(self, name: str, class_: str | None = None, clubs: bool = False, season: str | None = None) -> str:
        view = "clubs" if clubs else None
        return f"{self._top}standings/{_file_name(name, class_, view, season)}.html"


TOP = SiteLinks("")
INNER = SiteLinks("../")
