"""Why a text is not read as a table."""

from rulesets.engine.refusals import Malformed, TooLarge


def gettext_noop(sentence: str) -> str:
    """Marks a sentence for the catalogue. Whoever shows it translates it."""
    return sentence


class Unreadable(Malformed):
    def __init__(self, *sentences: str, **values: object) -> None:
        super().__init__(" ".join(sentences) % values, field="text")
        self.sentences, self.values = sentences, values


class TooLong(Unreadable, TooLarge):
    pass


OR_AMOUNTS = gettext_noop("If the numbers are amounts, start every line with a dash.")
