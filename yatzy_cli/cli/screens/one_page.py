"""This module makes a screen that is one page of text, with no prompt."""

from typing import Any

from prompt_toolkit.application import Application
from prompt_toolkit.formatted_text import AnyFormattedText
from prompt_toolkit.key_binding import KeyBindings
from prompt_toolkit.layout import FormattedTextControl, Layout, Window

from yatzy_cli.cli.screens.styles import ESCAPE_WAIT_SECONDS, STYLE, colour_depth, screen_output


def one_page(text: AnyFormattedText, keys: KeyBindings) -> Application[Any]:
    app: Application[Any] = Application(
        Layout(Window(FormattedTextControl(text), always_hide_cursor=True)),
        style=STYLE,
        key_bindings=keys,
        full_screen=True,
        color_depth=colour_depth(),
        output=screen_output(),
    )
    app.ttimeoutlen = ESCAPE_WAIT_SECONDS
    return app
