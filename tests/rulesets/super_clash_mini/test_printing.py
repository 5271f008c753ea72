from io import BytesIO

import pytest
from pypdf import PdfReader

from rulesets.super_clash_mini import ruleset
from sheets.pdf.pages import Options, Sheet, print_sheets


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_a_sheet_a_blank_and_the_reference_take_one_page_each(table, paper):
    rules = ruleset.characters
    pages = [rules.printed_sheet(table["Volt"]), rules.printed_sheet(None), rules.gm_reference()]
    printed = print_sheets([Sheet(page) for page in pages], Options(paper=paper))
    filled, blank, reference = (
        page.extract_text() for page in PdfReader(BytesIO(printed.pdf)).pages
    )
    assert "Lightning" in filled and "Lightning" not in blank
    assert "Emperor Zero" in reference
