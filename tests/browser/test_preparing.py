import json

from playwright.sync_api import expect

from tests.browser.people import PHONE
from tests.cast import character_file
from tests.pictures import picture_file


def upload(content, name="upload.png"):
    return {"name": name, "mimeType": "application/octet-stream", "buffer": content}


def open_prepare(gm):
    gm.page.get_by_role("link", name="Prepare").click()
    expect(gm.page.get_by_role("heading", name="Prepare")).to_be_visible()


def new_form(gm, section):
    fold = gm.page.locator(f"#{section} .new")
    if fold.get_attribute("open") is None:
        fold.locator("summary").click()
    return fold


def make(gm, section, name, **fields):
    form = new_form(gm, section)
    for label, value in {"Name": name, **fields}.items():
        field = form.get_by_label(label).first
        field.set_input_files(value) if label == "Picture" else field.fill(value)
    form.get_by_role("button", name="Save the").click()
    return gm.page.locator(f"#{section} article", has_text=name)


def shown_picture(image):
    image.scroll_into_view_if_needed()
    expect(image).to_have_js_property("naturalWidth", 400)


def test_a_foe_made_once_serves_another_table_and_is_replaced_only_on_request(gm):
    gm.new_table("d20-basic")
    open_prepare(gm)
    make(gm, "library", "Bog troll", HP="31", Notes="Fears fire.")
    expect(gm.page.locator("#library .error")).to_contain_text("Defense")
    make(gm, "library", "Bog troll", Defense="12", Attack="4")
    expect(gm.page.locator("#own-foes")).to_contain_text("HP 31")
    stronger = character_file("Bog troll", {"fixed": {"max_hp": 44}})
    file = upload(json.dumps(stronger).encode(), "troll.json")
    new_form(gm, "library").get_by_label("import a character file").set_input_files(file)
    expect(gm.page.locator("#own-foes")).to_contain_text("HP 44")
    gm.button("Edit Bog troll").click()
    editor = gm.page.locator("#own-foes form")
    expect(editor.get_by_label("Notes")).to_have_value("Fears fire.")
    editor.get_by_label("HP").fill("45")
    editor.get_by_label("Portrait").set_input_files(upload(picture_file("teal", (400, 300))))
    gm.inspect("library-editor")
    editor.get_by_label("HP").press("Enter")
    shown_picture(gm.page.locator("#own-foes img"))

    gm.new_table("d20-basic")
    gm.button("Add foes").click()
    gm.page.get_by_label("How many").fill("2")
    gm.inspect("add-foes-library")
    gm.act(gm.button("Bog troll"))
    expect(gm.row("Bog troll 2")).to_contain_text("45/45")
    gm.button("Add foes").click()
    gm.act(gm.button("Wolf", exact=True))
    gm.row("Wolf").get_by_role("button").click()
    expect(gm.sheet.locator("h2")).to_have_text("Wolf")
    gm.act(gm.button("Ally"))
    expect(gm.page.get_by_role("heading", name="Allies")).to_be_visible()
    gm.inspect("sides")
    gm.sheet.get_by_text("rename, archive").click()
    gm.button("Save to my library").click()
    expect(gm.toast).to_have_text("Wolf is in your library.")


def test_tables_handouts_notes_and_portraits_reach_whom_they_are_for(gm, visitor):
    gm.new_table("d20-basic", demo=True)
    link = gm.invite_link()
    ana, ben = visitor(phone=True).join(link, "Ana"), visitor(phone=True).join(link, "Ben")
    open_prepare(gm)
    make(gm, "encounters", "Ambush at the ford", Foes="4 goblins, a hidden ogre", Notes="Mud.")
    make(gm, "random-tables", "Pockets", Rows="1-3 Lint\n3-6 Lint too")
    expect(gm.page.locator("#random-tables .error")).to_contain_text("both have 3")
    expect(gm.page.get_by_label("Rows")).to_have_value("1-3 Lint\n3-6 Lint too")
    pockets = make(gm, "random-tables", "Pockets", Rows="1-3 Lint\n4-6 Lint and 2d6 silver")
    pockets.get_by_role("button", name="Roll in secret").click()
    expect(pockets.get_by_role("status")).to_contain_text("Lint")
    picture = upload(picture_file("teal", (400, 300)))
    letter = make(gm, "handouts", "The letter", Text="Come **alone**.", Picture=picture)
    shown_picture(letter.get_by_role("img"))
    expect(make(gm, "notes", "The mayor", Text="He did it.")).to_be_visible()
    letter.get_by_label("Ana").check()
    letter.get_by_label("Ana").press("Enter")
    expect(ana.page.locator(".handout")).to_contain_text("Come alone.")
    shown_picture(ana.page.locator(".handout img"))
    ana.inspect("handout-phone")
    gm.inspect("prepare-full")

    gm.page.reload()
    gm.inspect("prepare-list")
    gm.page.get_by_role("link", name="Back to the table").click()
    gm.connected()
    gm.act(gm.button("Roll on Pockets for all"))
    expect(ben.log).to_contain_text("Pockets: Lint")
    assert not any(word in str(ben.received) for word in ("alone", "letter", "in secret"))
    gm.act(gm.button("Put away The letter"))
    expect(ana.page.locator(".handout")).to_have_count(0)
    gm.act(gm.button("Show to all The letter"))
    expect(ben.page.locator(".handout")).to_contain_text("Come alone.")
    gm.page.locator(".prepared summary", has_text="The letter").click()
    gm.page.locator(".prepared").get_by_label("Ben").check()
    gm.act(gm.button("Show to these only"))
    expect(ana.page.locator(".handout")).to_have_count(0)
    gm.act(gm.button("Put away The letter"))
    gm.act(gm.button("Show to all The letter"))
    gm.act(gm.button("Join in Ambush"))
    expect(gm.page.locator(".prepared").get_by_text("Mud.")).to_be_visible()
    gm.page.locator(".prepared").get_by_text("The mayor").click()
    expect(gm.page.locator("#module").get_by_text("He did it.")).to_be_visible()

    ana.act(ana.button("Random character").first)
    ana.sheet.get_by_text("rename, archive").click()
    field = ana.sheet.locator("input[type=file]")
    field.set_input_files(upload(b"not a picture"))
    expect(ana.sheet.locator(".error")).to_contain_text("not a picture that can be read")
    field.set_input_files(picture)
    shown_picture(ana.sheet.locator("img.portrait"))
    shown_picture(gm.row("Ana").locator("img"))
    ana.inspect("portrait-phone")
    gm.inspect("table-prepared")

    gm.row("Ana").get_by_role("button").click()
    gm.act(gm.button("Join the fight"))
    gm.act(gm.button("Make it their turn"))
    expect(ana.page.locator(".handout img")).to_be_hidden()
    expect(ben.page.locator(".handout img")).to_be_visible()


def test_an_encounter_is_adjusted_and_started_from_a_phone(gm):
    gm.new_table("d20-adventure")
    gm.page.set_viewport_size(PHONE)
    open_prepare(gm)
    card = make(gm, "encounters", "Ambush", Foes="a black knight, 4 goblins")
    count = card.get_by_label("How many of Goblin")
    count.fill("40")
    card.get_by_role("button", name="Place only").click()
    expect(card.get_by_role("alert").first).to_contain_text("from 1 to 30")
    count.fill("1")
    for _ in range(5):
        count.press("ArrowUp")
    expect(count).to_have_attribute("value", "6")
    card.get_by_label("Hidden").last.check()
    card.get_by_role("button", name="Take out Black knight").click()
    expect(card.locator(".foes li")).to_have_count(1)
    expect(card.get_by_label("How many of Goblin")).to_have_value("6")
    gm.inspect("prepare-phone")
    gm.page.reload()
    card.get_by_role("heading").click()
    card.get_by_role("button", name="Place only").click()
    gm.connected()
    expect(gm.row("hidden")).to_have_count(6)


def test_a_note_changed_in_two_tabs_loses_neither_text(gm):
    gm.new_table("card-rpg")
    open_prepare(gm)
    here = make(gm, "notes", "Plot", Text="First")
    expect(here).to_be_visible()
    other = gm.page.context.new_page()
    other.goto(gm.page.url)
    there = other.locator("#notes article")
    there.get_by_role("heading").click()
    for card, text in ((there, "Theirs"), (here, "Mine")):
        card.locator(".editor > summary").click()
        card.get_by_label("Text").fill(text)
        card.get_by_role("button", name="Save").click()
        expect(card.locator(".excerpt")).to_have_text("Theirs")
    expect(here.get_by_role("alert")).to_contain_text("changed elsewhere")
    expect(here.get_by_label("Text")).to_have_value("Mine")
    here.get_by_role("button", name="Save").click()
    expect(here.locator(".excerpt")).to_have_text("Mine")
    here.locator(".editor > summary").click()
    here.get_by_role("button", name="Delete").click()
    expect(here).to_have_count(0)
