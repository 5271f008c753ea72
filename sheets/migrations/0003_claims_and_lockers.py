import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import sheets.base.ids


class Migration(migrations.Migration):
    dependencies = [
        ("sheets", "0002_deleted_tables"),
    ]

    operations = [
        migrations.AddField(
            model_name="seat",
            name="custody",
            field=models.CharField(
                choices=[("own", "Own"), ("offered", "Offered"), ("handed", "Handed")],
                default="own",
                max_length=10,
            ),
        ),
        migrations.AddField(
            model_name="seat",
            name="word",
            field=models.CharField(blank=True, max_length=64),
        ),
        migrations.AddField(
            model_name="seat",
            name="word_tried",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="seat",
            name="word_tries",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.CreateModel(
            name="Claim",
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
                ("digest", models.CharField(max_length=64, unique=True)),
                ("created", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "seat",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="claims",
                        to="sheets.seat",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Locker",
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
                ("word", models.CharField(blank=True, max_length=64)),
                ("keys", models.TextField()),
                (
                    "custody",
                    models.CharField(
                        choices=[("own", "Own"), ("offered", "Offered"), ("handed", "Handed")],
                        max_length=10,
                    ),
                ),
                ("notes", models.TextField()),
                ("whispers", models.TextField()),
                (
                    "seat",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="lockers",
                        to="sheets.seat",
                    ),
                ),
            ],
        ),
    ]
