from typing import Literal

import pytest
from pydantic import Field, field_validator

from rulesets.engine import Malformed, Model, Name, validated
from rulesets.engine.refusals import reading_a_file


class Scores(Model):
    might: int = Field(10, ge=3, le=18, title="Raw strength")


class Sheet(Model):
    name: Name = "Pell"
    max_hp: int = Field(1, le=1000)
    size: Literal["small", "large"] = "small"
    purse: int | list[int] = 0
    scores: list[Scores] = []

    @field_validator("name")
    @classmethod
    def _not_nobody(cls, name):
        if name == "Nobody":
            raise ValueError("this is taken")
        return name


@pytest.mark.parametrize(
    ("data", "field", "sentence"),
    [
        ({"max_hp": "lots"}, "max_hp", "Max HP must be a whole number, and “lots” is not one."),
        ({"max_hp": 1001}, "max_hp", "Max HP can be 1,000 at most."),
        ({"name": " "}, "name", "Name cannot be empty."),
        ({"name": "Nobody"}, "name", "Name is taken."),
        ({"size": "vast"}, "size", "Size must be “small” or “large”."),
        ({"purse": 1.5}, "purse", "Purse must be a whole number."),
        ({"scores": [{"might": 2}]}, "scores.0.might", "Raw strength must be at least 3."),
        ({"nmae": ""}, "nmae", "There is nothing called “nmae” here."),
    ],
)
def test_a_refused_value_is_called_by_its_label(data, field, sentence):
    with pytest.raises(Malformed) as refused:
        validated(Sheet, data)
    assert (refused.value.field, str(refused.value)) == (field, sentence)


def test_in_a_file_it_is_called_by_its_path():
    with pytest.raises(Malformed) as refused, reading_a_file():
        validated(Sheet, {"scores": [{"might": 2}]})
    assert str(refused.value) == "scores.0.might: this must be at least 3."
