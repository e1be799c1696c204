"""This module knows the words that people type, and those in their files.

The words of every language are understood at all times. They are in templates/words/, by topic and then by meaning:
in the topic "answers", the meaning "yes" has the words "y, yes, yes please".
"""

import json
from functools import cache

from yatzy_cli.base.i18n import language
from yatzy_cli.base.places import shipped


@cache
def _word_files() -> dict[str, dict[str, dict[str, str]]]:
    """Return the words by language, topic and meaning. Those of one meaning are one text, with commas between them."""
    paths = sorted(shipped("templates", "words").glob("*.json"))
    return {path.stem: json.loads(path.read_bytes()) for path in paths}


@cache
def meanings(topic: str) -> dict[str, str]:
    """Return what each word on a topic means, in all the languages."""
    meaning_by_word = {}
    for topics in _word_files().values():
        for meaning, words in topics.get(topic, {}).items():
            for word in words.split(", "):
                meaning_by_word[word] = meaning
    return meaning_by_word


def words_for(topic: str, meaning: str) -> list[str]:
    """Return the words that have this meaning, in all the languages."""
    return [word for word, meant in meanings(topic).items() if meant == meaning]


def word_for(topic: str, meaning: str) -> str:
    """Return the first word with this meaning in the request's language, or else in English."""
    topics = _word_files().get(language(), {})
    words = topics.get(topic, {}).get(meaning)
    if not words:
        words = _word_files()["en"][topic][meaning]
    return words.split(", ")[0]
