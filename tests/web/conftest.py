import os
import shutil

import pytest
from helpers import cannot_run
from server import LAPTOP, RoomServer, Server

UNUSED_FEATURES = [
    "BackForwardCache",
    "InitialWebUI",
    "PreloadTopChromeWebUI",
    "RenderDocument",
    "SpareRendererForSitePerProcess",
    "WebUIOmniboxAimPopup",
    "WebUIOmniboxPopup",
]


@pytest.fixture
def server(yatzy):
    """A server for this computer alone, where anyone may read everything."""
    with Server(yatzy) as running:
        yield running


@pytest.fixture
def room(yatzy):
    """A server as under --lan, where a visitor with no key sees only what is being played."""
    with RoomServer(yatzy) as running:
        yield running


def installed_chromium():
    for name in ("chromium", "chromium-browser", "google-chrome"):
        if program := shutil.which(name):
            return program
    return None


@pytest.fixture(scope="session")
def browser():
    program = os.environ.get("YATZY_BROWSER") or installed_chromium()
    if not program:
        cannot_run("the pages are not tried in a browser: install Chromium, or name one in YATZY_BROWSER")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        # A browser trusts 127.0.0.1 as it does not trust a laptop on the wifi. This name for it is like the laptop's.
        flags = [f"--host-resolver-rules=MAP {LAPTOP} 127.0.0.1", "--no-proxy-server"]
        # Without a graphics card Chromium imitates one, which takes half of the tests' time.
        flags.append("--disable-gpu")
        # These start processes ahead of need, for windows and address bars that no test has.
        flags.append(f"--disable-features={','.join(UNUSED_FEATURES)}")
        yield playwright.chromium.launch(executable_path=program, args=flags)


@pytest.fixture
def phone(browser):
    """Opens an address on a new phone. No script may fail, and the security policy may refuse nothing."""
    contexts = []
    faults = []

    def note_what_the_policy_refuses(line):
        if "Content Security" in line.text:
            faults.append(line.text)

    def open_page(url, **options):
        options = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "locale": "en-GB"} | options
        context = browser.new_context(**options)
        contexts.append(context)
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", note_what_the_policy_refuses)
        page.goto(url)
        has_a_key = "#" in url
        if has_a_key:
            page.wait_for_selector("body.scorer:not(.loading)", state="attached")
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []
