"""Things with no numbers: they have words and uses, and a use is a line of the chronicle."""

from rulesets.deeds_and_doers.sheet import Character, Entry, Play
from rulesets.engine import things
from rulesets.engine.things import ThingRules, Using


def _resolve(play: Play, using: Using, targets: list[Character]) -> None:
    actor, thing = using.actor, using.thing
    seen = [one for one in targets if one is not actor and (actor.hidden or not one.hidden)]
    upon = f" upon {', '.join(one.name for one in seen)}" if seen else ""
    text = f"{actor.name} made use of {thing.name}{upon}."
    play.say("use", text, about=[actor, *seen], detail=thing.description)
    if not actor.hidden:
        left = using.use.condition if any(not one.hidden for one in targets) else None
        play.game.state.write(Entry(text=text, condition=left.name if left else ""))
    for target in targets:
        things.leave_condition(play, using, target)


RULES = ThingRules(periods=("scene", "night"), own_gear=True, resolve=_resolve)
