import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import sheets.base.ids


class Migration(migrations.Migration):
    dependencies = [("sheets", "0013_adventures")]

    operations = [
        migrations.CreateModel(
            name="CompendiumEntry",
            fields=[
                (
                    "id",
                    models.CharField(
                        default=sheets.base.ids.new_id,
                        max_length=16,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                ("document", models.TextField()),
                ("on_sale", models.BooleanField(default=False)),
                ("proposed_for", models.CharField(blank=True, max_length=16)),
                ("version", models.PositiveIntegerField(default=0)),
                ("created", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "proposer",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="sheets.seat",
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="compendium",
                        to="sheets.table",
                    ),
                ),
            ],
            options={"ordering": ["created", "id"]},
        ),
    ]
