from sheets.core.models import Table


def new_table(member, **form):
    reply = member.browser.post("/tables/new/", {"ruleset": "d20-basic", **form})
    return Table.objects.get(pk=reply.url.split("/")[2]).name


def test_no_two_new_tables_look_alike(cast):
    assert [new_table(cast.gm), new_table(cast.gm), new_table(cast.player)] == [
        "GM’s d20 Basic",
        "GM’s d20 Basic 2",
        "Player’s d20 Basic",
    ]
    demos = [new_table(cast.gm, demo="1") for _ in range(2)]
    assert demos == ["d20 Basic demo", "d20 Basic demo 2"]


def test_a_name_that_was_typed_is_kept(cast):
    assert new_table(cast.gm, name="The Sunken Keep") == "The Sunken Keep"
