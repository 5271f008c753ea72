from sheets.core import state
from sheets.core.access import Sitting
from sheets.handouts import services as handouts
from sheets.handouts.screens import current_handout


def test_a_shared_screen_has_the_last_handout_that_was_shown_to_all(cast):
    for name in ("Map", "Letter", "Poison"):
        made = handouts.save(cast.table, cast.gm.seat, None, name, f"**{name}** text")
        to = {"seats": [cast.player.seat]} if name == "Poison" else {"to_all": True}
        handouts.show(cast.table, cast.gm.seat, made.id, **to)
    table = state.load(cast.table)
    (fragment,) = current_handout(Sitting(table, table.seat(cast.onlooker.seat)), {})
    assert "<strong>Letter</strong> text" in fragment.html()
