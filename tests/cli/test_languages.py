"""The translations, and how the language is chosen."""

import gettext
import io
import json
import re
import runpy
from string import Formatter

import pytest
from helpers import ROOT, pdf_pages

from yatzy_cli.base.vocabulary import meanings

MESSAGES_TOOL = runpy.run_path(str(ROOT / "tools/messages.py"))
LOCALE = MESSAGES_TOOL["LOCALE"]
WORDS = {path.stem: json.loads(path.read_bytes()) for path in (ROOT / "yatzy_cli/templates/words").glob("*.json")}


def placeholders(text):
    """Return the names in a message's braces, other than {count}."""
    names = {name for _text, name, _format, _conversion in Formatter().parse(text) if name}
    return names - {"count"}


@pytest.mark.parametrize("language", [path.stem for path in LOCALE.glob("*.po")])
def test_every_message_is_translated_and_compiled(language):
    catalogue = MESSAGES_TOOL["read"](language)
    compiled = gettext.GNUTranslations(io.BytesIO((LOCALE / f"{language}.mo").read_bytes()))
    # A message that is not in the catalogue is shown as it is.
    assert compiled.gettext("~ unknown") == "~ unknown"
    assert compiled.ngettext("a die", "dice", 2) == "dice"
    messages = [message for message in MESSAGES_TOOL["messages_in_code"]() if message.id]
    assert len(messages) == len(catalogue)
    for message in messages:
        if message.pluralizable:
            singular, plural = message.id
            originals = (singular, plural)
            written = catalogue[singular].string
            shown = (compiled.ngettext(singular, plural, 1), compiled.ngettext(singular, plural, 2))
        else:
            originals = (message.id,)
            written = (catalogue[message.id].string,)
            shown = (compiled.gettext(message.id),)
        assert shown == written, "translate it, and run make messages"
        for original, translation in zip(originals, shown, strict=True):
            assert placeholders(translation) == placeholders(original)
            assert ("{count}" in translation) == ("{count}" in original)


@pytest.mark.parametrize(
    ("environment", "label"),
    [
        pytest.param({"LANG": "da_DK.UTF-8"}, "Lille Straight", id="a_danish_system"),
        pytest.param({"YATZY_LANG": "da"}, "Lille Straight", id="danish_for_yatzy_alone"),
        pytest.param({"LANG": "da_DK.UTF-8", "YATZY_LANG": "en"}, "Small straight", id="yatzy_lang_comes_first"),
        pytest.param({"LANG": "fr_FR.UTF-8"}, "Small straight", id="english_where_there_is_no_translation"),
    ],
)
def test_the_language_follows_the_environment(game, monkeypatch, environment, label):
    for name, value in environment.items():
        monkeypatch.setenv(name, value)
    assert label in game("board").out


def in_first_place(standings):
    return re.findall(r"^1  (\w+)", standings, re.MULTILINE)


def test_danish_standings_have_danish_dates_decimals_and_alphabetical_order(yatzy):
    yatzy("record Åse=700 Øjvind=700 Zara=700 Ægir=700 --date 2026-12-24")
    danish = yatzy("standings --lang da").out
    english = yatzy("standings").out
    assert "24.12.2026" in danish
    assert "700,0" in danish
    assert in_first_place(danish)[:4] == ["Zara", "Ægir", "Øjvind", "Åse"]
    assert in_first_place(english)[:4] == ["Ægir", "Åse", "Øjvind", "Zara"]
    assert yatzy.json("standings --lang da") == yatzy.json("standings")
    assert "1;Zara;1;3,0" in yatzy("standings --lang da --format csv").out


def test_a_blank_sheet_in_danish(yatzy):
    yatzy("sheet --lang da")
    first_page = pdf_pages("yatzy-sheet.pdf")[0]
    for label in ("63 + plus/minus", "Enere", "Hus", "Højeste kolonne"):
        assert label in first_page


@pytest.mark.parametrize("language", WORDS)
def test_a_languages_words_are_well_formed_and_mean_one_thing(language):
    for topic, entries in WORDS[language].items():
        known_meanings = {*WORDS["en"][topic], *WORDS["da"].get(topic, ())}
        for meaning, words in entries.items():
            assert meaning in known_meanings, topic
            for word in words.split(", "):
                assert word == word.lower().strip()
                assert "," not in word
                assert meanings(topic)[word] == meaning, f"{word} means something else in another language"
