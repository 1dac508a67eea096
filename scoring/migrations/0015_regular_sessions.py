import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("scoring", "0014_indexes_for_one_result")]

    operations = [
        migrations.CreateModel(
            name="RegularSession",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=120)),
                (
                    "weekday",
                    models.PositiveSmallIntegerField(
                        choices=[
                            (1, "Monday"),
                            (2, "Tuesday"),
                            (3, "Wednesday"),
                            (4, "Thursday"),
                            (5, "Friday"),
                            (6, "Saturday"),
                            (7, "Sunday"),
                        ]
                    ),
                ),
                ("method", models.CharField(default="matchpoints", max_length=30)),
                ("boards", models.PositiveSmallIntegerField(default=24)),
                ("winners", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("copies", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("stored_rules", models.JSONField(blank=True, default=dict)),
                ("retired", models.BooleanField(default=False)),
                (
                    "club",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="regular_sessions",
                        to="scoring.club",
                    ),
                ),
            ],
            options={
                "ordering": ["weekday", "pk"],
                "constraints": [
                    models.UniqueConstraint(fields=("club", "name"), name="one_regular_a_name")
                ],
            },
        ),
        migrations.AddField(
            model_name="clubsession",
            name="regular",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.RESTRICT,
                related_name="sessions",
                to="scoring.regularsession",
            ),
        ),
    ]
