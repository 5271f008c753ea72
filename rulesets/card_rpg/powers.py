"""What a card does once nothing stands in its way."""

from collections.abc import Callable

from rulesets.card_rpg import effects, harm
from rulesets.card_rpg.cards import AfflictionName, Face
from rulesets.card_rpg.numbers import effect_on
from rulesets.card_rpg.outcomes import work_on
from rulesets.card_rpg.rolling import share_roll
from rulesets.card_rpg.sheet import Animal
from rulesets.card_rpg.state import Cast, Character, Play

FORMS = {"Become Bird": "bird", "Become Mammal": "mammal", "Become Reptile": "reptile"}
ILLUSION_MINUTES = 10

Power = Callable[[Play, Cast, Character, Character | None], None]
"""(play, cast, who played it, its target)"""


def _animal_buddy(play: Play, cast: Cast, actor: Character, target: Character | None) -> None:
    if cast.choice == "fight":
        animal = actor.data.animal or Animal()
        text = f"{animal.name} fights beside {actor.name}"
        die = play.game.options.size_dice[animal.size]
        effects.begin(
            play, cast.card, actor, actor, text=text, role="animal", die=die, lasts="adventure"
        )
    else:
        _strike(play, cast, actor, target)


def _banish(play: Play, cast: Cast, actor: Character, target: Character | None) -> None:
    if target is None:
        return
    if cast.choice == "exorcise":
        harm.cure(play, target, ["possession"])
    elif cast.choice == "weaken":
        _strike(play, cast, actor, target)
    else:
        harm.beat(play, target, "leaves for good, unharmed")


def _become(play: Play, cast: Cast, actor: Character, target: Character | None) -> None:
    if earlier := effect_on(play.game.state, actor.id, "form"):
        effects.end(play, earlier)
    shape = f"{FORMS[cast.card]}{f' ({cast.subject})' if cast.subject else ''}"
    text = f"{actor.name} is a {shape}"
    die = play.game.options.size_dice[cast.choice]
    effects.begin(play, cast.card, actor, actor, text=text, role="form", die=die)


def _what(cast: Cast, target: Character | None) -> str:
    return target.name if target else cast.subject[:1].upper() + cast.subject[1:] or "Something"


def _bless(play: Play, cast: Cast, actor: Character, target: Character | None) -> None:
    text, wards = f"{_what(cast, target)} is holy", ["curse", "possession"]
    effects.begin(play, cast.card, actor, target, text=text, wards=wards, lasts="adventure")


def _frenzy(play: Play, cast: Cast, actor: Character, target: Character | None) -> None:
    text = f"{actor.name} is in a frenzy"
    effects.begin(play, cast.card, actor, actor, text=text, role="frenzy", die=20)


def _resize(play: Play, cast: Cast, actor: Character, target: Character | None) -> None:
    if target:
        effects.end_all(play, lambda one: (one.card, one.on) == (cast.card, target.id))
    grows = cast.choice == "grow"
    text = f"{_what(cast, target)} is {'giant' if grows else 'tiny'}"
    giant = {"role": "giant", "die": 12} if grows else {}
    effects.begin(play, cast.card, actor, target, text=text, lasts="dismissed", **giant)


def _illusion(play: Play, cast: Cast, actor: Character, target: Character | None) -> None:
    text = f"{actor.name} keeps up an illusion{f' ({cast.subject})' if cast.subject else ''}"
    effects.begin(
        play, cast.card, actor, None, text=text, lasts="minutes", minutes=ILLUSION_MINUTES
    )


def _leadership(play: Play, cast: Cast, actor: Character, target: Character | None) -> None:
    if actor.id in play.game.state.rolls:
        share_roll(play, actor)
    else:  # the GM has let it be played ahead of the roll
        text = f"{actor.name} will lead with their next roll"
        effects.begin(play, cast.card, actor, actor, text=text, role="lead")


def _poison(play: Play, cast: Cast, actor: Character, target: Character | None) -> None:
    if target is None:
        return
    kinds: dict[str, AfflictionName] = {"illness": "illness", "death": "death"}
    kind = kinds.get(cast.choice, "poison")
    if _is_unprotected(play, target, kind):
        harm.afflict(
            play, target, harm.status_card(play, kind, "" if kind in kinds else cast.choice)
        )
        _strike(play, cast, actor, target)


def _possess(play: Play, cast: Cast, actor: Character, target: Character | None) -> None:
    if target and not (cast.past_wards or _is_unprotected(play, target, "possession")):
        return
    effects.end_all(
        play,
        lambda one: (
            one.role == "possession"
            and (one.by == actor.id or (target is not None and one.on == target.id))
        ),
    )
    if target:
        harm.afflict(play, target, harm.status_card(play, "possession", f"by {actor.name}"))
    host = target.name if target else cast.subject or "a creature"
    text = f"{actor.name} sleeps, and possesses {host}"
    effects.begin(play, cast.card, actor, target, text=text, role="possession")


def _is_unprotected(play: Play, target: Character, kind: AfflictionName) -> bool:
    if reason := harm.why_warded(play, target, kind):
        play.say("ward", str(reason), about=[target], tone="good")
    return reason is None


def _radiance(play: Play, cast: Cast, actor: Character, target: Character | None) -> None:
    text = f"{actor.name}’s light guards the party"
    wards = ["fear", "possession", "curse", "enchantment"]
    effects.begin(play, cast.card, actor, None, text=text, role="aura", wards=wards)


def _telekinesis(play: Play, cast: Cast, actor: Character, target: Character | None) -> None:
    verb = "can fly" if cast.choice == "fly" else f"moves as {actor.name} wills"
    effects.begin(play, cast.card, actor, target, text=f"{_what(cast, target)} {verb}")


def _strike(play: Play, cast: Cast, actor: Character, target: Character | None) -> None:
    """Ruling: whatever else a card does to a foe counts as one success."""
    if target and target.unhired_npc:
        harm.score(play, target, 1 + cast.critical)


_POWERS: dict[str, Power] = {
    "Animal Buddy": _animal_buddy,
    "Banish or Exorcise": _banish,
    **dict.fromkeys(FORMS, _become),
    "Bless": _bless,
    "Frenzy": _frenzy,
    "Grow or Shrink": _resize,
    "Illusion": _illusion,
    "Leadership": _leadership,
    "Poison": _poison,
    "Possession": _possess,
    "Radiance": _radiance,
    "Telekinesis or Fly": _telekinesis,
}


def take_effect(play: Play, face: Face, cast: Cast, target: Character | None) -> None:
    if target and (face.clears or face.harms or face.leaves):
        work_on(play, face, target, cast.critical)
    else:
        _POWERS.get(face.name, _strike)(play, cast, play.game.characters[cast.by], target)
