from tests.server import PASSWORD


def test_the_gm_chooses_who_gets_a_table_and_by_default_nobody_does(cast):
    gm = cast.gm
    gm.user.set_password(PASSWORD)
    gm.user.save()
    gm.browser.force_login(gm.user, "django.contrib.auth.backends.ModelBackend")
    page = gm.browser.get("/accounts/delete/").text
    assert page.index("Close the table") < page.index("Hand it to Player")
    assert " selected" not in page
    form = {"password": PASSWORD, f"heir-{cast.table}": cast.guest.seat}
    gm.browser.post("/accounts/delete/", form)
    assert cast.guest.api("GET", "export").status_code == 200
    assert cast.player.api("GET", "export").status_code == 403
