"""The builder's words for what a game file says in one."""

from django.utils.translation import gettext_lazy as _

FIELD_TYPES = {
    "number": (_("Number"), "hash"),
    "die": (_("Die size"), "dice-6"),
    "meter": (_("Meter, such as HP"), "heart"),
    "track": (_("Boxes to tick, or a clock"), "square-check"),
    "choice": (_("One choice"), "circle-dot"),
    "text": (_("Text"), "type"),
    "list": (_("List"), "list"),
    "ratings": (_("List with ratings"), "list-ordered"),
    "slots": (_("Inventory slots"), "backpack"),
    "formula": (_("Worked out by formula"), "sigma"),
}
# By the setting, and then its value.
CHOICES = {
    "type": {name: words for name, (words, _icon) in FIELD_TYPES.items()},
    "read": {
        "total": _("Add the dice up"),
        "highest": _("Take the highest die"),
        "lowest": _("Take the lowest die"),
        "count": _("Count the dice that succeed"),
    },
    "by": {"all": _("Everyone"), "heroes": _("Players’ characters"), "foes": _("Foes")},
    "order": {
        "highest": _("The highest initiative"),
        "lowest": _("The lowest initiative"),
        "party": _("The whole party"),
        "foes": _("All the foes"),
    },
}
ADD = {
    "sheet": _("Add a field"),
    "rolls": _("Add a roll"),
    "attacks": _("Add an attack"),
    "buttons": _("Add a button"),
    "tables": _("Add a table"),
    "things": _("Add a thing"),
    "conditions": _("Add a condition"),
    "foes": _("Add a foe"),
    "bands": _("Add a result"),
    "options": _("Add an option"),
    "difficulties": _("Add a difficulty"),
    "share": _("Add shared numbers"),
    "harm": _("Add rules for harm"),
    "turns": _("Add a turn order"),
}
ICONS = [
    "dices",
    "swords",
    "shield",
    "skull",
    "ghost",
    "castle",
    "crown",
    "flame",
    "rocket",
    "bot",
    "radiation",
    "search",
    "venetian-mask",
    "anchor",
    "trees",
    "paw-print",
    "wand-sparkles",
    "moon",
]
