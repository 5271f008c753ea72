import pytest

from rulesets.engine.notation import DiceError, parse
from rulesets.engine.rolls import Die
from tests.dice_tools import OutOfFaces, rolled

SPELLINGS = [
    (["2d6+3", "2D6 + 3", "２ｄ６＋３", "\u00a02d6\t+3\n", "+2d6++3", "2d6--3"], [2, 5], 10),
    (["d20-6", "1d20−6", "d20 + -6", "d20 – 6", "-6+d20"], [10], 4),
    (["4d6kh3", "4d6k3", "4d6dl1", "4d6d1", "4d6 kh3", "4D6KH3"], [1, 3, 5, 6], 14),
    (["2d20kl", "d20 dis", "1d20dis", "d20 Disadvantage", "d20 dis to hit"], [17, 4], 4),
    (["2d20kh1", "d20 adv", "d20 [bow] adv", "d20 adv # why not"], [17, 4], 17),
    (["{2d6+d8}kh", "{ 2d6 + 1d8 }k1", "{d6,d6,d8}kh"], [5, 4, 3], 5),
    (["{2d6,2d6}kh", "{2d6,2d6}dl1", "{d6+d6,2d6}kh"], [5, 6, 1, 2], 11),
    (["{4d6kh3,2d6+1,12}kl"], [1, 6, 6, 5, 6, 4], 11),
    (["{d4!,d6}kh"], [4, 1, 3], 5),
    (["{d4!+d6}kh"], [4, 3, 1], 4),
    (["{2d6+{d8+1}+{3}}kh2"], [1, 2, 8], 12),
    (["{3d6,d8}cs>=4"], [1, 4, 6, 7], 2),
    (["{d20}cs>19+5"], [15], 5),
    (["5d10*10", "5d10 x 10", "5d10×10"], [1, 2, 3, 4, 5], 150),
    (["2d6max3x10", "2d6max3*10"], [1, 5], 40),
    (["2W6+1", "2w6 + 1", "2T6+1", "2к6+1", "2Д6+1", "W6+W6+1"], [3, 4], 8),
    (["1к20", "К20", "/r W20 Angriff"], [17], 17),
    (["2d6!", "2d6!6", "2d6x>5"], [6, 2, 6, 1], 15),
    (["1d6ro1"], [1, 1], 1),
    (["1d6rr1"], [1, 1, 4], 4),
    (["5d6cs>=4", "5d6 cs >= 4", "5d6cs≥4"], [1, 4, 4, 5, 6], 4),
    (["{3d6+1d8}cs>=4"], [1, 4, 6, 7], 3),
    (["3d6x10", "3d6*10", "3d6×10", "3d6 X 10", "3d6x 10", "10x3d6", "3d6x(10)"], [1, 2, 3], 60),
    (["(d4+1)*2"], [3], 8),
    (["d%", "d100"], [100], 100),
    (["d66"], [3, 5], 35),
    (["2d66kh"], [3, 5, 4, 1], 41),
    (["4dF+1", "4df + 1"], [1, -1, 0, 1], 2),
    (["/r d20+5 [sword] # at the ogre"], [10], 15),
    (["10-3-d4", "1+2*2+d4"], [1], 6),
    (["d6!-1"], [6, 1], 6),
    (["2d6kh5"], [1, 2], 3),
    (["0d6"], [], 0),
    (["floor(-d4/2)"], [3], -2),
    (["d20 adv + d20 dis"], [1, 2, 10, 5], 7),
]


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [(text, faces, total) for texts, faces, total in SPELLINGS for text in texts],
)
def test_every_spelling_with_one_meaning_is_taken(text, faces, total):
    roll = rolled(text, faces)
    assert roll.total == total
    assert [die.face for die in roll.dice] == faces
    assert all(die.typed for die in roll.dice)


@pytest.mark.parametrize(
    ("text", "faces", "kept"),
    [
        ("4d6kh3", [3, 1, 6, 1], [True, False, True, True]),
        ("2d6rr1", [1, 3, 1, 4], [False, True, False, True]),
        ("d6ro1", [1, 1], [False, True]),
        ("2d6!kh", [6, 5, 2], [True, False, False]),
        ("2d6!!kl", [6, 5, 2], [False, True, False]),
    ],
)
def test_dropped_and_rerolled_dice_are_shown_but_not_kept(text, faces, kept):
    assert [die.kept for die in rolled(text, faces).dice] == kept


def test_only_counted_dice_are_marked_as_success_or_not():
    dice = rolled("3d6kh2cs>=5+d4", [1, 4, 6, 4]).dice
    assert [die.success for die in dice] == [None, False, True, None]


@pytest.mark.parametrize(
    ("text", "faces", "expected"),
    [
        ("4d6+d8", [1, 2, 3, 4, 5], [[6, 6, 6, 6], [8]]),
        ("{2d6+d8+d66}kh", [1, 2, 3, 4, 5], [[6, 6, 8, 6, 6]]),
        ("3d6!+d4", [6, 6, 1, 6, 1, 2, 3], [[6, 6, 6], [6, 6], [6], [4]]),
        ("2d6ro1", [2, 3], [[6, 6]]),
        ("0d6+5", [], []),
    ],
)
def test_dice_are_asked_for_by_the_handful(text, faces, expected):
    handfuls = []
    rolled(text, faces, handfuls)
    assert handfuls == expected


def test_an_exception_from_the_dice_passes_through():
    with pytest.raises(OutOfFaces):
        rolled("d6!", [6])


def test_loaded_dice_cannot_explode_for_ever():
    with pytest.raises(DiceError, match="had not ended"):
        parse("d6!").roll(lambda handful: [Die(sides=6, face=6) for _ in handful])


@pytest.mark.parametrize(
    ("text", "faces", "arithmetic", "reading"),
    [
        ("2d6+3", [2, 5], "2 + 5 + 3", "Roll 2d6 and add 3."),
        ("d20 + -6", [10], "10 − 6", "Roll d20 and subtract 6."),
        ("4d6k3", [1, 3, 5, 6], "3 + 5 + 6", "Roll 4d6 and keep the highest 3."),
        ("2d6x10", [1, 2], "(1 + 2) × 10", "Roll 2d6 and multiply by 10."),
        ("9-2d4", [1, 2], "9 − (1 + 2)", "Take 9 and subtract 2d4."),
        ("1+2dF", [-1, -1], "1 − 1 − 1", "Take 1 and add 2dF (each −1, 0 or +1)."),
        ("d20+5 adv", [3, 9], "9 + 5", "Roll 2d20, keep the highest, then add 5."),
    ],
)
def test_a_roll_shows_its_sum_and_says_how_it_was_read(text, faces, arithmetic, reading):
    roll = rolled(text, faces)
    assert (roll.arithmetic, roll.reading) == (arithmetic, reading)


@pytest.mark.parametrize("text", ["/gmroll d20", "/gmr d20", " /GMR 1d20 # hush", "/gmr [[d20]]"])
def test_a_gm_roll_is_secret(text):
    assert parse(text).secret


@pytest.mark.parametrize("text", ["d20", "/r d20", "/roll d20"])
def test_other_rolls_are_open(text):
    assert not parse(text).secret


def test_labels_and_comments_are_kept_as_typed_and_change_nothing():
    text = "/r D20+5 [Sword +1 #2] # at {the} Ogre [2d6]"
    assert (parse(text).text, parse(text).comment) == ("d20+5", "at {the} Ogre [2d6]")
    assert rolled(text, [10]).label == "Sword +1 #2: at {the} Ogre [2d6]"
