"""A standing may be a team's or an individual's, so its pair can no longer be its key."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("scoring", "0019_scoring_at_the_table")]

    operations = [
        migrations.AlterField(
            "standing",
            "pair",
            models.OneToOneField("scoring.pair", models.CASCADE, related_name="standing"),
        ),
        migrations.AddField(
            "standing",
            "id",
            models.BigAutoField(
                auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
            ),
        ),
        # Each keeps the key that it had. In two steps, so that no two ever share one.
        migrations.RunSQL(
            ["UPDATE scoring_standing SET id = -pair_id", "UPDATE scoring_standing SET id = -id"],
            migrations.RunSQL.noop,
        ),
    ]
