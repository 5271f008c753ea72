"""A game from outside may be well formed, and yet name things that are not there."""

from rulesets.engine.game import AnyGame, Fight, Prompt
from rulesets.engine.refusals import Malformed
from rulesets.engine.ruleset import Ruleset
from rulesets.engine.suspending import DICE_PROMPT


def check_references(ruleset: Ruleset, game: AnyGame) -> None:
    if game.fight and (ruleset.fights is None or not _fight_holds(game, game.fight)):
        raise Malformed("fight: its order does not match the table's characters.", field="fight")
    for prompt in game.prompts:
        if not _prompt_holds(ruleset, game, prompt):
            raise Malformed(f"prompts: {prompt.text!r:.60} cannot be answered.", field="prompts")
    asked_for = {one.private.get("suspended") for one in game.prompts if one.kind == DICE_PROMPT}
    if game.suspended.keys() - asked_for:
        raise Malformed("suspended: a roll waits for dice that nobody is asked for.")


def _fight_holds(game: AnyGame, fight: Fight) -> bool:
    fighting = set(fight.order)
    return (
        len(fighting) == len(fight.order)
        and fighting <= game.characters.keys() & fight.ranks.keys()
        and {turn.character for turn in fight.turns} <= fighting
        and fight.cursor in {None, *fighting}
    )


def _prompt_holds(ruleset: Ruleset, game: AnyGame, prompt: Prompt) -> bool:
    if prompt.character is not None and prompt.character not in game.characters:
        return False
    if prompt.kind != DICE_PROMPT:
        return prompt.kind in ruleset.question_named
    match prompt.private:
        case {"suspended": str(key), "positions": list(places), "label": str()}:
            thrown = game.suspended[key].thrown if key in game.suspended else []
            if not places or not all(type(at) is int and 0 <= at < len(thrown) for at in places):
                return False
            sides = [thrown[at].sides for at in places]
            return prompt.data.get("sides") == sides and all(s == "F" or s > 0 for s in sides)
    return False
