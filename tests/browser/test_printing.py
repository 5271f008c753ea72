import re

from playwright.sync_api import expect

from tests import pdfs


def picture(person):
    return person.page.get_by_role("img", name="as it will print")


def redrawn(person, change):
    """Make a change, and wait for the preview to show it."""
    before = picture(person).get_attribute("src")
    change()
    expect(picture(person)).not_to_have_attribute("src", before)


def downloaded(person):
    with person.page.expect_download() as download:
        person.button("Download the PDF").click()
    return download.value.path().read_bytes()


def test_a_visitor_on_a_phone_prints_the_ready_made_characters_that_they_saw(visitor):
    guest = visitor(phone=True)
    page = guest.page
    page.goto("/print/")
    page.get_by_role("link", name="d20 Basic").click()
    redrawn(guest, page.get_by_label("Ready-made characters").check)
    page.get_by_label("How many").fill("101")
    expect(page.locator(".how-many .error")).to_be_visible()
    page.get_by_label("How many").fill("3")
    expect(page.get_by_text("Page 1 of 3")).to_be_visible()
    expect(page.locator(".how-many .error")).to_be_hidden()
    redrawn(guest, page.get_by_label("Letter").check)
    first = downloaded(guest)
    redrawn(guest, guest.button("Next page").click)
    expect(page.get_by_text("Page 2 of 3")).to_be_visible()
    guest.inspect("print-phone")
    assert [sheet.width for sheet in pdfs.pages_of(first)] == [612] * 3
    assert downloaded(guest) == first
    redrawn(guest, guest.button("Roll again").click)
    assert downloaded(guest) != first

    page.goto("/print/")
    expect(page.get_by_label("Letter")).to_be_checked()


def test_a_gm_prints_the_party_and_then_one_character_with_a_qr_code(gm):
    gm.new_table("d20-basic", demo=True)
    gm.page.goto("/print/")
    gm.page.locator('.print-subjects a[href*="table="]').click()
    expect(gm.page.get_by_text("Page 1 of 4")).to_be_visible()
    gm.inspect("print-laptop")
    assert len(pdfs.page_texts(downloaded(gm))) == 4

    redrawn(gm, lambda: gm.page.get_by_label("Whose sheet").select_option(label="Orc"))
    redrawn(gm, gm.page.get_by_label("QR code").check)
    (sheet,) = pdfs.pages_of(downloaded(gm))
    assert re.fullmatch(r"http://table\.test:\d+/characters/[^/]+/", sheet.hyperlinks[0]["uri"])
    gm.page.goto(sheet.hyperlinks[0]["uri"])
    expect(gm.page).to_have_title(re.compile("Orc"))


def test_a_link_to_a_sheet_that_cannot_be_printed_whole_leads_to_the_warning(gm, visitor):
    gm.new_table("d20-basic")
    guest = visitor(phone=True).join(gm.invite_link(), "Ann \U0010fffd")
    guest.act(guest.button("Random character"))
    guest.page.goto(gm.page.url.partition("?")[0] + "party.pdf")
    expect(guest.page.get_by_text("No font has U+10FFFD")).to_be_in_viewport()
    guest.inspect("print-warning")
    assert "Ann" in pdfs.text_of(downloaded(guest))
