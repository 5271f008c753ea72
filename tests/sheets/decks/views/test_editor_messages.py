"""The editor refuses in the words of its own form, and points at the field."""

import pytest

from rulesets.engine import Malformed
from sheets.decks.views.forms import CardForm


@pytest.mark.parametrize(
    ("field", "typed", "message"),
    [
        ("title", " ", "“Title” cannot be empty."),
        ("count", "2d6", "“Copies” must be a whole number."),
        ("count", "-1", "“Copies” cannot be less than 0."),
        ("count", "3000", "“Copies” can be 2,000 at most."),
        ("after", "x" * 201, "“Afterwards” can have 200 characters at most."),
        ("text", "x" * 30_000, "“Text” can have 10,000 characters at most."),
        ("text", "x" * 10_001, "The text has more than the limit of 10,000 characters."),
        ("stats", "a: 1\n" * 41, "The table has more than the limit of 40 lines."),
        (
            "stats",
            "Swim: d8\n: d6",
            "Line 2 of the table needs a name before its colon, as in “Climb: d6”.",
        ),
    ],
    ids=lambda value: value[:12],
)
def test_a_bad_value_gets_a_sentence_beside_its_field(field, typed, message):
    with pytest.raises(Malformed) as refusal:
        CardForm({"title": "Rope", "place": 0, field: typed}).card()
    assert (str(refusal.value), refusal.value.field) == (message, field)
