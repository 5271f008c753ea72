from playwright.sync_api import expect


def test_a_deleted_table_closes_for_its_players_and_is_brought_back(gm, visitor):
    gm.new_table("d20-basic", demo=True)
    table = gm.page.url
    player = visitor(phone=True)
    player.join(gm.invite_link(), "Ana")
    gm.page.goto(f"{table}settings/")
    gm.button("Delete", exact=True).click()
    expect(player.page.get_by_role("heading", name="This table has been deleted")).to_be_visible()
    gm.inspect("deleted-tables")
    gm.page.set_viewport_size({"width": 360, "height": 740})
    gm.inspect("deleted-tables-phone")
    gm.button("Bring back").click()
    gm.connected()
    player.page.goto(table)
    player.connected()


def refusing_sockets(person, reason):
    """Returns the list of page loads from now on."""
    loads = []
    person.page.route_web_socket("**/live/*", lambda one: one.close(code=4404, reason=reason))
    person.page.on("domcontentloaded", loads.append)
    person.page.goto(person.page.url)
    return loads


def test_a_socket_that_is_refused_for_its_address_gives_one_message(gm):
    gm.new_table("d20-basic")
    loads = refusing_sockets(gm, "address")
    expect(gm.page.locator(".offline")).to_contain_text("must set GMTOOLS_URL")
    expect(gm.page.locator(".offline")).to_be_visible()
    assert len(loads) == 1
    gm.page.set_viewport_size({"width": 360, "height": 740})
    gm.inspect("wrong-address")


def test_a_page_whose_socket_alone_is_refused_reloads_only_once(gm):
    gm.new_table("d20-basic")
    loads = refusing_sockets(gm, "")
    expect(gm.page.locator(".offline")).to_contain_text("live connection is refused")
    assert len(loads) == 2
