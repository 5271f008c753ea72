from typing import Any

from django.dispatch import receiver

from rulesets.engine import files
from sheets.base import body_limits, uploads
from sheets.characters.models import Portrait
from sheets.characters.state import offers_at
from sheets.core import picture_quota
from sheets.core.models import Character
from sheets.core.signals import game_stored
from sheets.core.writing import Writer, reload_another

picture_quota.count(Portrait, "image", table="character__table")
body_limits.expect(r"/portrait(/|$)", uploads.MAX_BYTES)
body_limits.expect(r"/characters(/import)?/?$", files.MAX_FILE_BYTES)


@receiver(game_stored)
def follow_offers(sender: Writer, **_: Any) -> None:
    """A kept character that waits at a group is shown there by name, until it is archived."""
    for offer in offers_at(sender.table) if sender.table.private else ():
        character = sender.table.snapshot.game.characters.get(offer.id)
        if character is None:
            Character.objects.filter(pk=offer.id).update(offered_to=None, declined=False)
        if character is None or character.name != offer.name:
            sender.reload()
            reload_another(offer.group_id)
