"""What the tests in a browser do with a page."""

from pathlib import Path

from playwright.sync_api import expect

expect.set_options(timeout=15_000)

PHONE = {"width": 360, "height": 640}
TABLET = {"width": 1024, "height": 768}
TELEVISION = {"width": 1920, "height": 1080}
_LAYOUT_CHECK = Path(__file__).with_name("layout.js").read_text("utf-8")


def tap_dice(page, dice):
    for face in dice:
        page.locator(f"#faces [data-face='{face}']").tap()


def throw(page, dice):
    """Tap the dice, and wait until the card shows what they give."""
    tap_dice(page, dice)
    expect(page.locator(".offer").first).to_be_visible()


def box(page, field, column=1):
    return page.locator(f"button[data-field={field}][data-column='{column}']")


def whose(page):
    """Return the name on the card that is shown."""
    return page.locator(".owner b")


def show_card(page, name):
    page.locator(".players").get_by_text(name, exact=True).tap()


def after_a_moment(page):
    page.wait_for_timeout(360)  # Sooner, a tap in the same place counts as the second of a double one.


def tap(page, name, **options):
    """Tap the button that has that name."""
    after_a_moment(page)
    page.get_by_role("button", name=name, **options).tap()


def open_more(page):
    page.locator("#more").evaluate("more => { more.open = true; }")


def says(page, text):
    expect(page.locator("#status")).to_contain_text(text)


def warns(page, text):
    expect(page.locator("#warning")).to_contain_text(text)
    expect(page.locator("#warning")).to_be_visible()


def faults_in_layout(page):
    page.evaluate("new Promise(requestAnimationFrame)")  # The projector fits its letters when the size has changed.
    return page.evaluate(_LAYOUT_CHECK)


def places_to_tap(page):
    """Return the links, buttons and fields that are shown, each as its name and where it is."""
    return page.evaluate(
        """() => [...document.querySelectorAll("a, button, summary, input, select")]
          .filter(part => part.checkVisibility({ visibilityProperty: true }))
          .map(part => {
            const { left, top } = part.getBoundingClientRect();
            const name = part.dataset.label || part.name || part.textContent.trim();
            return `${name} at ${Math.round(left)}, ${Math.round(top)}`;
          })"""
    )


def slow_down(page, milliseconds=1000):
    conditions = {"offline": False, "latency": milliseconds, "downloadThroughput": -1, "uploadThroughput": -1}
    session = page.context.new_cdp_session(page)
    session.send("Network.enable")
    session.send("Network.emulateNetworkConditions", conditions)


def lose_the_request(route):
    """Given to `page.route`, this keeps the request from reaching the server."""
    route.abort()


def lose_the_answer(route):
    """Given to `page.route`, this lets the request reach the server, but the page never hears that it did."""
    route.fetch()
    route.abort()


def hidden_among(page, selector):
    """Return the texts of the parts that are not wholly in view, are cut short, or have something else over them."""
    found = page.evaluate(
        """selector => [...document.querySelectorAll(selector)].map(part => {
          const { left, right, top, bottom } = part.getBoundingClientRect();
          const x = (left + right) / 2;
          const isInside = left >= 0 && top >= 0 && right <= innerWidth + 1 && bottom <= innerHeight + 1;
          const isFree = [top + 2, bottom - 2].every(y => part.contains(document.elementFromPoint(x, y)));
          const isWhole = part.scrollWidth <= part.clientWidth + 1;
          return isInside && isFree && isWhole ? null : part.ariaLabel ?? part.textContent;
        })""",
        selector,
    )
    assert found
    return [text for text in found if text is not None]
