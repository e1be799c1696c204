"""The headings and row labels that an import knows, in English and Danish."""

import re
from functools import lru_cache

from yatzy_cli.core.names import name_key
from yatzy_cli.core.rules.ruleset import Field, Rules

_HEADINGS = {
    "date": "date, dato, datum, played, game date, spilledato",
    "game": "game, spil, game no, game number, game id, spil nr, spilnummer, spel, spill, spiel, match, kamp, parti",
    "round": "round, runde, omgang",
    "table": "table, bord",
    "number": "no, nr, number, nummer, id",
    "player": "player, spiller, spelare, spieler, name, navn, namn, player name, spillernavn, deltager, participant",
    "total": "total, i alt, total score, grand total, totalt, samlet, summa, summe, total points",
    "points": "points, point, score, sum, result, resultat, value, værdi",
    "column": "column, søjle, kolonne, col",
    "field": "field, felt, box, category, kategori, rubrik",
    "dice": "dice, terninger, throws, throw, kast, slag, roll",
    "summary": "average, avg, mean, gennemsnit, snit, gns, wins, sejre, games, antal spil, average total, best, bedste",
    "other": "place, plads, placering, rank, winner, vinder, week, uge, year, år, month, måned, season, sæson, "
    "players, spillere, highest, højeste, lowest, laveste, diff, forskel, margin, best column, bedste søjle, time",
    "uid": "uid",
}
# The rows of a paper sheet that are not boxes. --map can give these too.
SUM_ROWS = {
    "total": "total, i alt, sum, sum i alt, total score, grand total, totalt, samlet, subtotal, column total, "
    "søjle i alt, søjletotal, balance, saldo, groundplay, grundspil, upper sum, lower sum, mellemsum, best column, "
    "bedste søjle, score, points, point, resultat, result",
    "bonus": "bonus",
    "skip": "place, plads, placering, rank, position, winner, vinder, date, dato, game, spil, average, gennemsnit",
}


@lru_cache(maxsize=4096)
def key(text: str) -> str:
    """A label without its case, spacing, punctuation, and any remark in brackets."""
    text = name_key(text[:200]).replace("×", "x")
    return re.sub(r"[\W_]", "", re.sub(r"(?<=\S)\s*\(.*\)", "", text)) or text


def _meanings(table: dict[str, str]) -> dict[str, str]:
    return {key(word): meaning for meaning, words in table.items() for word in words.split(",")}


_HEADING_MEANINGS, _SUM_MEANINGS = _meanings(_HEADINGS), _meanings(SUM_ROWS)


def heading(text: str) -> str | None:
    """What a column holds; "column 2" for the second column's totals."""
    found = re.fullmatch(r"(?:column|col|søjle|soejle|sojle|kolonne|kol)([1-9])|([1-9])(?:søjle|kolonne)", key(text))
    return f"column {found[1] or found[2]}" if found else _HEADING_MEANINGS.get(key(text))


class Labels:
    """What the labels of one file mean under one rule set, with --map going first."""

    def __init__(self, rules: Rules, mapped: dict[str, str]) -> None:
        self.rules = rules
        self.mapped = {key(label): meaning for label, meaning in mapped.items()}
        self._fields = {key(spelling): field for field in rules.fields for spelling in field.spellings}

    def field(self, label: str) -> Field | None:
        if key(label) in self.mapped:
            return self.rules.find_field(self.mapped[key(label)])
        return self._fields.get(key(label)) or self.rules.find_field(key(label))

    def other(self, label: str) -> str | None:
        """One of SUM_ROWS."""
        meaning = self.mapped.get(key(label)) or _SUM_MEANINGS.get(key(label))
        if meaning is None and re.match(r"(bonus|sum|total|i alt)\b", label.lower()):
            meaning = "bonus" if label.lower().startswith("bonus") else "total"
        return meaning if meaning in SUM_ROWS else None

    def skipped(self, label: str) -> bool:
        return self.mapped.get(key(label)) == "skip"
