from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("accounts", "0003_fold_names")]

    operations = [
        migrations.AddConstraint(
            "user",
            models.UniqueConstraint(
                fields=("folded_name", "namesake"),
                name="one_name_in_any_case",
                violation_error_message="That user name is taken.",
            ),
        )
    ]
