"""Equal shares for the party, with the remainder in the stash."""

import re
from functools import lru_cache

from pydantic import Field

from rulesets.engine import turns
from rulesets.engine.actions import Action, Choice, Choices, Reason, action
from rulesets.engine.amounts import Amount
from rulesets.engine.fields import Model
from rulesets.engine.game import MAX_CHARACTERS, AnyCharacter
from rulesets.engine.play import AnyPlay
from rulesets.engine.refusals import Malformed, Refusal
from rulesets.engine.sharing import goods
from rulesets.engine.sharing.actions import is_empty, no_party, stashed
from rulesets.engine.stash import MAX_MONEY, Purse
from rulesets.engine.views import AnyView

NOBODY = "There is nobody here to share it among."


class Among(Model):
    who: list[str] | None = Field(
        None,
        min_length=1,
        max_length=2 * MAX_CHARACTERS,
        title="Among",
        description="By default the player characters who are here.",
    )


def sharers_of(play: AnyPlay, who: list[str] | None) -> list[AnyCharacter]:
    """The dead get no share, even when ticked along with the rest."""
    named = [play.character(key, "who") for key in dict.fromkeys(who or ())]
    if outsiders := [one.name for one in named if one.hidden or not one.with_party]:
        raise Refusal(f"{outsiders[0]} is not with the party.", field="who")
    vitals = [(one, turns.vitals_of(play, one)) for one in named or play.game.party]
    sharers = [one for one, its in vitals if its.may_rally or not its.defeated]
    if not sharers:
        raise Refusal(NOBODY, field="who")
    return sharers


def _candidates(view: AnyView, actor: object) -> Choices:
    friends = [one for one in view.characters.values() if one.with_party and not one.hidden]
    return {"who": [Choice(one.id, one.name) for one in friends]}


def _nobody_here(view: AnyView, actor: None) -> Reason:
    return no_party(view) or (None if _candidates(view, actor)["who"] else NOBODY)


def _tell(
    play: AnyPlay, kind: str, sharers: list[AnyCharacter], whole: str, share: str, left: str
) -> None:
    *others, last = [one.name for one in sharers]
    got = f"{', '.join(others)} and {last} get {share} each" if others else f"{last} gets {share}"
    rest = f" The stash keeps {left}." if left else ""
    about = sorted(sharers, key=lambda one: one.npc)  # a recap looks at the first
    play.say(kind, f"The party splits {whole}: {got}.{rest}", about=about, tone="good")


def share_money(
    play: AnyPlay, purse: Purse, kind: str, amount: int, sharers: list[AnyCharacter]
) -> None:
    share, left = divmod(amount, len(sharers))
    for sharer in sharers:
        goods.pay(play, sharer, share)
    goods.add_money(play, left)
    kept = purse.written(left) if left else ""
    _tell(play, kind, sharers, purse.written(amount), purse.written(share), kept)


class Hoard(Among):
    amount: Amount = Field(ge=1, le=MAX_MONEY)


@lru_cache(maxsize=256)
def split_action(purse: Purse) -> Action:
    """Shares out money that has just been found. For silver it is `split-silver`."""

    def split(play: AnyPlay, params: Hoard) -> None:
        share_money(play, purse, "loot", params.amount, sharers_of(play, params.who))

    name = "-".join(re.findall(r"[a-z0-9]+", purse.name.lower()))
    name = "money" if name in ("", "stash") else name
    return action(
        f"split-{name}", f"Split {purse.name}", who="gm", when=_nobody_here, choices=_candidates
    )(split)


class Split(Among):
    money: int | None = Field(None, ge=1, le=MAX_MONEY, description="By default all of it.")
    item: str | None = Field(None, description="A stack to share out, in place of money.")


def _cannot_split(view: AnyView, actor: None) -> Reason:
    return is_empty(view) or _nobody_here(view, actor)


def _splittable(view: AnyView, actor: None) -> Choices:
    return {**stashed(view), **_candidates(view, actor)}


@action("split-stash", "Split from the stash", when=_cannot_split, choices=_splittable)
def split_stash(play: AnyPlay, params: Split) -> None:
    stash, purse = play.game.stash, goods.rules_of(play.ruleset).purse
    sharers = sharers_of(play, params.who)
    if params.money and (params.item or purse is None):
        raise Malformed("Split either money from a purse or one item.", field="money")
    if params.item or purse is None:
        _share_stack(play, params.item or goods.COINS, sharers)
        return
    amount = params.money or stash.money
    goods.add_money(play, -amount)
    if amount < len(sharers):
        raise Refusal(f"{purse.written(amount)} is too little for {len(sharers)}.", field="money")
    share_money(play, purse, "stash", amount, sharers)


def _share_stack(play: AnyPlay, id_or_name: str, sharers: list[AnyCharacter]) -> None:
    stack = goods.pick(play.game.stash.items, id_or_name, None, "The stash")
    share, left = divmod(stack.quantity, len(sharers))
    if not share:
        raise Refusal(
            f"There is too little to split {len(sharers)} ways: {stack.label}.", field="item"
        )
    for sharer in sharers:
        goods.hand_to(play, sharer, goods.take(play, stack.id, share))
    _tell(play, "stash", sharers, stack.label, str(share), str(left or ""))
