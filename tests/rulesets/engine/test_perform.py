import pytest

from rulesets.engine import Dice, Forbidden, Malformed, Refusal, Request, Unknown
from rulesets.engine.documents import TABLE, save_game
from rulesets.engine.perform import perform
from tests.rulesets.d20_tables import fight, texts


def outcome(table, seat, action, actor=None, **params):
    request = Request(action=action, actor=actor, params=params)
    return perform(table.snapshot, table.game.seats[seat], request, Dice(1))


@pytest.mark.parametrize(
    ("seat", "action", "actor", "params", "kind", "words"),
    [
        ("gm", "dance", None, {}, Unknown, "no action called"),
        ("gm", "damage", "nobody", {"amount": 1}, Unknown, "no such character"),
        ("p1", "damage", "B", {"amount": 1}, Forbidden, "not your character"),
        ("p1", "damage", "C", {"amount": 1}, Forbidden, "not your character"),
        ("p1", "edit", "A", {"level": 9}, Forbidden, "Only the GM"),
        ("p1", "end-fight", None, {}, Forbidden, "Only the GM"),
        ("onlooker", "roll", None, {"expression": "d6"}, Forbidden, "only watch"),
        ("gm", "damage", None, {"amount": 1}, Malformed, "which character"),
        ("gm", "damage", "A", {}, Malformed, "Amount is needed"),
        ("gm", "damage", "A", {"amount": -1}, Malformed, "Amount"),
        ("gm", "damage", "A", {"amount": 1.5}, Malformed, "Amount"),
        ("gm", "damage", "A", {"amount": 1, "amuont": 2}, Malformed, "amuont"),
        ("gm", "roll", None, {"expression": "2d"}, Malformed, "."),
        ("gm", "rename", "A", {"name": " \n"}, Malformed, "cannot be empty"),
        ("gm", "create-character", None, {"name": "a\ud800"}, Malformed, "not valid text"),
        ("gm", "answer", None, {}, Malformed, "which question"),
        ("gm", "start-fight", None, {}, Refusal, "already running"),
    ],
)
def test_each_refusal_has_its_kind_and_names_its_cause(seat, action, actor, params, kind, words):
    with pytest.raises(Refusal, match=words) as refusal:
        outcome(fight(), seat, action, actor, **params)
    assert type(refusal.value) is kind


def test_an_action_works_on_a_copy_and_reports_only_the_documents_that_changed():
    table = fight()
    image = dict(table.snapshot.image)
    assert outcome(table, "gm", "damage", "A", amount=3).changes.keys() == {"A"}
    assert outcome(table, "gm", "next-turn").changes.keys() == {TABLE}
    assert outcome(table, "gm", "archive", "C").changes["C"] == (image["C"], None)
    assert save_game(table.ruleset, table.game) == image


def test_only_an_action_that_rolls_is_revealing():
    assert outcome(fight(), "p1", "attack", "A", target="C").revealing
    assert not outcome(fight(), "p1", "damage", "A", amount=3).revealing


def test_the_gm_overrides_a_rule_by_asking_to_and_the_log_says_so():
    table = fight()
    table.do("edit", "A", sp=1)
    with pytest.raises(Refusal) as refusal:
        table.do("buy", "A", item="shield")
    assert refusal.value.overridable
    with pytest.raises(Forbidden):
        table.do("buy", "A", by="p1", item="shield", override=True)
    table.do("buy", "A", item="shield", override=True)
    assert "The GM overrides the rules." in texts(table.heard_by("p2"))
    assert (table["A"].data.sp, table["A"].data.count("shield")) == (0, 1)


def test_a_result_past_a_stored_limit_is_refused():
    table = fight()
    for number in range(30):
        table.do("add-condition", "A", name=f"curse {number}")
    with pytest.raises(Refusal, match="past a limit"):
        table.do("add-condition", "A", name="one more")


def test_names_are_tidied_but_stay_text():
    table = fight()
    table.do("rename", "A", name="  Bob\x00 <b>\u202e &\n Zoe\u0308 ")
    assert table["A"].name == "Bob <b> & Zoë"
