import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("scoring", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="change",
            name="undoes",
            field=models.PositiveIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="clubsession",
            name="accepted_doubts",
            field=models.JSONField(blank=True, default=list),
        ),
        migrations.CreateModel(
            name="SavedMovement",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=120)),
                ("stored_movement", models.TextField()),
                (
                    "club",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="movements",
                        to="scoring.club",
                    ),
                ),
            ],
            options={
                "ordering": ["name"],
                "constraints": [
                    models.UniqueConstraint(fields=("club", "name"), name="one_movement_a_name")
                ],
            },
        ),
    ]
