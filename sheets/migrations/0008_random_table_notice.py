from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("sheets", "0007_facts_of_old_nights")]

    operations = [
        migrations.AddField(
            model_name="randomtable",
            name="notice",
            field=models.CharField(blank=True, default="", max_length=200),
        ),
    ]
