"""The public API for rulesets. docs/engine.md lists the other public modules."""

from rulesets.engine import ruleset as _ruleset
from rulesets.engine import standard as _standard
from rulesets.engine.actions import Action, Choice, Choices, Question, Reason, action, question
from rulesets.engine.data import read_data
from rulesets.engine.dice import Dice
from rulesets.engine.events import (
    ALL_BUT_GM,
    EVERYONE,
    GM_ONLY,
    Audience,
    Event,
    Tone,
    all_but,
    only,
)
from rulesets.engine.fields import ANY_CASE, Line, Model, Name, Nothing, Text
from rulesets.engine.game import Character, Condition, Game, Prompt, Request, Seat
from rulesets.engine.looks import looked_number, percent
from rulesets.engine.play import Play
from rulesets.engine.refusals import (
    Forbidden,
    Malformed,
    Refusal,
    Unknown,
    against_rules,
    out_of_turn,
    validated,
)
from rulesets.engine.reuse import per_character
from rulesets.engine.rolls import Die, Roll
from rulesets.engine.ruleset import (
    CharacterRules,
    Document,
    FightRules,
    Foe,
    Initiative,
    Look,
    Parts,
    PartyRules,
    RollCall,
    Ruleset,
    Screens,
    Stat,
    Upgrade,
    Vitals,
    no_state,
)
from rulesets.engine.sums import Sum, add_up, signed
from rulesets.engine.views import CharacterView, PromptView, View

# The standard actions are written against `Ruleset`, so its module cannot import them.
_ruleset.STANDARD_ACTIONS.extend([_standard.standard_actions, _standard.party_actions])

__all__ = [
    "ALL_BUT_GM",
    "ANY_CASE",
    "EVERYONE",
    "GM_ONLY",
    "Action",
    "Audience",
    "Character",
    "CharacterRules",
    "CharacterView",
    "Choice",
    "Choices",
    "Condition",
    "Dice",
    "Die",
    "Document",
    "Event",
    "FightRules",
    "Foe",
    "Forbidden",
    "Game",
    "Initiative",
    "Line",
    "Look",
    "Malformed",
    "Model",
    "Name",
    "Nothing",
    "Parts",
    "PartyRules",
    "Play",
    "Prompt",
    "PromptView",
    "Question",
    "Reason",
    "Refusal",
    "Request",
    "Roll",
    "RollCall",
    "Ruleset",
    "Screens",
    "Seat",
    "Stat",
    "Sum",
    "Text",
    "Tone",
    "Unknown",
    "Upgrade",
    "View",
    "Vitals",
    "action",
    "add_up",
    "against_rules",
    "all_but",
    "looked_number",
    "no_state",
    "only",
    "out_of_turn",
    "per_character",
    "percent",
    "question",
    "read_data",
    "signed",
    "validated",
]
