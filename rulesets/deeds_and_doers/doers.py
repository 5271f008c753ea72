"""Making a doer, and keeping their description and belongings."""

from pydantic import Field

from rulesets.deeds_and_doers.sheet import Character, Play, Seen, Sheet, View
from rulesets.engine import (
    Choice,
    Choices,
    Dice,
    Foe,
    Model,
    Name,
    Reason,
    Refusal,
    Text,
    action,
    read_data,
    validated,
)

IDEAS = read_data(__file__, "ideas.toml")
DENIZENS = [
    Foe(name=name, note=description, data={"description": description})
    for name, description in IDEAS["denizens"].items()
]


class NewDoer(Model):
    name: Name
    description: Text = ""
    belongings: Text | list[Name] = Field("", description="A list, or one thing on each line.")


@action("create-character", "Create a doer")
def create_character(play: Play, params: NewDoer) -> None:
    things = params.belongings
    if isinstance(things, str):
        things = [line for line in things.splitlines() if line.strip()]
    sheet = validated(Sheet, {"description": params.description, "belongings": things})
    doer = play.add_character(params.name, sheet)
    play.say("arrive", f"Here {doer.name} enters the tale.", about=[doer], detail=sheet.description)


def random_doer(dice: Dice) -> tuple[str, Sheet]:
    description = f"{dice.choice(IDEAS['pasts'])} who {dice.choice(IDEAS['quirks'])}."
    sheet = Sheet(description=description, belongings=dice.shuffled(IDEAS["belongings"])[:3])
    return f"{dice.choice(IDEAS['names'])} {dice.choice(IDEAS['bynames'])}", sheet


class Description(Model):
    description: Text = ""


def denizen(params: Description) -> Sheet:
    return Sheet(description=params.description)


@action("describe", "Change the description")
def describe(play: Play, actor: Character, params: Description) -> None:
    actor.data.description = params.description
    text = f"{actor.name} is described anew."
    play.say("describe", text, about=[actor], detail=params.description, tone="quiet")


class Belonging(Model):
    name: Name = Field(title="Belonging", examples=["a coil of rope"])


def _told(character: Character, thing: str) -> str:
    """What a denizen carries is the GM's secret."""
    return thing if character.numbers_are_open else "something"


@action("add-belonging", "Add a belonging")
def add_belonging(play: Play, actor: Character, params: Belonging) -> None:
    actor.data.belongings.append(params.name)
    play.say("loot", f"{actor.name} came by {_told(actor, params.name)}.", about=[actor])


def _take(character: Character, wanted: str) -> str:
    held = character.data.belongings
    alike = (one for one in held if one.casefold() == wanted.casefold())
    thing = wanted if wanted in held else next(alike, None)
    if thing is None:
        raise Refusal(f"{character.name} does not have {wanted}.", field="name")
    held.remove(thing)
    return thing


def _empty_handed(view: View, actor: Seen) -> Reason:
    return None if actor.numbers()[0].belongings else f"{actor.name} has no belongings."


def _held(view: View, actor: Seen) -> Choices:
    return {"name": [Choice(thing, thing) for thing in actor.numbers()[0].belongings]}


@action("drop-belonging", "Part with a belonging", when=_empty_handed, choices=_held)
def drop_belonging(play: Play, actor: Character, params: Belonging) -> None:
    thing = _told(actor, _take(actor, params.name))
    play.say("belonging", f"{actor.name} parted with {thing}.", about=[actor])


class Gift(Belonging):
    target: str


def companions(view: View, actor: Seen) -> list[Seen]:
    return [one for one in view.company if one.id != actor.id]


def _cannot_give(view: View, actor: Seen) -> Reason:
    return _empty_handed(view, actor) if companions(view, actor) else "No other doer is here."


def _gifts(view: View, actor: Seen) -> Choices:
    return {**_held(view, actor), "target": [Choice(o.id, o.name) for o in companions(view, actor)]}


@action("give-belonging", "Hand over a belonging", when=_cannot_give, choices=_gifts)
def give_belonging(play: Play, actor: Character, params: Gift) -> None:
    target = play.character(params.target)
    if target is actor or target.unhired_npc:
        raise Refusal("Choose another doer.", field="target")
    thing = _take(actor, params.name)
    target.data.belongings.append(thing)
    if actor.hidden:
        play.say("loot", f"{target.name} came by {thing}.", about=[target])
    else:
        play.say("belonging", f"{actor.name} gave {target.name} {thing}.", about=[actor, target])
