"""Values that no form of ours would send, and a way to put one into a good request."""

import json

HUGE = [-1, 0, 2**31, 2**63, -(2**63) - 1, 10**40, 10**400]
TEXTS = [
    *["", " ", "\0", "a\0b", "\r\nX: y", "\u202e", "²", "٣", "İ", "🎲", "%", "%(x)s {0}", "../x"],
    *map(str, HUGE[2:6]),
    *["<b>'\"&", "-1", "1e999", "nan", "9" * 5000, "x" * 20_000, "a" * 16, "1,2", "[", "null"],
]
# As JSON text, since Python cannot write some of them from a value.
JSON_VALUES = [
    *map(json.dumps, [*HUGE, *TEXTS, None, True, 1.5, 1e308, [], {}, [[]], [{}], [None], ["\0"]]),
    *map(json.dumps, [{"": 1}, {"\0": "\0"}, {"x" * 5000: 1}, HUGE, [1] * 3000, ["a"] * 3000]),
    *['"\\ud800"', '{"\\udfff": 1}', "1e999", "NaN", "9" * 5000],
    *("[" * depth + "]" * depth for depth in (50, 195, 5000)),
    *('{"a":' * depth + "1" + "}" * depth for depth in (50, 195, 5000)),
]
_PLACE = "the odd value goes here"


def with_an_odd_value(document, rng, spare_keys=(), more=()):
    """JSON text: `document` with one value replaced, at any depth, or one of `spare_keys` added."""
    value = document = json.loads(json.dumps(document))
    holder, key = None, None
    while value and isinstance(value, list | dict) and (holder is None or rng.random() < 0.8):
        holder, keys = value, list(value) if isinstance(value, dict) else range(len(value))
        key = "params" if "params" in keys and rng.random() < 0.8 else rng.choice(keys)
        value = holder[key]
        if key == "params" and spare_keys and (not value or rng.random() < 0.4):
            holder, key = value, rng.choice(spare_keys)
            break
    if holder is None:
        return rng.choice(JSON_VALUES)
    holder[key] = _PLACE
    odd = json.dumps(rng.choice(more)) if more and rng.random() < 0.2 else rng.choice(JSON_VALUES)
    return json.dumps(document).replace(json.dumps(_PLACE), odd)
