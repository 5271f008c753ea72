from django.urls.converters import StringConverter

from rulesets.engine import Dice

ID_LENGTH = 16
ID_PATTERN = "[a-z0-9]{16}"
JOIN_CODE_LENGTH = 10


class IdConverter(StringConverter):
    regex = ID_PATTERN


def new_id() -> str:
    """80 random bits: an id says nothing of how many others there are."""
    return Dice().new_id()


def new_join_code() -> str:
    return new_id()[:JOIN_CODE_LENGTH]
