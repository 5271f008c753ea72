def test_the_page_for_leaving_says_who_gets_each_table(cast):
    assert "will pass to Player" in cast.gm.browser.get("/accounts/delete/").text
    assert cast.gm.browser.get("/accounts/download/")["Content-Type"] == "application/zip"
