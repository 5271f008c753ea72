"""Axe takes seconds for a whole screen, so it is not asked again about what it has passed.

Its rules for markup run on the whole of any screen that has a new shape: an element, with its
attributes and ancestors, at this width. Its rules for colour run in both themes on each new look:
a kind of element, with its ink, its type and all that lies behind it.
"""

from collections import Counter
from pathlib import Path

from axe_playwright_python.sync_playwright import Axe

AXE = Axe().axe_script
CHECK = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")
TRIES = 3  # axe gives no verdict on a look that is covered up, and on some it never does

_settled = set()
_tries = Counter()


def violations(page):
    settled = " ".join(_settled)
    while (report := page.evaluate(CHECK, settled)) is None:
        page.evaluate(f"{AXE}; null")
    if not report["violations"]:
        _tries.update(report["tried"])
        _settled.update(report["passed"], (key for key in report["tried"] if _tries[key] >= TRIES))
    return report["violations"]
