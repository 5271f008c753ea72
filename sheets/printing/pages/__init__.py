"""Draws the pages that rulesets describe with `rulesets.engine.layout`.

printed = workers.run(print_sheets, [Sheet(page, notes="...")], Options(paper="letter"))
"""

from sheets.printing.pages.job import MAX_SHEETS, Options, Sheet
from sheets.printing.pages.paging import print_sheets

__all__ = ["MAX_SHEETS", "Options", "Sheet", "print_sheets"]
