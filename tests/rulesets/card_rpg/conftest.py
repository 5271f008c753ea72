import pytest

from rulesets.card_rpg import ruleset
from rulesets.card_rpg.numbers import handful
from rulesets.engine.testing import MemoryTable


class CardTable(MemoryTable):
    """Player 1 plays "Hero", and player 2 "Ally"."""

    def hero(self, profession, *cards, **data):
        return self.add("Hero", {"profession": profession, "cards": cards, **data}, owner="p1")

    def ally(self, *cards, profession="wizard"):
        return self.add("Ally", {"profession": profession, "cards": cards}, owner="p2")

    def foe(self, name="Ogre", target=6, successes=3, resistance=0, **fields):
        numbers = {"target": target, "successes": successes, "resistance": resistance}
        return self.add(name, {"foe": numbers}, npc=True, **fields)

    def pool(self, skill, who="Hero", using=None):
        return handful(self[who].data, self.game.state, who, skill, using).dice

    def fail(self, skill, who="Hero", **params):
        faces = [1] * len(self.pool(skill, who))
        return self.do("check", who, by=self[who].owner, skill=skill, dice=faces, **params)

    def succeed(self, skill, who="Hero", **params):
        faces = self.pool(skill, who)
        return self.do("check", who, by=self[who].owner, skill=skill, dice=faces, **params)

    def play(self, card, who="Hero", **params):
        return self.do("play-card", who, by=self[who].owner, card=card, **params)

    def rule(self, outcome="works", **params):
        prompt = next(one for one in self.game.prompts if one.kind == "ruling")
        return self.do("answer", prompt=prompt.id, outcome=outcome, **params)

    def hand(self, who="Hero"):
        return self.derived(who).hand

    def afflictions(self, who="Hero"):
        return [held.face.affliction for held in self[who].data.cards if held.face.affliction]

    def left(self, foe="Ogre"):
        return self.derived(foe).successes_left

    def succeeded(self, who="Hero"):
        return self.game.state.rolls[who].success

    @property
    def effects(self):
        return [effect.text for effect in self.game.state.effects]

    @property
    def asked(self):
        return [prompt.kind for prompt in self.game.prompts]


@pytest.fixture
def table():
    return CardTable(ruleset)
