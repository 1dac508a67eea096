import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import scoring.models.fields


class Migration(migrations.Migration):
    dependencies = [
        ("scoring", "0003_files"),
    ]

    operations = [
        migrations.AddField(
            model_name="club",
            name="correction_days",
            field=models.PositiveSmallIntegerField(default=3),
        ),
        migrations.AddField(
            model_name="club",
            name="handicap_par",
            field=models.PositiveSmallIntegerField(default=50),
        ),
        migrations.AddField(
            model_name="club",
            name="handicap_sessions",
            field=models.PositiveSmallIntegerField(default=10),
        ),
        migrations.AddField(
            model_name="club",
            name="handicap_strength",
            field=models.PositiveSmallIntegerField(default=100),
        ),
        migrations.AddField(
            model_name="club",
            name="uses_handicaps",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="clubsession",
            name="handicap_method",
            field=models.TextField(blank=True),
        ),
        migrations.AddField(
            model_name="pair",
            name="handicap",
            field=scoring.models.fields.FractionField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="player",
            name="erased",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="player",
            name="hidden",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="standing",
            name="masterpoints",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.CreateModel(
            name="FormerName",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("former_id", models.BigIntegerField(db_index=True)),
                ("name", models.CharField(max_length=120)),
                ("national_number", models.CharField(blank=True, max_length=30)),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="former_names",
                        to="scoring.player",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Ladder",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=120)),
                (
                    "by",
                    models.CharField(
                        choices=[("player", "Player"), ("partnership", "Partnership")],
                        default="player",
                        max_length=11,
                    ),
                ),
                ("first_date", models.DateField()),
                ("last_date", models.DateField()),
                (
                    "weekday",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        choices=[
                            (1, "Monday"),
                            (2, "Tuesday"),
                            (3, "Wednesday"),
                            (4, "Thursday"),
                            (5, "Friday"),
                            (6, "Saturday"),
                            (7, "Sunday"),
                        ],
                        null=True,
                    ),
                ),
                ("best", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("fewest_sessions", models.PositiveSmallIntegerField(default=1)),
                ("with_handicap", models.BooleanField(default=False)),
                (
                    "club",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="ladders",
                        to="scoring.club",
                    ),
                ),
            ],
            options={
                "ordering": ["-last_date", "name"],
            },
        ),
        migrations.CreateModel(
            name="ScoreQuery",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("row_id", models.BigIntegerField()),
                ("pair_id", models.BigIntegerField()),
                ("board", models.PositiveSmallIntegerField()),
                ("line_words", models.TextField()),
                ("text", models.TextField()),
                ("asker", models.CharField(blank=True, max_length=120)),
                ("source", models.CharField(db_index=True, max_length=64)),
                ("asked_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("open", "Open"),
                            ("corrected", "Corrected"),
                            ("declined", "Declined"),
                        ],
                        default="open",
                        max_length=9,
                    ),
                ),
                ("answer", models.TextField(blank=True)),
                ("answered_at", models.DateTimeField(blank=True, null=True)),
                (
                    "answered_by",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "session",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="queries",
                        to="scoring.clubsession",
                    ),
                ),
            ],
        ),
    ]
