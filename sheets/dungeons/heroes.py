"""Four ready-made heroes, whom players take as they arrive."""

from django.utils.translation import gettext as _

from rulesets.engine import Event, Forbidden, Model, Refusal
from rulesets.engine.game import AnyCharacter
from rulesets.engine.play import AnyPlay
from rulesets.engine.rpg.cast import arrive
from sheets.adventures import texts
from sheets.adventures.running import places
from sheets.adventures.running.acting import Doing, do
from sheets.core import log, state
from sheets.core.writing import locked
from sheets.dungeons import generator

FREE = "free-heroes"  # among an adventure's marks


class Taking(Model):
    hero: str


def has_party(table: state.TableState) -> bool:
    return any(not one.npc for one in table.snapshot.game.characters.values())


def set_out(table_id: str, seat_id: str) -> list[Event]:
    """For a generated dungeon, they are the very four for whom its fights were sized."""

    def deed(doing: Doing) -> list[Event]:
        if has_party(doing.table):
            raise Refusal(_("This table has its heroes already."))
        text = _in_play(doing.table)
        order = generator.order_in(text.read.introduction.text) if text else None

        def rule(play: AnyPlay) -> None:
            party = generator.Party(play.ruleset, [], play.game.options)
            for hero in generator.new_heroes(order or generator.Order(), party):
                arrival = arrive(play, hero)
                if text:
                    doing.progress(play, text.id).mark(FREE, arrival.id)

        return doing.run(rule)

    arrivals = do(table_id, seat_id, "set-out", "", deed)
    return [*arrivals, *enter_the_first_place(table_id, seat_id)]


def enter_the_first_place(table_id: str, seat_id: str) -> list[Event]:
    table = state.load(table_id)
    text = _in_play(table)
    first = places.way_in(text.read.places) if text else None
    if text is None or first is None or table.snapshot.game.exploration.here:
        return []
    return places.enter(table_id, seat_id, places.Entering(id=text.id, place=first.key))


def _in_play(table: state.TableState) -> texts.Text | None:
    listed = texts.in_play(table)
    return texts.lookup(table, listed.id) if listed else None


def free_at(table: state.TableState) -> list[AnyCharacter]:
    """Only those who set out unplayed. Other characters that the GM runs are not for the taking."""
    game = table.snapshot.game
    marked = {key for progress in game.exploration.progress for key in progress.marked(FREE)}
    heroes = (one for one in game.characters.values() if one.id in marked)
    return [one for one in heroes if not (one.owner or one.npc or one.hidden)]


def take(table_id: str, seat_id: str, asked: Taking, *, key: str = "") -> list[Event]:
    with locked(table_id) as writer:
        seat = writer.table.seat(seat_id)
        if seat.role != "player":
            raise Forbidden(_("Only a player can take a hero."))
        if earlier := writer.earlier(seat, "take-hero", key):
            return log.events_for(seat, earlier)
        if asked.hero not in [one.id for one in free_at(writer.table)]:
            raise Refusal(_("That hero is not free. Choose another."))

        def rule(play: AnyPlay) -> None:
            hero = play.game.characters[asked.hero]
            hero.owner = seat.id
            for progress in play.game.exploration.progress:
                progress.mark(FREE, hero.id, on=False)
            play.say("assign", f"{seat.name} now plays {hero.name}.", about=[hero])

        return log.events_for(seat, writer.run(seat, "take-hero", rule, key))
