"""The party's stash in play: what goes in, what comes out, and sharing it out."""

from rulesets.engine.actions import Action
from rulesets.engine.ruleset import Ruleset
from rulesets.engine.sharing import actions, finding, selling, splitting
from rulesets.engine.sharing.goods import add_to_stash, carried_by, rules_of
from rulesets.engine.sharing.selling import worth_of
from rulesets.engine.sharing.splitting import split_action


def actions_of(ruleset: Ruleset) -> list[Action]:
    purse = rules_of(ruleset).purse
    return [
        finding.add,
        *actions.ACTIONS,
        splitting.split_stash,
        *([split_action(purse), selling.sell] if purse else []),
    ]


__all__ = ["actions_of", "add_to_stash", "carried_by", "rules_of", "split_action", "worth_of"]
