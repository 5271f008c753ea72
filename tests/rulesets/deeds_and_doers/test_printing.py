from io import BytesIO

import pytest
from pypdf import PdfReader

from rulesets.deeds_and_doers import ruleset
from sheets.pdf.pages import Options, Sheet, print_sheets


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_a_sheet_a_blank_and_the_reference_take_one_page_each(table, paper):
    rules = ruleset.characters
    pages = [rules.printed_sheet(table["Maud"]), rules.printed_sheet(None), rules.gm_reference()]
    printed = print_sheets([Sheet(page) for page in pages], Options(paper=paper))
    filled, blank, reference = (
        page.extract_text() for page in PdfReader(BytesIO(printed.pdf)).pages
    )
    assert "bell-ringer" in filled and "bell-ringer" not in blank
    assert "does not carry its published rules" in reference
