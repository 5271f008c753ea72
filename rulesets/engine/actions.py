"""An action is declared once. Validation, schemas, forms and test bots all read that."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, TypeAlias, get_args, get_type_hints

from pydantic import BaseModel

from rulesets.engine.fields import Nothing
from rulesets.engine.refusals import Objection


class Choice(NamedTuple):
    value: Any
    label: str


Choices: TypeAlias = Mapping[str, Sequence[Choice]]
Reason: TypeAlias = str | Objection | None
Who: TypeAlias = Literal["gm", "host", "player"]
Rule: TypeAlias = Callable[..., None]


@dataclass(frozen=True)
class Action:
    name: str
    label: str
    apply: Rule
    params: type[BaseModel]
    who: Who
    actor: Literal["none", "optional", "required"]
    when: Callable[[Any, Any], Reason] | None
    choices: Callable[[Any, Any], Choices] | None
    about_turn: bool
    takes_params: bool


def action(
    name: str,
    label: str,
    *,
    who: Who = "player",
    when: Callable[[Any, Any], Reason] | None = None,
    choices: Callable[[Any, Any], Choices] | None = None,
    about_turn: bool = False,
) -> Callable[[Rule], Action]:
    """Declare `rule(play[, actor][, params])` as an action.

    The rule's annotations say whether a character acts (`actor: Character`, or `| None`) and
    which model holds its parameters. "player" includes the GM, who may act for anyone.
    `when(view, actor)` gives the reason why the action is not on offer, or None.
    `choices(view, actor)` lists the values worth offering for some parameters.
    An action `about_turn` is refused if the turn that its sender saw has passed.
    """

    def declare(rule: Rule) -> Action:
        hints = get_type_hints(rule)
        optional = type(None) in get_args(hints.get("actor"))
        return Action(
            name=name,
            label=label,
            apply=rule,
            params=hints.get("params", Nothing),
            who=who,
            actor="none" if "actor" not in hints else "optional" if optional else "required",
            when=when,
            choices=choices,
            about_turn=about_turn,
            takes_params="params" in hints,
        )

    return declare


@dataclass(frozen=True)
class Question:
    """A kind of prompt, and what its answer does."""

    kind: str
    apply: Rule
    params: type[BaseModel]
    choices: Callable[[Any, Any], Choices] | None
    aloud: bool = False  # whoever sees its character's numbers has it in `view.overheard`


def question(
    kind: str, *, choices: Callable[[Any, Any], Choices] | None = None, aloud: bool = False
) -> Callable[[Rule], Question]:
    """Declare `rule(play, prompt, params)` as the answer to `play.ask(kind, ...)`."""
    return lambda rule: Question(kind, rule, get_type_hints(rule)["params"], choices, aloud)
