"""Issues of the comic, and the XP that they bring."""

from typing import Any

from rulesets.engine import (
    Choice,
    Choices,
    Game,
    Line,
    Model,
    Reason,
    Seat,
    action,
    against_rules,
    turns,
)
from rulesets.super_clash_mini.fighting import wind_up
from rulesets.super_clash_mini.health import announce_recovery, pay_what_is_owed
from rulesets.super_clash_mini.numbers import Character, Play, Seen, View, stat_text, xp_to_spend
from rulesets.super_clash_mini.sheet import STATS, AnyCaseStat, Comic, Sheet


def seen_comic(game: Game[Sheet, Comic, Any], seat: Seat) -> Comic:
    """The panel goes once anyone in it is out of sight."""
    panel = game.state.panel
    cast = [game.characters.get(key) for key in panel.characters] if panel else []
    in_sight = all(one and not one.hidden for one in cast)
    return Comic(issue=game.state.issue, title=game.state.title, panel=panel if in_sight else None)


def _cover(comic: Comic) -> str:
    return f"issue #{comic.issue}" + (f", “{comic.title}”" if comic.title else "")


class Title(Model):
    title: Line


@action("name-issue", "Give the issue a title", who="gm")
def name_issue(play: Play, params: Title) -> None:
    play.game.state.title = params.title
    play.say("issue", f"Now on the stands: {_cover(play.game.state)}!")


@action("end-issue", "End the issue", who="gm")
def end_issue(play: Play) -> None:
    comic = play.game.state
    wind_up(play)
    if play.game.fight:
        turns.end(play)
    for character in play.game.characters.values():
        pay_what_is_owed(play, character)
    play.game.prompts = [one for one in play.game.prompts if one.kind != "check"]
    heroes = [one for one in play.game.characters.values() if not one.npc]
    for hero in heroes:
        hero.data.xp += 1
    text = f"The end of {_cover(comic)}. Every hero gains 1 XP. To be continued…"
    play.say("issue-end", text, about=heroes, tone="good", data={"issue": comic.issue})
    play.game.state = Comic(issue=comic.issue + 1, unopened=True)


def end_night(play: Play) -> None:
    """One night is one issue, unless the GM has ended it already or stops in mid-fight."""
    if not (play.game.state.unopened or play.game.fight):
        end_issue.apply(play)
    play.game.state.unopened = False


def _spendable(sheet: Sheet) -> str:
    """As in "0 XP, besides 3 kept for Flight"."""
    spare = xp_to_spend(sheet)
    kept = f", besides {sheet.xp - spare} kept for {' and '.join(sheet.proposed)}"
    return f"{spare} XP{kept if spare < sheet.xp else ''}"


class Raise(Model):
    stat: AnyCaseStat


def _affordable(view: View, actor: Seen) -> Choices:
    sheet = actor.numbers()[0]
    stats = [stat for stat in STATS if sheet.full(stat) <= xp_to_spend(sheet)]
    return {"stat": [Choice(stat, f"{stat.title()} for {sheet.full(stat)} XP") for stat in stats]}


def _cannot_raise(view: View, actor: Seen) -> Reason:
    if actor.npc:
        return "NPCs earn no XP. Edit the stat instead."
    sheet = actor.numbers()[0]
    if xp_to_spend(sheet) < (cheapest := min(map(sheet.full, STATS))):
        has = f"{actor.name} has {_spendable(sheet)}"
        return against_rules(f"{has}; the cheapest stat costs {cheapest}.")
    return None


@action("raise-stat", "Raise a stat", when=_cannot_raise, choices=_affordable)
def raise_stat(play: Play, actor: Character, params: Raise) -> None:
    sheet, stat = actor.data, params.stat
    price = sheet.full(stat)
    if min(map(sheet.full, STATS)) <= xp_to_spend(sheet) < price:
        reason = (
            f"Raising {stat.title()} costs {price} XP, and {actor.name} has {_spendable(sheet)}."
        )
        play.check(against_rules(reason), actor)
    was_out = sheet.knocked_out
    sheet.xp = max(0, sheet.xp - price)
    setattr(sheet, stat, price + 1)
    play.say(
        "level",
        f"{actor.name} raises {stat.title()} to {price + 1}!",
        about=[actor],
        detail=f"{price} XP spent, {sheet.xp} left. {stat.title()} is {stat_text(sheet, stat)}.",
        tone="good",
        data={"stat": stat, "value": price + 1},
    )
    announce_recovery(play, actor, was_out)
