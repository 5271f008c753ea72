"""Reads how a card is played, and fills in what the player left out."""

from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from rulesets.card_rpg import flow
from rulesets.card_rpg.cards import Face
from rulesets.card_rpg.checks import Circumstances
from rulesets.card_rpg.hands import affliction_called
from rulesets.card_rpg.numbers import status_of
from rulesets.card_rpg.powers import FORMS
from rulesets.card_rpg.rolling import rescuers
from rulesets.card_rpg.skills import folded, listed
from rulesets.card_rpg.state import Cast, Character, Play, TargetNumber
from rulesets.engine import Line, Malformed, Name, Refusal

VOLLEY = (20, 12, 10, 8, 6, 4)
ON_ONESELF = {*FORMS, "Frenzy", "Leadership", "Radiance", "Illusion"}
ANY_CHOICE = {"Enchanting Performance"}
_AIMLESS_CHOICES = {"trick", "track", "fight"}


def _until_a_blank(targets: Any) -> Any:
    """In a volley, a shot with no target is the end: the later ones do not move up."""
    return targets[: targets.index("")] if isinstance(targets, list) and "" in targets else targets


class PlayCard(Circumstances):
    card: Name
    target: Name | None = Field(None, description="A character or a foe.")
    targets: Annotated[list[Name], BeforeValidator(_until_a_blank)] = Field(
        [], max_length=100, description="Several, or [] for nobody at the table."
    )
    choice: Line = Field("", description="One of the card's ways, such as a poison's effect.")
    subject: Line = Field("", description="A thing or person in the story, or a question.")
    difficulty: TargetNumber | None = Field(None, description="For a roll that is not at a foe.")
    shots: int | None = Field(None, ge=1, le=len(VOLLEY), description="Of an Arrow Storm.")

    def is_in_the_story(self, face: Face) -> bool:
        """Whether the player has said that it is aimed at nobody who has a sheet."""
        nobody = "targets" in self.model_fields_set and not self.targets
        return nobody or self.difficulty is not None or bool(self.subject and face.aim != "foes")


def read_cast(play: Play, actor: Character, face: Face, params: PlayCard) -> Cast:
    named = [*([params.target] if params.target else []), *params.targets]
    targets = [flow.aim_at(play, reference) for reference in named]
    choice = _choice(play, actor, face, params.choice, targets)
    if face.name in ON_ONESELF or choice in ("fight", "rescue"):
        targets = []
    elif face.reach == "self":
        targets = [actor]
    elif not (targets or params.is_in_the_story(face) or choice in _AIMLESS_CHOICES):
        targets = _usual_targets(play, actor, face, choice)[: params.shots]
    _check_targets(actor, face, choice, targets)
    keys = [one.id for one in targets]
    return Cast(card=face.name, by=actor.id, targets=keys, choice=choice, subject=params.subject)


def _suffering(play: Play, kinds: list[str]) -> list[Character]:
    """Those in sight who have one of these afflictions."""

    def suffers(one: Character) -> bool:
        cards = [] if one.unhired_npc else [held.face.affliction for held in one.data.cards]
        conditions = [affliction_called(play.game.state, c.name) for c in one.conditions]
        return any(kind in kinds for kind in [*cards, *conditions])

    everyone = play.game.characters.values()
    return [one for one in everyone if not (one.hidden or one.absent) and suffers(one)]


def _choice(play: Play, actor: Character, face: Face, given: str, targets: list[Character]) -> str:
    if given and face.name in ANY_CHOICE:
        return given
    if given:
        choice = str(folded(given)).replace("judgment", "judgement")
        if choice not in face.choices:
            ways = f"Choose {listed(face.choices)}." if face.choices else "This card has no choice."
            raise Malformed(ways, field="choice")
        return choice
    if face.name == "Banish or Exorcise":
        possessed = _suffering(play, ["possession"])
        to_free = any(one in possessed or not one.unhired_npc for one in targets or possessed)
        return "exorcise" if to_free else "banish"
    if face.name == "Silent Stalker":
        can_rescue = face in rescuers(actor.data, play.game.state.rolls.get(actor.id))
        return "rescue" if can_rescue else "track"
    return face.choices[0] if face.choices else ""


def _usual_targets(play: Play, actor: Character, face: Face, choice: str) -> list[Character]:
    if choice == "exorcise":
        return _one_of(_suffering(play, ["possession"]), face)
    if face.reach == "several" and face.aim == "friend":
        return play.game.company
    if face.clears:
        patients = [one for one in _suffering(play, list(face.clears)) if not one.unhired_npc]
        return _one_of(patients, face) or [actor]
    if face.aim == "friend":
        return [] if choice == "move" else [actor]
    foes = flow.standing_foes(play)
    if face.aim == "foes":
        return foes[: len(VOLLEY)] if face.name == "Arrow Storm" else foes
    if face.aim != "other":
        return []
    called = [task.foe for _, task in flow.calls_on(play, actor)]
    if called:
        return [foe for foe in foes if foe.id in called]
    is_attack = "violence" in face.succeeds or not face.succeeds
    return foes if len(foes) == 1 and is_attack else []


def _one_of(patients: list[Character], face: Face) -> list[Character]:
    if len(patients) > 1:
        names = listed([one.name for one in patients])
        raise Refusal(f"{face.name} helps one person. Choose {names}.", field="target")
    return patients


def _check_targets(actor: Character, face: Face, choice: str, targets: list[Character]) -> None:
    if len({one.id for one in targets}) < len(targets):
        raise Refusal("Each target must be a different one.", field="targets")
    if len(targets) > 1 and face.aim != "foes" and face.reach != "several":
        raise Refusal(f"{face.name} has one target.", field="targets")
    if face.name == "Arrow Storm" and len(targets) > len(VOLLEY):
        raise Refusal("An Arrow Storm has six shots at most.", field="targets")
    if face.aim == "friend" or choice == "exorcise":
        return
    for target in targets:
        if target is actor:
            raise Refusal(f"Play {face.name} on somebody else.", field="target")
        if not target.unhired_npc and (
            face.name == "Arrow Storm" or choice in ("banish", "weaken")
        ):
            raise Refusal(f"{target.name} is not a foe.", field="target")
        if status_of(target) in ("beaten", "dead"):
            raise Refusal(f"{target.name} is already {status_of(target)}.", field="target")
