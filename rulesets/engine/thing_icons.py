"""The icon that a thing's name suggests."""

import re
from functools import lru_cache

# What a thing is tells more than what it is made of: a flame sword is a sword.
_OBJECTS = {
    "wand-sparkles": "wand rod sceptre scepter",
    "sword": "sword longsword shortsword greatsword broadsword blade dagger knife rapier sabre "
    "saber scimitar katana cutlass",
    "axe": "axe ax battleaxe handaxe greataxe hatchet halberd",
    "hammer": "hammer warhammer mace maul club flail",
    "bow-arrow": "bow longbow shortbow crossbow arrow quiver",
    "crosshair": "gun pistol rifle musket sling",
    "bomb": "bomb grenade dynamite",
    "flask-round": "potion elixir draught tonic vial flask antidote philtre",
    "scroll": "scroll",
    "book-open": "book spellbook tome grimoire",
    "shield": "shield buckler",
    "shirt": "armor armour mail chainmail breastplate cloak cape robe",
    "hard-hat": "helm helmet",
    "crown": "crown circlet",
    "footprints": "boot shoe sandal slipper",
    "hand": "glove gauntlet fist",
    "glasses": "glasses goggles spectacles",
    "gem": "ring amulet necklace pendant gem jewel",
    "key-round": "key lockpick",
    "lasso": "rope lasso whip",
    "lamp": "lamp lantern",
    "flame-kindling": "torch tinderbox",
    "map": "map",
    "music": "flute lute harp drum",
    "drumstick": "ration food",
}
_FORCES = {
    "snowflake": "freeze freezing frozen frost ice icy cold snow blizzard",
    "flame": "fire fireball flame flaming burning inferno",
    "zap": "lightning thunder shock electric laser",
    "biohazard": "poison poisoned venom acid",
    "moon": "sleep asleep",
    "wind": "wind gust",
    "droplets": "water wave flood",
}
_SHAPES = {"zap": "ray beam bolt blaster", "wand-sparkles": "staff"}  # a freeze ray freezes
_RANKS = [
    {word: icon for icon, words in table.items() for word in words.split()}
    for table in (_OBJECTS, _FORCES, _SHAPES)
]


@lru_cache(maxsize=4096)
def icon_for(name: str) -> str:
    """Empty if no word of the name is known."""
    head, _of, rest = name.casefold().partition(" of ")
    # The last noun names the thing, as in "sword ring", unless "of" follows it.
    words = [*reversed(re.findall(r"\w+", head)), *re.findall(r"\w+", rest)]
    found = (
        icons.get(word) or icons.get(word.removesuffix("s")) for icons in _RANKS for word in words
    )
    return next(filter(None, found), "")
