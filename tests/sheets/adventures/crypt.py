"""An eight-room dungeon, with a monster each from B/X and 5e."""

CRYPT = """# The Bell Crypt

The sexton wants his bell back.

## 1. Porch
> Rain drips from a cracked lintel. The door hangs open.

A door leads to 2.

## 2. Nave
> Pews lie in heaps, and something has gnawed them.

2 goblins dice behind the pulpit. An arch leads to 3, and a stair leads to 4.
On a noise, roll on Wandering monsters.

## 3. Vestry (trapped)
> Mouldy robes hang in rows.

A blade in the wardrobe: DEX 15 or 1d4 damage. A hatch leads to 5.

## 4. Belfry
The floor gives way for 1d6 damage. 1d4 cave crickets sing in the rafters.

## 5. Ossuary
A ghoul crouches among the bones.

Ghoul: AC 6 [13], HD 2* (9hp), Att 2 × claw (1d3 + paralysis), 1 × bite (1d3), THAC0 18 [+1], ML 9

Treasure: 30 sp and a potion. A secret door leads to 6.

## 6. Reliquary
The candles burn for 2d6 minutes. A tunnel leads to 7.

## 7. Well
A bog imp lives in the bucket. A rope leads to 8.

**Bog Imp**
Armor Class 12
Hit Points 11 (2d8 + 2)
Speed 30 ft.
Challenge 1/4 (50 XP)
Actions
Claw. Melee Weapon Attack: +3 to hit, reach 5 ft., one target. Hit: 4 (1d6 + 1) slashing damage.

## 8. Bell Vault
> The bell stands on a bed of coins.

Treasure: 200 gp.

## Wandering monsters (d4)
1. 1d4 goblins
2. 2 goblins
3. A ghoul
4. A bog imp
"""


class Running:
    """A GM with an adventure at the table, through the API."""

    def __init__(self, gm, text=CRYPT):
        self.gm = gm
        self.id = gm.call("POST", "adventures?name=crypt.md", text.encode())["id"]
        self.path = f"adventures/{self.id}"

    def read(self):
        return self.gm.call("GET", self.path)

    def place(self, key):
        return next(one for one in self.read()["places"] if one["key"] == key)

    def button(self, key, kind):
        return next(one["id"] for one in self.place(key)["buttons"] if one["kind"] == kind)

    def enter(self, key):
        return self.gm.call("POST", f"{self.path}/places/{key}/enter")["events"]

    def attempt(self, key, kind, **more):
        asked = {"id": self.id, "button": self.button(key, kind), **more}
        return self.gm.api("POST", "exploration/press", asked)

    def press(self, key, kind, **more):
        reply = self.attempt(key, kind, **more)
        assert reply.status_code == 200, reply.content
        return reply.json()["events"]

    def show(self, key):
        what = self.place(key)["read_aloud"][0]["id"]
        self.gm.call("POST", "exploration/show", {"id": self.id, "what": what})

    def standing(self):
        return self.gm.call("GET", "exploration")
