import weakref

from rulesets.engine.reuse import per_character


class Seen:
    def __init__(self, level):
        self.level = level


class Bonus:
    def __init__(self, character, modifier):
        self.total = character.level + modifier


def test_a_result_is_kept_until_the_character_or_an_argument_changes():
    bonus, character = per_character(Bonus), Seen(3)
    first = bonus(character, 1)
    assert bonus(Seen(7), 1).total == 8
    assert bonus(character, 1) is first
    assert bonus(character, 2).total == 5


def test_a_result_goes_with_its_character_and_is_never_given_to_the_next_one():
    bonus = per_character(Bonus)
    assert [bonus(Seen(level), 0).total for level in range(50)] == list(range(50))
    result = weakref.ref(bonus(Seen(1), 0))
    assert result() is None
