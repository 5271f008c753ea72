"""Hits while they wait: the saves that may cancel them, and the armor that may blunt them."""

from pydantic import Field

from rulesets.d20_adventure import numbers
from rulesets.d20_adventure.checks import Attempt, Reply, attempt
from rulesets.d20_adventure.numbers import Character, Play, View
from rulesets.d20_adventure.state import Hit, SeenHit, is_unseen
from rulesets.d20_adventure.weapons import SIDES, Category, CategoryName, damage_die
from rulesets.engine import (
    ALL_BUT_GM,
    Choice,
    Choices,
    Model,
    Name,
    Prompt,
    Reason,
    Refusal,
    action,
    question,
)
from rulesets.engine.rpg.conditions import RemoveCondition, remove_condition
from rulesets.engine.things import Edge

MAX_WAITING = 100
NONE_WAITING = "No hits are waiting."


def parties(play: Play, hit: Hit) -> list[Character]:
    return [play.game.characters[key] for key in (hit.attacker, hit.target) if key]


def _known(play: Play) -> list[Hit]:
    return [hit for hit in play.game.state.hits if play.seat.is_gm or not is_unseen(play.game, hit)]


def find(play: Play, hit_id: str) -> Hit:
    hit = next((one for one in _known(play) if one.id == hit_id), None)
    if hit is None:
        raise Refusal("That hit is no longer waiting.", field="hit")
    return hit


def land(
    play: Play, attacker: Character | None, target: Character, weapon: str, category: CategoryName
) -> Hit:
    if len(_known(play)) >= MAX_WAITING:
        raise Refusal(f"{MAX_WAITING} hits are waiting. The GM deals their damage first.")
    source = attacker.id if attacker else None
    hit = Hit(id=play.new_id(), attacker=source, target=target.id, weapon=weapon, category=category)
    play.game.state.hits.append(hit)
    # Asking unprompted for a save against a hidden foe would give that foe away.
    if play.game.options.saves == "always" and not target.npc and not is_unseen(play.game, hit):
        _offer_save(play, hit)
    return hit


def forget(play: Play, hit: Hit) -> None:
    play.game.state.hits.remove(hit)
    play.game.prompts = [one for one in play.game.prompts if one.data.get("hit") != hit.id]


def cancel(play: Play, hit: Hit) -> None:
    """The condition that came with the hit goes with it."""
    forget(play, hit)
    target = play.game.characters[hit.target]
    if any(one.name == hit.condition for one in target.conditions):
        remove_condition.apply(play, target, RemoveCondition(name=hit.condition))


def _offer_save(play: Play, hit: Hit) -> None:
    hit.save = "allowed"
    target, unseen = play.game.characters[hit.target], is_unseen(play.game, hit)
    source = play.game.characters[hit.attacker].name if hit.attacker else hit.weapon
    text = f"{'Something' if unseen else source} hits {target.name}. Roll Fighting to save?"
    play.ask("save", text, character=target, quiet=unseen, data={"hit": hit.id})


def roll_save(play: Play, hit: Hit, modifier: int = 0, edge: Edge | None = None) -> Attempt:
    target = play.game.characters[hit.target]
    challenge = numbers.challenge_between(target, play.game.characters.get(hit.attacker or ""))
    number = numbers.number_for(target, "fighting", modifier, challenge, purpose="saves")
    return attempt(play, target, "Save", number, edge)


def settle_save(play: Play, hit: Hit, tried: Attempt) -> None:
    hit.save = "failed"
    target = play.game.characters[hit.target]
    text = f"{target.name} {'saves: the hit is cancelled' if tried.success else 'fails to save'}."
    play.say(
        "save",
        text,
        about=parties(play, hit)[::-1],
        rolls=[tried.roll],
        detail=tried.detail,
        tone="good" if tried.success else "bad",
        data={"success": tried.success},
    )
    if is_unseen(play.game, hit):
        play.say("save", text, about=[target], rolls=[tried.roll], to=ALL_BUT_GM)
    if tried.success:
        cancel(play, hit)


@question("save")
def save(play: Play, prompt: Prompt, params: Reply) -> None:
    hit = next(one for one in play.game.state.hits if one.id == prompt.data["hit"])
    if params.decline:
        hit.save, target = "none", play.game.characters[hit.target]
        play.say("save", f"{target.name} takes the hit.", about=[target], tone="quiet")
    else:
        settle_save(play, hit, roll_save(play, hit, params.modifier, params.edge))


def label(view: View, hit: SeenHit) -> str:
    source = view.characters[hit.attacker].name if hit.attacker else hit.weapon
    return f"{source} hits {view.characters[hit.target].name}"


def none_waiting(view: View, actor: None) -> Reason:
    return None if view.state.hits else NONE_WAITING


def waiting(view: View, actor: None) -> Choices:
    return {"hit": [Choice(hit.id, label(view, hit)) for hit in view.state.hits]}


def can_be_saved(view: View, hit: SeenHit) -> bool:
    return hit.save == "none" and not view.characters[hit.target].npc


def _savable(view: View, actor: None) -> Choices:
    hits = [hit for hit in view.state.hits if can_be_saved(view, hit)]
    return {"hit": [Choice(hit.id, label(view, hit)) for hit in hits]}


def _none_savable(view: View, actor: None) -> Reason:
    if _savable(view, actor)["hit"]:
        return None
    return "Only a character saves, and once for each hit." if view.state.hits else NONE_WAITING


class SomeHits(Model):
    hit: str | None = Field(None, description="All of them, if left out.")


@action("allow-save", "Allow a save", who="gm", when=_none_savable, choices=_savable)
def allow_save(play: Play, params: SomeHits) -> None:
    chosen = [find(play, params.hit)] if params.hit else play.game.state.hits
    savable = [one for one in chosen if one.save == "none" and not parties(play, one)[-1].npc]
    if not savable:
        raise Refusal("Only a character saves, and once for each hit.", field="hit")
    # A hidden foe's hit is never given away in passing, along with those that the table saw.
    for hit in [one for one in savable if not is_unseen(play.game, one)] or savable:
        _offer_save(play, hit)
        about = parties(play, hit)
        play.say("allow-save", f"{about[-1].name} may save.", about=about, tone="quiet")


class OneHit(Model):
    hit: str | None = Field(None, description="The latest, if left out.")


def _chosen(play: Play, params: OneHit) -> Hit:
    return find(play, params.hit) if params.hit else play.game.state.hits[-1]


class Proof(OneHit):
    proof: bool = True


@action("mark-proof", "Armor is proof", who="gm", when=none_waiting, choices=waiting)
def mark_proof(play: Play, params: Proof) -> None:
    hit = _chosen(play, params)
    hit.proof, about = params.proof, parties(play, hit)
    text = f"{about[-1].name}’s armor is {'' if hit.proof else 'not '}proof against a hit."
    detail = f"{hit.weapon}: d{damage_die(hit.category, hit.proof)}"
    if hit.proof:
        detail += f", from d{SIDES[hit.category]}"
    play.say("armor", text, about=about, detail=detail, tone="quiet")


@action("cancel-hit", "Cancel a hit", who="gm", when=none_waiting, choices=waiting)
def cancel_hit(play: Play, params: OneHit) -> None:
    hit = _chosen(play, params)
    about = parties(play, hit)
    play.say("cancel-hit", f"The GM cancels a hit on {about[-1].name}.", about=about)
    cancel(play, hit)


class Hazard(Model):
    source: Name = Field("A trap", examples=["A falling rock"])
    damage: Category = "skirmishing"


@action("add-hit", "Hit with a trap or a fall", who="gm")
def add_hit(play: Play, actor: Character, params: Hazard) -> None:
    land(play, None, actor, params.source, params.damage)
    text = f"{params.source} hits {actor.name}."
    play.say("hazard", text, about=[actor], detail=f"d{SIDES[params.damage]}", tone="bad")
