from playwright.sync_api import expect

from tests.server import PASSWORD


def test_a_table_moves_to_another_account_and_the_first_is_deleted(gm, visitor, tmp_path):
    gm.new_table("d20-basic", demo=True)
    gm.page.goto(f"{gm.page.url}settings/")
    gm.inspect("keeping-export")
    with gm.page.expect_download() as download:
        gm.page.get_by_role("link", name="Export", exact=True).click()
    download.value.save_as(file := tmp_path / "table.json")
    (cut := tmp_path / "cut.json").write_bytes(file.read_bytes()[:-50])

    heir = visitor(phone=True, color_scheme="dark")
    heir.sign_up("Heir")
    heir.inspect("keeping-home")
    heir.button("Import a table").click()
    dialog = heir.page.get_by_role("dialog")
    dialog.get_by_label("Table file").set_input_files(cut)
    dialog.get_by_role("button", name="Import", exact=True).click()
    expect(dialog).to_contain_text("The file is cut short")
    heir.inspect("keeping-refused")
    dialog.get_by_label("Table file").set_input_files(file)
    dialog.get_by_role("button", name="Import", exact=True).click()
    heir.connected()
    expect(heir.page.get_by_text("is imported")).to_be_visible()
    expect(heir.row("Orc")).to_have_count(1)
    heir.inspect("keeping-imported")
    heir.page.goto("/accounts/delete/")
    heir.inspect("keeping-delete-phone")

    gm.page.goto("/accounts/")
    gm.page.get_by_role("link", name="Delete my account").click()
    gm.page.get_by_label("Your password").fill("not that one")
    gm.button("for good").click()
    expect(gm.page.locator("main form")).to_contain_text("That is not your password")
    gm.inspect("keeping-delete")
    gm.page.get_by_label("Your password").fill(PASSWORD)
    gm.button("for good").click()
    expect(gm.page.get_by_text("Your account is deleted")).to_be_visible()
