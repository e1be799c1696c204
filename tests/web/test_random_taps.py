"""Two phones tap at random, through delays, cuts, lost answers and reloads. YATZY_TAP_SEEDS sets how many times."""

import itertools
import os
import random
from collections import Counter

import pytest
from playwright.sync_api import Error, expect
from tapping import PHONE
from unsteady import UnsteadyNetwork

from yatzy_cli import load_rules

STEPS = 32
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


class Scorer:
    def __init__(self, server, phone, dice, throws):
        self.network = UnsteadyNetwork(server)
        self.url = f"http://127.0.0.1:{self.network.port}/games/1"
        self.page = phone("about:blank", viewport=PHONE)
        self.page.add_init_script(WITNESS)
        self.page.goto(f"{self.url}#{server.link(1)['key']}")
        self.page.wait_for_selector("body.scorer")
        self.dice = dice
        self.throws = throws
        self.taps = []

    def tap(self, *selectors):
        """Tap each at once, without waiting for the page to be ready."""
        self.page.evaluate("all => all.forEach((selector) => document.querySelector(selector).click())", selectors)

    def pick_a_card(self):
        self.tap(f".players [data-seat='{self.dice.randrange(len(NAMES))}']")

    def score(self):
        self.tap(*["#tray .die"] * 5, *(f"#faces [data-face='{face}']" for face in next(self.throws)))
        for _change_of_mind in range(self.dice.choice([0, 0, 1, 2])):
            self.pick_a_card()
            self.page.wait_for_timeout(self.dice.choice([0, 60]))
        self.tap(f"[data-field={self.dice.choice(FIELDS)}][data-column='{self.dice.randint(1, 3)}']")
        if seen := self.page.evaluate("window.seen"):
            self.taps.append(tuple(seen))
        self.page.evaluate("document.querySelector('dialog[open]')?.close()")

    def slow_down(self):
        self.network.delay = self.dice.choice([0.05, 0.3])

    def lose_answers(self):
        self.network.loses_answers = True

    def reload(self):
        try:
            self.page.reload()
            self.page.wait_for_selector("body.scorer", timeout=5000)
        except Error:  # The network is cut, so the phone tries again when it is back.
            self.page.wait_for_selector("body.neterror")  # Until its error page is up, Chromium goes nowhere else.
            self.network.mend()
            self.page.goto(self.url)
            self.page.wait_for_selector("body.scorer")

    def not_saved(self):
        self.network.mend()
        expect(self.page.locator("#unsent li:not(.warning)")).to_have_count(0, timeout=30_000)
        return self.page.locator("#unsent .warning b").all_text_contents()


def saved_taps(yatzy):
    rules = load_rules("standard")
    return [
        (entry["player"], f"{rules.field(entry['field']).name} in column {entry['column']}", *entry["throws"])
        for entry in yatzy.json("log --game 1")["entries"]
    ]


@pytest.mark.parametrize("seed", range(int(os.environ.get("YATZY_TAP_SEEDS", 2))))
def test_every_tap_is_saved_as_it_was_seen_or_is_shown_as_not_saved(yatzy, server, phone, request, seed):
    dice = random.Random(seed)
    throws = iter(dice.sample(list(itertools.product("123456", repeat=5)), STEPS))  # No two taps are alike.
    yatzy("new-game", *NAMES)
    scorers = [Scorer(server, phone, dice, throws) for _phone in range(2)]
    for scorer in scorers:
        request.addfinalizer(scorer.network.close)
    for _step in range(STEPS):
        (scorer,) = dice.choices(scorers, weights=[3, 1])
        steps = {
            scorer.score: 14,
            scorer.pick_a_card: 2,
            scorer.slow_down: 2,
            scorer.network.cut: 2,
            scorer.lose_answers: 1,
            scorer.network.mend: 2,
            scorer.reload: 1,
        }
        dice.choices(list(steps), weights=steps.values())[0]()
    named = [line for scorer in scorers for line in scorer.not_saved()]
    saved = saved_taps(yatzy)
    tapped = [tap for scorer in scorers for tap in scorer.taps]
    assert saved
    assert Counter(saved) <= Counter(tapped)
    assert sorted(named) == sorted(f"{name}, {place}: {throw}" for name, place, throw in set(tapped) - set(saved))
    for scorer in scorers:
        assert [tap for tap in saved if tap in scorer.taps] == [tap for tap in scorer.taps if tap in saved]
