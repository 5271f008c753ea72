from playwright.sync_api import expect
from pypdf import PdfReader


def downloaded(person, control):
    with person.page.expect_download() as download:
        control.click()
    return download.value.path()


def test_a_visitor_on_a_phone_prints_chosen_cards(visitor):
    person = visitor(phone=True)
    page, summary = person.page, person.page.locator("#sheet [role=status]")
    page.goto("/")
    page.get_by_role("link", name="Print", exact=True).click()
    page.get_by_role("link", name="Print cards").click()
    assert len(PdfReader(downloaded(person, person.button("Download the PDF").first)).pages) == 4
    expect(summary).to_have_text("36 cards on 4 sheets")
    person.inspect("cards-phone")
    person.button("Next sheet").click()
    expect(page.get_by_alt_text("The front of sheet 2")).to_be_visible()

    page.get_by_role("checkbox", name="Rogue").check()
    page.get_by_text("Choose cards and copies").click()
    page.get_by_label("Master Thief").fill("4")
    page.get_by_role("combobox", name="Backs").select_option("long-edge")
    page.get_by_role("combobox", name="Paper").select_option("letter")
    expect(summary).to_have_text("6 cards on 1 sheet")
    expect(page.get_by_alt_text("Its back")).to_be_visible()
    person.inspect("cards-phone-choices")
    front, _ = PdfReader(downloaded(person, person.button("Download the PDF").last)).pages
    assert front.extract_text().count("Master Thief") == 4
    assert front.mediabox.width == 612

    page.get_by_label("Card size").select_option("custom")
    page.get_by_label("Width × height").fill("250x290")
    expect(page.locator("#job .error")).to_contain_text("does not fit")
    expect(page.get_by_label("Width × height")).to_be_focused()
    person.inspect("cards-phone-refused")
    page.goto("/print/cards/?deck=card-rpg/professions")
    expect(summary).to_have_text("12 cards on 2 sheets")
    expect(page.get_by_role("combobox", name="Paper")).to_have_value("letter")


def test_a_deck_is_written_previewed_printed_exported_and_imported(gm):
    page, face = gm.page, gm.page.locator("#face img")
    page.goto("/decks/")
    gm.inspect("decks")
    page.get_by_label("Name of the new deck").fill("Loot")
    gm.button("New deck").click()
    empty = face.get_attribute("src")
    page.get_by_label("Title").fill("Storm Lantern")
    page.get_by_label("Text", exact=True).fill("It burns in **any** weather.\n[ ] [ ] [ ]")
    page.get_by_label("Group").fill("Treasure")
    page.get_by_text("Pick an icon and a colour").click()
    gm.button("flame").click()
    expect(face).not_to_have_attribute("src", empty)

    page.get_by_label("Colour", exact=True).fill("blurple")
    gm.button("Save and add another").click()
    expect(page.locator("#card .error")).to_contain_text("blurple")
    expect(page.get_by_label("Title")).to_have_value("Storm Lantern")
    gm.button("Colour #a8561a").click()
    expect(face).to_be_visible()
    gm.inspect("deck-editor")
    gm.button("Save and add another").click()
    expect(page.get_by_role("link", name="Storm Lantern")).to_be_visible()
    expect(page.get_by_label("Group")).to_have_value("Treasure")

    gm.button("Options").click()
    gm.inspect("deck-settings")
    page.keyboard.press("Escape")
    gm.button("Export", exact=True).click()
    gm.inspect("deck-export")
    exported = downloaded(gm, page.get_by_role("link", name="Excel")).read_bytes()
    page.keyboard.press("Escape")
    gm.button("Options").click()
    gm.button("Delete this deck").click()
    file = {"name": "Hoard.xlsx", "mimeType": "application/octet-stream", "buffer": exported}
    chooser = page.get_by_label("Or import a file")
    chooser.set_input_files(file | {"buffer": b"title,text\n,no title"})
    expect(page.locator("main .error")).to_have_text("Row 2: the title is empty.")
    expect(chooser).to_have_value("")
    chooser.set_input_files(file)
    expect(page.get_by_label("Icon", exact=True)).to_have_value("flame")

    page.get_by_role("link", name="Print it").click()
    expect(page.locator("#sheet [role=status]")).to_have_text("1 card on 1 sheet")
    (sheet,) = PdfReader(downloaded(gm, gm.button("Download the PDF"))).pages
    assert "Storm Lantern" in sheet.extract_text()

    page.get_by_role("link", name="Class powers").click()
    expect(page.get_by_alt_text("The front of sheet 1")).to_be_visible()
    gm.inspect("cards-laptop")
    gm.button("Make my own copy").click()
    expect(face).to_be_visible()
    page.emulate_media(color_scheme="dark")
    gm.inspect("deck-editor-dark")
    page.get_by_label("Title", exact=True).fill("Fury")
    gm.button("Move it later").click()
    expect(page.get_by_label("Place")).to_have_value("2")
    page.wait_for_url("**/?card=2")
    gm.button("Save", exact=True).click()  # what was typed has survived the move
    expect(page.locator(".card-list a").nth(1)).to_have_text("Fury")
    page.set_viewport_size({"width": 360, "height": 740})
    gm.inspect("deck-editor-phone")
    gm.button("Delete this card").click()
    expect(page.get_by_text("35 cards")).to_be_visible()


def test_the_choices_survive_another_decks_tab_and_going_back(visitor):
    person = visitor()
    page, summary = person.page, person.page.locator("#sheet [role=status]")
    backs = page.get_by_role("combobox", name="Backs")
    page.goto("/print/cards/")
    page.get_by_role("checkbox", name="Rogue").check()
    page.get_by_text("Choose cards and copies").click()
    page.get_by_label("Master Thief").fill("4")
    backs.select_option("long-edge")
    expect(summary).to_have_text("6 cards on 1 sheet")

    page.locator(".deck-tabs a[href*=professions]").click()
    expect(summary).to_have_text("12 cards on 2 sheets")
    expect(backs).to_have_value("long-edge")
    page.go_back()
    expect(summary).to_have_text("6 cards on 1 sheet")
    expect(backs).to_have_value("long-edge")
    expect(page.get_by_label("Master Thief")).to_have_value("4")
    front, _ = PdfReader(downloaded(person, person.button("Download the PDF").first)).pages
    assert front.extract_text().count("Master Thief") == 4
