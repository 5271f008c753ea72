"""Draws the pages that rulesets describe with `rulesets.engine.layout`.

printed = workers.run(print_sheets, [Sheet(page, notes="...")], Options(paper="letter"))
"""

from .job import MAX_SHEETS, Options, Sheet
from .paging import print_sheets

__all__ = ["MAX_SHEETS", "Options", "Sheet", "print_sheets"]
