from sheets.campaign import wandering
from sheets.campaign.screens import clocks, glance, hirelings, stash
from sheets.core.screens.additions import fills
from sheets.prep.screens import prepared_by
from sheets.random_tables import services as random_tables
from sheets.random_tables.models import RandomTable

wandering.SOURCES.append(
    wandering.Source(
        offered=lambda sitting: [(one.id, one.name) for one in prepared_by(sitting, RandomTable)],
        roll=lambda table, seat, key: random_tables.rule_for(table, seat, key, secret=True),
    )
)
fills("prepared", "table", stash.beside_the_roster, rank=10)
fills("prepared", "table", clocks.beside_the_roster, rank=11)
fills("prompts", "table", clocks.due_rolls)
fills("shown", "table", glance.on_a_phone, rank=10)
fills("head", "tv", glance.on_the_tv)
fills("stash", "table", stash.dialog)
fills("clocks", "table", clocks.dialog)
fills("hireling", "table", hirelings.dialog)
