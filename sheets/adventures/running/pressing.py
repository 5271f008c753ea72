"""What a tap on a button in a text does."""

from collections.abc import Iterator, Sequence

from django.utils.translation import gettext as _
from pydantic import Field

from rulesets.engine import (
    GM_ONLY,
    Dice,
    Document,
    Event,
    Malformed,
    Model,
    Refusal,
    Request,
    Ruleset,
)
from rulesets.engine.conversion import convert_harm, convert_treasure
from rulesets.engine.exploration import Hazard
from rulesets.engine.foreign import Harm, Loot, Treasure
from rulesets.engine.perform import perform
from rulesets.engine.play import AnyPlay
from rulesets.engine.sharing import add_to_stash
from rulesets.engine.thing import MAX_QUANTITY, Thing
from sheets.adventures import texts
from sheets.adventures.reader.buttons import (
    CheckButton,
    FoesButton,
    LootButton,
    RollButton,
    TableButton,
)
from sheets.adventures.running import foes, hazards, tables
from sheets.adventures.running.acting import TICKED, Doing, do
from sheets.adventures.running.tidying import clear_finished
from sheets.adventures.texts import Text
from sheets.compendium.services.entries import things_named

MAX_HOLDERS = 100


class Pressing(Model):
    id: str
    button: str
    fight: bool = Field(True, description="False brings foes on without starting a fight.")
    call: Document = Field({}, description="Further parameters of the game's call for a roll.")
    how_many: int | None = Field(
        None,
        ge=1,
        le=MAX_HOLDERS,
        description="For treasure that says “each”, and not of how many.",
    )


class Uncounted(Malformed):
    """Treasure that comes with each of an unknown number. The GM is asked for it."""


def press(table_id: str, seat_id: str, asked: Pressing, *, key: str = "") -> list[Event]:
    def deed(doing: Doing) -> list[Event]:
        text = texts.find(doing.sitting, asked.id)
        match button := text.button(asked.button):
            case FoesButton():
                return foes.bring(doing, text, button, fight=asked.fight)
            case CheckButton():
                return _check(doing, text, button, asked.call)
            case RollButton():
                return _roll(doing, text, button)
            case LootButton():
                return _loot(doing, text, button, asked.how_many)
            case TableButton():
                return doing.run(tables.rule_for(doing.table, doing.seat, text, button.table))
        raise Refusal(_("That button only opens a place. Enter it to move the party."))

    return do(table_id, seat_id, "press", key, deed)


def harm_in(ruleset: Ruleset, button: CheckButton | RollButton) -> Harm | None:
    """Its damage, if the game says how to deal it."""
    return button.harm if button.harm and convert_harm(ruleset, button.harm) else None


def _check(doing: Doing, text: Text, button: CheckButton, more: Document) -> list[Event]:
    def rule(play: AnyPlay) -> None:
        clear_finished(doing, play, text)
        hazards.call(play, button.check, harm_in(play.ruleset, button), more)
        doing.progress(play, text.id).mark(TICKED, button.id)

    return doing.run(rule)


def _roll(doing: Doing, text: Text, button: RollButton) -> list[Event]:
    if harm := harm_in(doing.table.ruleset, button):

        def rule(play: AnyPlay) -> None:
            play.game.exploration.hazard = Hazard(harm=harm)
            clear_finished(doing, play, text)
            play.say("hazard", f"Who takes {button.text}?", tone="quiet", to=GM_ONLY)

        return doing.run(rule, only_if_changed=True)
    # As the action itself, so that a GM with real dice is asked for them.
    request = Request(action="roll", params={"expression": button.dice, "secret": True})
    return doing.record(perform(doing.table.snapshot, doing.seat, request, Dice()))


def _loot(doing: Doing, text: Text, button: LootButton, how_many: int | None) -> list[Event]:
    def rule(play: AnyPlay) -> None:
        progress = doing.progress(play, text.id)
        if button.id in progress.marked(TICKED):
            raise Refusal(_("The party has taken that already. Untick it to give it again."))
        if button.is_uncounted and how_many is None:
            sentence = _("The text says “%(words)s”, but not how many there are.")
            raise Uncounted(sentence % {"words": button.text}, field="how_many")
        progress.mark(TICKED, button.id)
        clear_finished(doing, play, text)

        def total_of(dice: str) -> int:
            roll = play.roll(None, dice, "Treasure", secret=True)
            play.say(
                "amount",
                f"The dice for the treasure come to {roll.total:,}.",
                rolls=[roll],
                to=GM_ONLY,
            )
            return roll.total

        loot = loot_of(play.ruleset, button.treasure(total_of, how_many))
        add_to_stash(play, *_as_in_the_compendium(doing.table.id, loot.things), money=loot.money)
        if not (loot.things or loot.money):
            play.say("no-loot", f"{button.text}: that comes to nothing.", tone="quiet", to=GM_ONLY)

    return doing.run(rule)


def _as_in_the_compendium(table_id: str, found: Sequence[Thing]) -> Iterator[Thing]:
    known = things_named(table_id, [one.name for one in found])
    for one in found:
        own = known.get(one.name)
        yield (
            own.model_copy(update={"quantity": one.quantity}) if own and own.kind == "item" else one
        )


def loot_of(ruleset: Ruleset, treasure: Treasure) -> Loot:
    """A game that says nothing of treasure gets it as it is written."""
    if loot := convert_treasure(ruleset, treasure):
        return loot
    things = [
        Thing(name=name[:80], quantity=min(left, MAX_QUANTITY))
        for name, count in (*treasure.coins.items(), *treasure.items)
        for left in range(count, 0, -MAX_QUANTITY)[:100]
    ]
    return Loot(treasure.text, things=things)
