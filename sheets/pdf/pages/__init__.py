"""Draws the pages that rulesets describe with `rulesets.engine.layout`.

printed = workers.run(print_sheets, [Sheet(page, notes="...")], Options(paper="letter"))
"""

from sheets.pdf.pages.job import MAX_SHEETS, Options, Sheet
from sheets.pdf.pages.paging import print_sheets

__all__ = ["MAX_SHEETS", "Options", "Sheet", "print_sheets"]
