"""Where the pages of a published site are. Every link is relative, so it works from a folder too."""

import datetime
import re

from yatzy_cli.core.history import id_from
from yatzy_cli.core.names import name_key, unaccented
from yatzy_cli.render.html.pages import Links

FRONT = "index.html"
STATIC_FILES = ("style.css", "board.css", "icon.svg")


def _file_name(*names: str | None) -> str:
    """Return a file's name that is readable where it can be.

    The digest tells apart names that have the same plain letters.
    """
    keys = [name and name_key(name) for name in names]
    plain = re.sub("[^a-z0-9]+", "-", unaccented(" ".join(filter(None, keys))))[:50].strip("-")
    return "-".join(filter(None, [plain, id_from(keys)[:10]]))


class SiteLinks(Links):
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
        """A site has only each league's latest evening."""
        return f"{self._top}lists/evening-{_file_name(league)}.html"

    def players(self) -> str:
        return f"{self._top}players/index.html"

    def player(self, name: str) -> str:
        return f"{self._top}players/{_file_name(name)}.html"

    def standings(self, name: str, class_: str | None = None, clubs: bool = False, season: str | None = None) -> str:
        return f"{self._top}standings/{_file_name(name, class_, 'clubs' if clubs else None, season)}.html"


TOP = SiteLinks("")
INNER = SiteLinks("../")
