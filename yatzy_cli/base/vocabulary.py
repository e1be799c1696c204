"""The words that people type, and those in their files. Every language's are understood at all times."""

import json
from functools import cache

from yatzy_cli.base.i18n import language
from yatzy_cli.base.places import shipped


@cache
def _files() -> dict[str, dict[str, dict[str, str]]]:
    paths = sorted(shipped("templates", "words").glob("*.json"))
    return {path.stem: json.loads(path.read_bytes()) for path in paths}


@cache
def meanings(topic: str) -> dict[str, str]:
    """Return each word on a topic, with what it means. A file has the words of one meaning with commas between them."""
    return {
        word: meaning
        for topics in _files().values()
        for meaning, words in topics.get(topic, {}).items()
        for word in words.split(", ")
    }


def words_for(topic: str, meaning: str) -> list[str]:
    return [word for word, meant in meanings(topic).items() if meant == meaning]


def word_for(topic: str, meaning: str) -> str:
    """Return the first one in the request's language, or else in English."""
    own = _files().get(language(), {}).get(topic, {})
    return (own.get(meaning) or _files()["en"][topic][meaning]).split(", ")[0]
