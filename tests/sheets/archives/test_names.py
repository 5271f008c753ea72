def test_a_table_imported_beside_its_original_can_be_told_from_it(cast):
    file = cast.gm.api("GET", "export").json()
    for importer, name in ((cast.gm, f"{file['name']} (imported)"), (cast.outsider, file["name"])):
        made = importer.api("POST", "/tables/import", file).json()["id"]
        assert importer.api("GET", f"/tables/{made}").json()["name"] == name
