from django.core.files.uploadedfile import SimpleUploadedFile


def test_a_gm_exports_from_the_page_and_imports_from_the_home_page(cast):
    cast.player.add("Brakka")
    file = cast.gm.browser.get(f"/tables/{cast.table}/export/")
    assert 'attachment; filename="the-sunken-keep-' in file["Content-Disposition"]
    upload = {"file": SimpleUploadedFile("keep.json", file.content)}
    page = cast.outsider.browser.post("/tables/import/", upload, follow=True)
    assert "The Sunken Keep is imported" in page.text
    assert "Brakka" in page.text
