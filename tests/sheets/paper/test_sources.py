"""What every installed game offers for print."""

import pytest

from rulesets.engine.registry import all_rulesets
from sheets.paper import sources
from sheets.pdf.pages import Options, print_sheets
from tests import pdfs

RPGS = [pytest.param(one, id=one.id) for one in all_rulesets() if one.is_rpg]
PRINTING = [pytest.param(one, id=one.id) for one in all_rulesets() if one.is_rpg or one.printables]


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize("ruleset", PRINTING)
def test_each_designed_page_is_one_tidy_page(ruleset, paper):
    sheets = sources.extra_sheets(ruleset) if ruleset.printables else []
    if ruleset.characters:
        sheets += sources.blank_sheets(ruleset) + sources.random_sheets(ruleset, 1, seed=1)
    if ruleset.characters and ruleset.characters.gm_reference:
        sheets += sources.reference_sheets(ruleset)
    printed = print_sheets(sheets, Options(paper))
    assert (printed.pages, printed.warnings) == (len(sheets), [])
    if paper == "letter":  # the tighter fit
        assert pdfs.outside_margins(printed.pdf) == []
        assert pdfs.overlapping_words(printed.pdf) == []


@pytest.mark.parametrize("ruleset", RPGS)
def test_ready_made_characters_have_different_names_and_a_seed_repeats_them(ruleset):
    sheets = sources.random_sheets(ruleset, 8, seed=5)
    assert len({sheet.page.title for sheet in sheets}) == 8
    assert sheets == sources.random_sheets(ruleset, 8, seed=5)
    assert sheets != sources.random_sheets(ruleset, 8, seed=6)
