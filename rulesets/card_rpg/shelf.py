"""Many cards at once for a table: from its own spreadsheet, or from a list of things."""

from pydantic import Field

from rulesets.card_rpg import workshop
from rulesets.card_rpg.cards import FATES, KINDS, USED_UP, Design, face_of, standard_card
from rulesets.card_rpg.hands import design_named
from rulesets.card_rpg.homebrew import RULES, as_design
from rulesets.card_rpg.professions import PROFESSIONS
from rulesets.card_rpg.skills import folded, listed
from rulesets.card_rpg.state import Play
from rulesets.card_rpg.terms import FIELDS, read_terms
from rulesets.engine import GM_ONLY, Document, Malformed, Model, Refusal, action, validated
from rulesets.engine.cards import Card
from rulesets.engine.things import Thing, checked

_AFTER: dict[str, Document] = {
    FATES["spent"]: {"use": "spent", "back": "usual"},
    USED_UP: {"use": "spent", "back": "usual"},
    FATES["once"]: {"use": "once", "back": "usual"},
    FATES["kept"]: {"use": "kept", "back": "usual"},
    "Kept until cured": {"use": "held", "back": "usual"},
    **{f"Spent for the {back}": {"use": "spent", "back": back} for back in ("scene", "night")},
    **{f"Ends with the {back}": {"use": "held", "back": back} for back in ("scene", "night")},
}
_HELD = face_of(Design(name="Any", use="held")).when


def _fate(card: Card) -> Document:
    if not card.after:
        return {}
    known = next((one for words, one in _AFTER.items() if folded(words) == folded(card.after)), {})
    if not known:
        raise Malformed(f"Its “after” must be {listed([f'“{one}”' for one in _AFTER])}.")
    is_held = known["use"] == "kept" and folded(card.when) == folded(_HELD)
    return {**known, "use": "held"} if is_held else known


def _read(play: Play, card: Card, has_terms: bool) -> workshop.NewCard:
    """What the file does not say stays as the table has it."""
    earlier = design_named(play.game.state, card.title) or standard_card(card.title)
    fields = earlier.model_dump(include=set(Design.model_fields) - {"when"}) if earlier else {}
    if has_terms:
        fields = {k: v for k, v in fields.items() if k not in FIELDS} | read_terms(card.stats)
    words = {"kind": card.kind, "icon": card.icon.lower(), "note": card.gm_note}
    fields |= {"name": card.title, "text": card.text, **_fate(card)}
    new = validated(workshop.NewCard, fields | {k: v for k, v in words.items() if v})
    new.note = new.note or play.game.state.notes.get(new.name, "")
    new.icon = "" if new.icon == KINDS[new.kind][1] else new.icon
    plain = [one.model_copy(update={"when": ""}) for one in (earlier, new) if one]
    if card.when not in [face_of(one).when for one in plain]:
        new.when = card.when
    return new


def _take(play: Play, card: Card, has_terms: bool) -> bool:
    """Whether it was the table's. A row of the game's own that is unchanged is passed over."""
    name, state = folded(card.title), play.game.state
    if name in PROFESSIONS:
        pools = {row.label: row.value for row in card.stats}
        dice = validated(workshop.ProfessionDice, {"profession": name, "pools": pools})
        if changed := _differs(play, dice):
            workshop.edit_dice.apply(play, dice)
        return changed
    standard = standard_card(card.title)
    if (
        standard
        and card.text.partition("\n")[0] == standard.text
        and not design_named(state, card.title)
    ):
        return False
    workshop.make_card.apply(play, _read(play, card, has_terms))
    return True


def _differs(play: Play, dice: workshop.ProfessionDice) -> bool:
    now = PROFESSIONS[dice.profession].dice | play.game.state.dice.get(dice.profession, {})
    return any(now[skill] != pool for skill, pool in dice.pools.items())


class ManyCards(Model):
    cards: list[Card] = Field([], max_length=500, description="As a deck's spreadsheet has them.")
    things: list[Thing] = Field([], max_length=500)


@action("make-cards", "Take in cards", who="gm")
def make_cards(play: Play, params: ManyCards) -> None:
    """Each takes the place of the table's card of its name, in every hand too."""
    names = [folded(one.title) for one in params.cards if not standard_card(one.title)]
    if twice := next((one for one in params.cards if names.count(folded(one.title)) > 1), None):
        raise Refusal(f"Two cards are called {twice.title}. Rename one.", field="cards")
    has_terms = any(card.stats and folded(card.title) not in PROFESSIONS for card in params.cards)
    taken, name = 0, ""
    try:
        for card in params.cards:
            name = card.title
            taken += _take(play, card, has_terms)
        for thing in params.things:
            name, design = thing.name, as_design(checked(RULES, thing))
            note = play.game.state.notes.get(design.name, "")
            workshop.make_card.apply(play, workshop.NewCard(**design.model_dump(), note=note))
            taken += 1
    except Refusal as refusal:
        raise Refusal(f"{name}: {refusal}", field="cards" if params.cards else "things") from None
    play.say("edit", f"The GM takes in {taken} card{'' if taken == 1 else 's'}.", to=GM_ONLY)
