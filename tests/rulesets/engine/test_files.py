import json
import random
from pathlib import Path

import pytest

from rulesets.engine import Malformed
from rulesets.engine.documents import NewerData
from rulesets.engine.files import MAX_FILE_BYTES, read_character
from rulesets.engine.refusals import TooLarge
from rulesets.engine.registry import MissingRuleset, all_rulesets
from tests.caps import capped

FORMATS = Path(__file__).parents[3] / "fixtures/formats"
BUILT_IN_RPGS = [
    one.id
    for one in all_rulesets()
    if one.is_rpg and one.characters.sheet.__module__.startswith("rulesets.")
]
HEAD = {"format": "gmtools-character", "version": 1, "ruleset": "d20-basic", "name": "Zoë"}


def sample(ruleset):
    return (FORMATS / f"character-v1-{ruleset}.json").read_bytes()


def read(**fields):
    return read_character(json.dumps(HEAD | fields).encode())


def derived(file):
    return file.ruleset.character_rules.derive(file.character).model_dump(mode="json")


def holds(whole, part):
    if isinstance(part, dict):
        return all(holds(whole[key], value) for key, value in part.items())
    if isinstance(part, list):
        return all(holds(*pair) for pair in zip(whole, part, strict=True))
    return whole == part


@pytest.mark.parametrize("ruleset", BUILT_IN_RPGS)
def test_the_frozen_sample_is_read_and_written_with_nothing_lost(ruleset):
    file = read_character(sample(ruleset))
    assert holds(file.as_document(), json.loads(sample(ruleset)))
    assert read_character(file.as_text().encode()).as_text() == file.as_text()


@pytest.mark.parametrize(
    ("ruleset", "expected"),
    [
        ("d20-basic", {"hp": 9, "max_hp": 12, "defense": 15, "initiative": 3, "status": "ok"}),
        ("d20-adventure", {"hp": 10}),
        ("super-clash-mini", {"status": "ok"}),
    ],
)
def test_the_frozen_samples_mean_what_they_meant(ruleset, expected):
    assert holds(derived(read_character(sample(ruleset))), expected)


def test_left_out_fields_take_a_new_characters_defaults_and_hp_is_full():
    sheet = read(data={"scores": {"con": 14}}).character.data
    assert (sheet.level, sheet.sp, sheet.hp, sheet.scores["str"], sheet.items) == (1, 50, 6, 10, [])


def test_a_file_is_not_held_to_the_creation_budget():
    scores = dict.fromkeys(["str", "dex", "con", "int", "wis", "cha"], 20)
    assert derived(read(data={"scores": scores, "level": 30, "sp": 9999}))["max_hp"] == 270


def test_names_of_things_may_be_in_any_case():
    data = {"scores": {"DEX": 14}, "items": [{"kind": "Shield", "equipped": True}]}
    assert derived(read(ruleset="D20-Basic", data=data))["defense"] == 14


@pytest.mark.parametrize(("version", "level"), [("1", "3"), (1.0, 3.0)])
def test_whole_numbers_may_be_quoted_or_have_a_point(version, level):
    assert read(version=version, data={"level": level}).character.data.level == 3


def test_only_an_npc_is_minor():
    assert read(npc=True, minor=True).character.minor
    assert not read(minor=True).character.minor


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le"])
def test_a_file_reads_the_same_as_any_editor_saves_it(encoding):
    text = json.dumps(HEAD, ensure_ascii=False, indent="\t").replace("\n", "\r\n")
    assert read_character(f"\r\n{text}\r\n".encode(encoding)).character.name == "Zoë"


@pytest.mark.parametrize(
    ("name", "encoding"), [("Łukasz", "cp1250"), ("Борис", "cp1251"), ("Zoë", "cp1252")]
)
def test_a_code_page_is_never_guessed(name, encoding):
    content = json.dumps({**HEAD, "name": name}, ensure_ascii=False).encode(encoding)
    with pytest.raises(Malformed, match="Save it as UTF-8"):
        read_character(content)


@pytest.mark.parametrize(
    ("fields", "kind", "words"),
    [
        ({"format": "other"}, Malformed, "not a character file"),
        ({"version": 2}, NewerData, "Update gmtools"),
        ({"ruleset": "chess"}, MissingRuleset, "'chess' is not installed"),
        ({"name": ""}, Malformed, "name: this cannot be empty"),
        ({"data": {"scores": {"str": 21}}}, Malformed, "data.scores.str"),
        ({"data": {"levle": 2}}, Malformed, "data.levle: there is no such field"),
        ({"data": {"items": [{"kind": "wand"}]}}, Malformed, "not “wand”"),
        ({"data": {"hp": 99}}, Malformed, "the maximum is 4"),
        ({"notes": "x" * MAX_FILE_BYTES}, TooLarge, "1 MB"),
    ],
)
def test_a_bad_file_is_refused_for_its_cause(fields, kind, words):
    with pytest.raises(kind, match=words):
        read(**fields)


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b" \n", "empty"),
        (b'{"format":\n}', "line 2"),
        (b"{\n// Zoe\n}", "at “// Zoe”"),
        (b"[]", "not a character file"),
        (b"[" * 100_000, "not valid JSON"),
        (b"\x89PNG\r\n\x1a\n\x00\x00\x00\x81\x8d", "not"),
    ],
    ids=["empty", "cut", "comment", "list", "deep", "picture"],
)
def test_what_is_not_a_character_file_is_refused(content, words):
    with pytest.raises(Malformed, match=words):
        read_character(content)


SCRAPS = [b'"', b",", b"\n", b"\0", b"\xff", b"\xe9", b"{", b"[", b"-", b"9" * 30, b"\\ud800", b""]
ODD = [None, True, -1, 0, 1.5, 1e999, 10**40, "", "\ud800", "\0", "x" * 300, [], [[]], {}, [{}]]


def with_damaged_bytes(content, rng):
    content = bytearray(content)
    for _ in range(rng.randint(1, 3)):
        at = rng.randrange(len(content))
        content[at : at + rng.choice([0, 1, 1, 9])] = rng.choice(SCRAPS)
    return bytes(content)


def with_an_odd_value(document, rng):
    holder, key = None, None
    value = document = json.loads(json.dumps(document))
    while value and isinstance(value, list | dict) and (holder is None or rng.random() < 0.85):
        holder, keys = value, list(value) if isinstance(value, dict) else range(len(value))
        key = "data" if "data" in keys and rng.random() < 0.7 else rng.choice(keys)
        value = holder[key]
    holder[key] = rng.choice(ODD)
    return json.dumps(document).encode()


@capped()
def outcome(content):
    try:
        file = read_character(content)
    except Malformed as refusal:
        assert len(str(refusal).encode()) < 1000
        return "refused"
    rules = file.ruleset.character_rules
    rules.vitals(file.character, rules.derive(file.character))
    rules.printed_sheet(file.character)
    assert read_character(file.as_text().encode()).as_text() == file.as_text()
    return "read"


@pytest.mark.parametrize("rounds", [300, pytest.param(4_000, marks=pytest.mark.soak)])
@pytest.mark.parametrize("ruleset", BUILT_IN_RPGS)
def test_a_damaged_file_gives_a_usable_character_or_a_refusal(ruleset, rounds):
    rng, content = random.Random(ruleset), sample(ruleset)
    whole = read_character(content).as_document()
    files = [with_damaged_bytes(content, rng) for _ in range(rounds // 3)]
    files += [with_an_odd_value(whole, rng) for _ in range(rounds)]
    assert set(map(outcome, files)) == {"read", "refused"}


@pytest.mark.parametrize("wrapping", ["```json\n{}\n```\n", "// ivy.json\r\n{}", "{}"])
def test_a_file_pasted_from_a_chat_or_a_terminal_reads_like_a_clean_one(wrapping):
    document = {"format": "gmtools-character", "version": 1, "ruleset": "d20-basic"}
    text = json.dumps({**document, "name": "\x1b[1;32mIvy\x1b[0m"})
    assert read_character(wrapping.format(text).encode()).character.name == "Ivy"
