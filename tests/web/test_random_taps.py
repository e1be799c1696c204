"""Two phones tap at random, through delays, cuts, lost answers and reloads. YATZY_TAP_SEEDS sets how many times."""

import itertools
import os
import random
from collections import Counter
from typing import NamedTuple

import pytest
from playwright.sync_api import Error, expect
from tapping import PHONE
from unsteady import UnsteadyNetwork

from yatzy_cli import load_rules

SEEDS = range(int(os.environ.get("YATZY_TAP_SEEDS", 2)))
STEPS = 32
ALL_THROWS = list(itertools.product("123456", repeat=5))
NAMES = ["Anna", "Søren", "Bo"]
FIELDS = ["ones", "sixes", "full_house", "chance"]  # With so few, the phones often want the same box.
# This runs before the page's own scripts. It reads the screen at each tap on a box, and knows nothing of them.
WITNESS = """
addEventListener("click", ({ target }) => {
  if (!target.matches("#card [data-field]")) return;
  const dice = [...document.querySelectorAll("#tray :enabled")].map((die) => die.ariaLabel).join("");
  const isEmpty = target.ariaLabel.includes(": empty");
  const name = document.querySelector(".owner b").textContent;
  window.seen = dice.length === 5 && isEmpty ? [name, target.ariaLabel.split(":")[0], dice] : null;
}, true);
"""


class Tap(NamedTuple):
    """A turn as it was on the screen, such as Tap("Anna", "Chance in column 2", "66543")."""

    player: str
    box: str
    throw: str


class Scorer:
    """Someone with a phone and an unsteady network of their own. `taps` has the turns that they have tapped."""

    def __init__(self, server, phone, randomness, throws):
        self.network = UnsteadyNetwork(server)
        self.url = f"http://127.0.0.1:{self.network.port}/games/1"
        self.page = phone("about:blank", viewport=PHONE)
        self.page.add_init_script(WITNESS)
        self.page.goto(f"{self.url}#{server.link(1)['key']}")
        self.page.wait_for_selector("body.scorer:not(.loading)")
        self.randomness = randomness
        self.throws = throws
        self.taps = []

    def tap(self, *selectors):
        """Tap each at once, without waiting for the page to be ready."""
        self.page.evaluate("all => all.forEach((selector) => document.querySelector(selector).click())", selectors)

    def pick_a_card(self):
        self.tap(f".players [data-seat='{self.randomness.randrange(len(NAMES))}']")

    def score(self):
        clear_the_tray = ["#tray .die"] * 5
        faces = [f"#faces [data-face='{face}']" for face in next(self.throws)]
        self.tap(*clear_the_tray, *faces)
        for _change_of_mind in range(self.randomness.choice([0, 0, 1, 2])):
            self.pick_a_card()
            self.page.wait_for_timeout(self.randomness.choice([0, 60]))
        field = self.randomness.choice(FIELDS)
        column = self.randomness.randint(1, 3)
        self.tap(f"[data-field={field}][data-column='{column}']")
        if seen := self.page.evaluate("window.seen"):
            self.taps.append(Tap(*seen))
        self.page.evaluate("document.querySelector('dialog[open]')?.close()")

    def slow_down(self):
        self.network.delay = self.randomness.choice([0.05, 0.3])

    def lose_answers(self):
        self.network.loses_answers = True

    def reload(self):
        try:
            self.page.reload()
            self.page.wait_for_selector("body.scorer:not(.loading)", timeout=5000)
        except Error:  # The network is cut, so the phone tries again when it is back.
            self.page.wait_for_selector("body.neterror")  # Until its error page is up, Chromium goes nowhere else.
            self.network.mend()
            self.page.goto(self.url)
            self.page.wait_for_selector("body.scorer:not(.loading)")

    def do_something(self):
        weights = {
            self.score: 14,
            self.pick_a_card: 2,
            self.slow_down: 2,
            self.network.cut: 2,
            self.lose_answers: 1,
            self.network.mend: 2,
            self.reload: 1,
        }
        [action] = self.randomness.choices(list(weights), weights=weights.values())
        action()

    def shown_as_not_saved(self):
        """Mend the network, wait until nothing is on its way, and return the turns that the page warns about."""
        self.network.mend()
        expect(self.page.locator("#unsent li:not(.warning)")).to_have_count(0, timeout=30_000)
        return self.page.locator("#unsent .warning b").all_text_contents()


def saved_taps(yatzy):
    rules = load_rules("standard")
    taps = []
    for entry in yatzy.json("log --game 1")["entries"]:
        box = f"{rules.field(entry['field']).name} in column {entry['column']}"
        [throw] = entry["throws"]
        taps.append(Tap(entry["player"], box, throw))
    return taps


@pytest.mark.parametrize("seed", SEEDS)
def test_every_tap_is_saved_as_it_was_seen_or_is_shown_as_not_saved(yatzy, server, phone, request, seed):
    randomness = random.Random(seed)
    throws = iter(randomness.sample(ALL_THROWS, STEPS))  # No two taps are alike.
    yatzy("new-game", *NAMES)
    busy = Scorer(server, phone, randomness, throws)
    request.addfinalizer(busy.network.close)
    helper = Scorer(server, phone, randomness, throws)
    request.addfinalizer(helper.network.close)

    for _step in range(STEPS):
        [scorer] = randomness.choices([busy, helper], weights=[3, 1])
        scorer.do_something()

    warnings = busy.shown_as_not_saved() + helper.shown_as_not_saved()
    saved = saved_taps(yatzy)
    tapped = busy.taps + helper.taps

    # Nothing is saved twice, or without having been tapped.
    assert saved
    assert Counter(saved) <= Counter(tapped)

    # The warnings name exactly the taps that were not saved.
    not_saved = set(tapped) - set(saved)
    assert sorted(warnings) == sorted(f"{tap.player}, {tap.box}: {tap.throw}" for tap in not_saved)

    # Each phone's turns are saved in the order that they were tapped.
    for scorer in (busy, helper):
        in_the_order_saved = [tap for tap in saved if tap in scorer.taps]
        in_the_order_tapped = [tap for tap in scorer.taps if tap in saved]
        assert in_the_order_saved == in_the_order_tapped
