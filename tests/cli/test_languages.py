import gettext
import io
import json
import re
import runpy
from string import Formatter

import pdfplumber
import pytest
from helpers import ROOT

from yatzy_cli.base.vocabulary import meanings

TOOL = runpy.run_path(str(ROOT / "tools/messages.py"))


def placeholders(text):
    return {name for _text, name, _format, _conversion in Formatter().parse(text) if name} - {"count"}


@pytest.mark.parametrize("code", [path.stem for path in TOOL["LOCALE"].glob("*.po")])
def test_every_message_is_translated_and_compiled(code):
    catalogue = TOOL["read"](code)
    compiled = gettext.GNUTranslations(io.BytesIO((TOOL["LOCALE"] / f"{code}.mo").read_bytes()))
    assert (compiled.gettext("~ unknown"), compiled.ngettext("a die", "dice", 2)) == ("~ unknown", "dice")
    messages = [message for message in TOOL["messages_in_code"]() if message.id]
    assert len(messages) == len(catalogue)
    for message in messages:
        if message.pluralizable:
            originals = message.id
            shown = tuple(compiled.ngettext(*message.id, count) for count in (1, 2))
        else:
            originals = (message.id,)
            shown = (compiled.gettext(message.id),)
        written = catalogue[originals[0]].string
        assert shown == (written if message.pluralizable else (written,)), "translate it, and run make messages"
        for original, text in zip(originals, shown, strict=True):
            assert placeholders(text) == placeholders(original)
            assert ("{count}" in text) == ("{count}" in original)


@pytest.mark.parametrize(
    ("environment", "label"),
    [
        ({"LANG": "da_DK.UTF-8"}, "Lille Straight"),
        ({"YATZY_LANG": "da"}, "Lille Straight"),
        ({"LANG": "da_DK.UTF-8", "YATZY_LANG": "en"}, "Small straight"),
        ({"LANG": "fr_FR.UTF-8"}, "Small straight"),
    ],
)
def test_the_language_of_the_environment(game, monkeypatch, environment, label):
    for name, value in environment.items():
        monkeypatch.setenv(name, value)
    assert label in game("board").out


def test_danish_dates_decimals_and_order(yatzy):
    yatzy("record Åse=700 Øjvind=700 Zara=700 Ægir=700 --date 2026-12-24")
    text = yatzy("standings --lang da").out
    assert "24.12.2026" in text
    assert "700,0" in text
    assert re.findall(r"^1  (\w+)", text, re.MULTILINE)[:4] == ["Zara", "Ægir", "Øjvind", "Åse"]
    assert re.findall(r"^1  (\w+)", yatzy("standings").out, re.MULTILINE)[:4] == ["Ægir", "Åse", "Øjvind", "Zara"]
    assert yatzy.json("standings --lang da") == yatzy.json("standings")
    assert "1;Zara;1;3,0" in yatzy("standings --lang da --format csv").out
    yatzy("sheet --lang da")
    with pdfplumber.open("yatzy-sheet.pdf") as pdf:
        assert all(
            word in pdf.pages[0].extract_text() for word in ("63 + plus/minus", "Enere", "Hus", "Højeste kolonne")
        )


WORDS = {path.stem: json.loads(path.read_bytes()) for path in (ROOT / "yatzy_cli/templates/words").glob("*.json")}


@pytest.mark.parametrize("code", WORDS)
def test_a_languages_words_are_well_formed_and_mean_one_thing(code):
    for topic, entries in WORDS[code].items():
        allowed = {*WORDS["en"][topic], *WORDS["da"].get(topic, ())}
        for meaning, words in entries.items():
            assert meaning in allowed, topic
            for word in words.split(", "):
                assert word == word.lower().strip()
                assert "," not in word
                assert meanings(topic)[word] == meaning, f"{word} means something else in another language"
