from rulesets.d20_adventure import printing, ruleset
from sheets.pdf.pages import Sheet, print_sheets
from tests import pdfs
from tests.cast import Cast


def printed(table, printer, *given):
    view = table.view()
    page = ruleset.at_table(view.options, printer, *given, state=view.state)
    return pdfs.text_of(print_sheets([Sheet(page)]).pdf)


def test_the_paper_has_the_tables_options_and_lists(table):
    table.do("set-options", saves="always", disaster="natural-one", unfamiliar=4, starting_level=2)
    table.do("set-suggestions", kind="twist", lines=["It rains frogs", "All is blue"])
    reference = printed(table, printing.gm_reference)
    for text in reference, printed(table, printing.printed_sheet, table["Ansa"]):
        assert "You may always" in text and "is 4 harder" in text and "10 or more" not in text
    assert "start at level 2" in reference and "1 It rains frogs" in reference


def test_the_site_prints_the_reference_with_the_tables_own_lists(db):
    gm = Cast("d20-adventure").gm
    gm.do("set-suggestions", kind="twist", lines=["It rains frogs"])
    assert "It rains frogs" in pdfs.text_of(gm.api("GET", "pages/reference.pdf").content)
