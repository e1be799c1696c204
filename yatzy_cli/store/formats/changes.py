"""A history as a table."""

from yatzy_cli.core.documents import Document, Section
from yatzy_cli.core.history import Change, History


def change_documents(history: History) -> list[Document]:
    return [{**change._asdict(), "replaces": list(change.replaces)} for change in history]


def read_history(tables: Section) -> History:
    return History(
        Change(
            each.id(),
            each.number("stamp", 0, 10**15),
            each.get("key", str),
            each.document.get("value"),
            each.each("replaces", str),
        )
        for each in tables.tables("changes")
    )
