def test_gear_and_words_are_free_text(table):
    table.do("add-gear", "Berrin", by="p2", name="Frying pan", damage="D6")
    table.do("add-gear", "Berrin", by="p2", name="Toy sword", damage="None")
    table.do("add-gear", "Berrin", by="p2", name="Spear")
    table.do("drop-gear", "Berrin", by="p2", name="frying PAN")
    assert [(one.name, one.damage) for one in table["Berrin"].data.gear] == [
        ("Toy sword", None),
        ("Spear", "war"),
    ]
    table.do("describe", "Berrin", by="p2", calling="Cook", armor="Apron")
    (event,) = table.do("describe", "Berrin", by="p2", calling="Chef")
    assert (table["Berrin"].data.calling, table["Berrin"].data.armor) == ("Chef", "Apron")
    assert "Cook" in event.detail
