class DiceError(ValueError):
    """A roll that is refused. The message is one sentence for the person who typed it."""


def quoted(text: str, longest: int = 30) -> str:
    return f"“{text[:longest]}…”" if len(text) > longest else f"“{text}”"
