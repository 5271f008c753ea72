from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("accounts", "0001_initial")]

    operations = [
        migrations.SeparateDatabaseAndState(
            # Restoring an old backup has dropped it already, to let in names that SQLite allowed.
            database_operations=[
                migrations.RunSQL(
                    "DROP INDEX IF EXISTS username_in_any_case",
                    "CREATE UNIQUE INDEX username_in_any_case ON accounts_user (LOWER(username))",
                )
            ],
            state_operations=[migrations.RemoveConstraint("user", "username_in_any_case")],
        ),
        migrations.AddField("user", "folded_name", models.TextField(blank=True, editable=False)),
        migrations.AddField(
            "user", "namesake", models.PositiveIntegerField(default=0, editable=False)
        ),
    ]
