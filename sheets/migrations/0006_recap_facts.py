from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("sheets", "0005_declined_offers"),
    ]

    operations = [
        migrations.AddField(
            model_name="entry",
            name="facts",
            field=models.TextField(blank=True, db_default=""),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(
                condition=models.Q(("facts__gt", "")), fields=["table", "id"], name="recap_facts"
            ),
        ),
    ]
