"""What the tests in a browser do with a page."""

from playwright.sync_api import expect

expect.set_options(timeout=15_000)


def throw(page, dice):
    for face in dice:
        page.locator("#faces").get_by_label(face).tap()
    expect(page.locator(".offer").first).to_be_visible()


def box(page, field, column=1):
    return page.locator(f"[data-field={field}][data-column='{column}']")


def whose(page):
    return page.locator(".players [aria-current] span")


def tap(page, name, **options):
    page.wait_for_timeout(450)  # Sooner, a tap counts as the second of a double one.
    page.get_by_role("button", name=name, **options).tap()


def says(page, text):
    expect(page.locator("#status")).to_contain_text(text)


def slow_down(page, milliseconds=1000):
    conditions = {"offline": False, "latency": milliseconds, "downloadThroughput": -1, "uploadThroughput": -1}
    session = page.context.new_cdp_session(page)
    session.send("Network.enable")
    session.send("Network.emulateNetworkConditions", conditions)


def hidden_among(page, selector):
    """The texts of those that are not wholly in view, are cut short, or have something else over them."""
    found = page.evaluate(
        """selector => [...document.querySelectorAll(selector)].map(part => {
          const { left, right, top, bottom } = part.getBoundingClientRect(), x = (left + right) / 2;
          const isInside = left >= 0 && top >= 0 && right <= innerWidth + 1 && bottom <= innerHeight + 1;
          const isFree = [top + 2, bottom - 2].every(y => part.contains(document.elementFromPoint(x, y)));
          const isWhole = part.scrollWidth <= part.clientWidth + 1;
          return isInside && isFree && isWhole ? null : part.ariaLabel ?? part.textContent;
        })""",
        selector,
    )
    assert found
    return [text for text in found if text is not None]
