"""Moving the party, ticking things off, and showing the players a passage or a picture."""

import re
from collections.abc import Sequence

from django.utils.translation import gettext as _
from pydantic import Field

from rulesets.engine import GM_ONLY, Event, Model, Refusal, Unknown
from rulesets.engine.events import ALL_BUT_GM
from rulesets.engine.exploration import MAX_SHOWN, Shown, Whereabouts
from rulesets.engine.play import AnyPlay
from sheets.adventures import texts
from sheets.adventures.attachments import ON_ENTER
from sheets.adventures.reader.model import Place
from sheets.adventures.running.acting import TICKED, VISITED, Doing, do
from sheets.adventures.running.tidying import clear_for_a_new_place
from sheets.cartography.readers.writing import ENTRANCE, UNNAMED

_ASIDE = re.compile(r"\s*[(\[].*")  # as in "Vestry (trapped)"
_EMPHASIS = re.compile(r"[*\\]|\b_+|_+\b")


class Entering(Model):
    id: str
    place: str = Field(description="Its key.")
    unnamed: bool = Field(False, description="Keep the place's name from the players.")


class Ticking(Model):
    id: str
    what: str = Field(description="A place's key, or the id of a button or a passage.")
    done: bool = True


class Showing(Model):
    id: str
    what: str = Field(description="The id of a read-aloud passage, or of a picture.")


def public_name(place: Place) -> str:
    return _ASIDE.sub("", place.name)[:80] or f"area {place.label}"


def way_in(places: Sequence[Place]) -> Place | None:
    """A map's file numbers its rooms in its own way, so its entrance is seldom the first."""
    return max(places, key=lambda one: one.name == ENTRANCE, default=None)


def enter(table_id: str, seat_id: str, asked: Entering, *, key: str = "") -> list[Event]:
    def deed(doing: Doing) -> list[Event]:
        text = texts.find_adventure(doing.sitting, asked.id)
        if (place := text.read.place(asked.place)) is None:
            raise Unknown(_("There is no such place in %(name)s.") % {"name": text.name})
        name = "" if asked.unnamed or place.name == UNNAMED else public_name(place)

        def rule(play: AnyPlay) -> None:
            state, progress = play.game.exploration, doing.progress(play, text.id)
            if not state.here or (state.here.adventure, state.here.key) != (text.id, place.key):
                state.here = Whereabouts(adventure=text.id, key=place.key, name=name)
                clear_for_a_new_place(play)
                _tell_of_entering(play, place, name, again=place.key in progress.marked(VISITED))
            progress.mark(VISITED, place.key)
            for follow in ON_ENTER:
                follow(doing.table, play, text.id, place.key)

        return doing.run(rule, only_if_changed=True)

    return do(table_id, seat_id, "enter-place", key, deed)


def _tell_of_entering(play: AnyPlay, place: Place, name: str, *, again: bool) -> None:
    went = "The party returns to" if again else "The party enters"
    if name:
        play.say("place", f"{went} {name.rstrip('.')}.", data={"place": name})
        return
    own = public_name(place)
    play.say("place", f"{went} {own.rstrip('.')}.", data={"place": own}, to=GM_ONLY)
    play.say("onward", "The party moves on.", to=ALL_BUT_GM)


def tick(table_id: str, seat_id: str, asked: Ticking, *, key: str = "") -> list[Event]:
    def deed(doing: Doing) -> list[Event]:
        text = texts.find(doing.sitting, asked.id)
        if asked.what in text.read.sections:
            words = text.section(asked.what).heading or text.name
        elif passage := text.read.read_aloud.get(asked.what):
            words = _plain(passage.text)
        else:
            words = text.button(asked.what).text

        def rule(play: AnyPlay) -> None:
            doing.progress(play, text.id).mark(TICKED, asked.what, asked.done)
            said = f"{'Done' if asked.done else 'Not done after all'}: {words[:80].rstrip('.')}."
            play.say("tick", said, tone="quiet", to=GM_ONLY)

        return doing.run(rule, only_if_changed=True)

    return do(table_id, seat_id, "tick", key, deed)


def show(table_id: str, seat_id: str, asked: Showing, *, key: str = "") -> list[Event]:
    def deed(doing: Doing) -> list[Event]:
        text = texts.find(doing.sitting, asked.id)
        passage = text.read.read_aloud.get(asked.what)
        if passage is None and asked.what not in text.pictures.values():
            raise Unknown(_("Those words have changed. Look at the text again."))
        if passage and len(passage.text) > MAX_SHOWN:
            sentence = _("A passage to show can be %(limit)s characters at most. Split it in two.")
            raise Refusal(sentence % {"limit": f"{MAX_SHOWN:,}"})

        def rule(play: AnyPlay) -> None:
            shown = play.game.exploration.shown = Shown(source=text.id, id=asked.what)
            if passage:
                shown.text = passage.text
                doing.progress(play, text.id).mark(TICKED, passage.id)
                play.say("read-aloud", _plain(passage.text))
            else:
                shown.picture = asked.what
                play.say("picture", "The GM shows a picture.")

        return doing.run(rule, only_if_changed=True)

    return do(table_id, seat_id, "show-passage", key, deed)


def _plain(markdown: str) -> str:
    return " ".join(_EMPHASIS.sub("", markdown).split())
