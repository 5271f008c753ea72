import weakref

from pydantic import BaseModel

from rulesets.engine.reuse import per_sheet


class Sheet(BaseModel):
    level: int


class Bonus:
    def __init__(self, sheet, modifier):
        self.total = sheet.level + modifier


def test_a_result_is_kept_until_the_sheet_or_an_argument_changes():
    bonus, sheet = per_sheet(Bonus), Sheet(level=3)
    first = bonus(sheet, 1)
    assert bonus(Sheet(level=7), 1).total == 8
    assert bonus(sheet, 1) is first
    assert bonus(sheet, 2).total == 5


def test_a_result_goes_with_its_sheet_and_is_never_given_to_the_next_one():
    bonus = per_sheet(Bonus)
    assert [bonus(Sheet(level=level), 0).total for level in range(50)] == list(range(50))
    assert weakref.ref(bonus(Sheet(level=1), 0))() is None
