"""Stat blocks of our own, in the shapes that other games use."""

GOBLINS = {
    "bx": "Goblin: AC 6 [13], HD 1-1 (3hp), Att 1 × weapon (1d6), THAC0 19 [0], ML 7",
    "basic-fantasy": "Goblin\nArmor Class: 14 (11)\nHit Dice: 1-1\nNo. of Attacks: 1 weapon\n"
    "Damage: 1d6 or by weapon\nMorale: 7\nXP: 10",
    "cairn": "## Goblin\n\n4 HP, 8 STR, 12 DEX, 8 WIL, dagger (d6)",
    "5e": "Goblin\nSmall humanoid, neutral evil\nArmor Class 15\nHit Points 7 (2d6)\n"
    "Speed 30 ft.\nChallenge 1/4 (50 XP)\nActions\n"
    "Blade. Melee Weapon Attack: +4 to hit, reach 5 ft. Hit: 5 (1d6 + 2) slashing damage.",
    "5e-2024": "Goblin\nAC 15 Initiative +2 (12)\nHP 10 (3d6)\nSpeed 30 ft.\nCR 1/4\nActions\n"
    "Blade. Melee Attack Roll: +4, reach 5 ft. Hit: 5 (1d6 + 2) Slashing damage.",
}
OGRES = {
    "bx": "Ogre: AC 5 [14], HD 4+1 (19hp), Att 1 × club (1d10), THAC0 15 [+4], ML 10",
    "basic-fantasy": "Ogre\nArmor Class: 15 (12)\nHit Dice: 4+1\nNo. of Attacks: 1 weapon\n"
    "Damage: 2d6\nMorale: 10\nXP: 240",
    "cairn": "## Ogre\n\n6 HP, 1 Armor, 16 STR, 8 DEX, 6 WIL, club (d10)",
    "5e": "Ogre\nLarge giant, chaotic evil\nArmor Class 11\nHit Points 59 (7d10 + 21)\n"
    "Speed 40 ft.\nChallenge 2 (450 XP)\nActions\n"
    "Club. Melee Weapon Attack: +6 to hit, reach 5 ft. Hit: 13 (2d8 + 4) bludgeoning damage.",
    "5e-2024": "Ogre\nAC 11 Initiative −1 (9)\nHP 68 (8d10 + 24)\nSpeed 40 ft.\nCR 2\nActions\n"
    "Club. Melee Attack Roll: +6, reach 5 ft. Hit: 13 (2d8 + 4) Bludgeoning damage.",
}
GHOUL = """Ghoul: AC 6 [13], HD 2* (9hp), Att 2 × claw (1d3 + paralysis), 1 × bite (1d3), \
THAC0 18 [+1], ML 9
- **Paralysis:** Whoever is clawed goes stiff for an hour."""
DRAKE = """> ## Marsh Drake
> *Large dragon, unaligned*
> ___
> - **Armour Class** 14 (scales)
> - **Hit Points** 45 (6d10 + 12)
> - **Speed** 30 ft.
> ___
> |STR|DEX|CON|INT|WIS|CHA|
> |:-:|:-:|:-:|:-:|:-:|:-:|
> |17 (+3)|12 (+1)|15 (+2)|4 (−3)|11 (+0)|6 (−2)|
> ___
> - **Damage Immunities** acid
> - **Challenge** 2 (450 XP)
> ___
> ***Slippery.*** Nothing can keep hold of it.
> ### Actions
> ***Multiattack.*** It makes three attacks: one with its bite and two with its claws.
>
> ***Bite.*** *Melee Weapon Attack:* +5 to hit. *Hit:* 8 (1d10 + 3) piercing damage \
plus 2 (1d4) acid damage.
>
> ***Claw.*** *Melee Weapon Attack:* +5 to hit. *Hit:* 1 (1d4 − 1) slashing damage.
>
> ***Bile (Recharge 5–6).*** Each creature in front of it makes a DC 12 Dexterity saving throw, \
and takes 14 (4d6) acid damage if it fails, or half as much if not.
"""
