"""For games that several people play in turn."""

from tests.browser.people import PATIENCE


def whoever(people, selector):
    """The person whose screen shows this, once one does."""
    for _ in range(PATIENCE // 50):
        for person in people:
            if person.page.locator(selector).count():
                return person
        people[0].page.wait_for_timeout(50)
    raise AssertionError(f"Nobody sees {selector}")
