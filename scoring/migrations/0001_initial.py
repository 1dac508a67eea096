import django.contrib.auth.validators
import django.db.models.deletion
import django.db.models.functions.text
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import scoring.models.fields


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Club",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=120)),
                ("slug", models.SlugField(max_length=60, unique=True)),
                ("stored_rules", models.JSONField(blank=True, default=dict)),
                (
                    "paper",
                    models.CharField(
                        choices=[("A4", "A4"), ("Letter", "Letter")], default="A4", max_length=6
                    ),
                ),
                ("time_zone", models.CharField(default="UTC", max_length=60)),
                (
                    "trick_notation",
                    models.CharField(
                        choices=[
                            ("ask", "Ask each time"),
                            ("total", "Tricks taken: 4S N 7 is three down"),
                            ("making", "Tricks over book: 4S N 4 is “making four”"),
                        ],
                        default="ask",
                        max_length=6,
                    ),
                ),
                ("correction_days", models.PositiveSmallIntegerField(default=3)),
                ("uses_handicaps", models.BooleanField(default=False)),
                ("handicap_par", models.PositiveSmallIntegerField(default=50)),
                ("handicap_strength", models.PositiveSmallIntegerField(default=100)),
                ("handicap_sessions", models.PositiveSmallIntegerField(default=10)),
                ("is_demo", models.BooleanField(default=False)),
                ("revision", models.PositiveIntegerField(default=0, editable=False)),
            ],
        ),
        migrations.CreateModel(
            name="Pair",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "line",
                    models.CharField(
                        choices=[("ALL", "ALL"), ("NS", "NS"), ("EW", "EW")],
                        default="ALL",
                        max_length=3,
                    ),
                ),
                ("number", models.PositiveSmallIntegerField()),
                (
                    "direction",
                    models.CharField(
                        blank=True, choices=[("NS", "NS"), ("EW", "EW")], max_length=2
                    ),
                ),
                ("ranked", models.BooleanField(default=True)),
                ("handicap", scoring.models.fields.FractionField(blank=True, null=True)),
            ],
        ),
        migrations.CreateModel(
            name="User",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("password", models.CharField(max_length=128, verbose_name="password")),
                (
                    "last_login",
                    models.DateTimeField(blank=True, null=True, verbose_name="last login"),
                ),
                (
                    "username",
                    models.CharField(
                        max_length=60,
                        unique=True,
                        validators=[django.contrib.auth.validators.UnicodeUsernameValidator()],
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        django.db.models.functions.text.Lower("username"),
                        name="one_user_a_name",
                        violation_error_message="That user name is taken.",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="ClubSession",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("title", models.CharField(max_length=120)),
                ("date", models.DateField()),
                ("stored_rules", models.JSONField(default=dict)),
                ("setup", models.JSONField(blank=True, default=dict)),
                ("accepted_doubts", models.JSONField(blank=True, default=list)),
                ("stored_handicap_method", models.JSONField(blank=True, default=dict)),
                ("published_at", models.DateTimeField(blank=True, null=True)),
                ("deleted_at", models.DateTimeField(blank=True, null=True)),
                ("revision", models.PositiveIntegerField(default=0, editable=False)),
                (
                    "changed_at",
                    models.DateTimeField(default=django.utils.timezone.now, editable=False),
                ),
                (
                    "club",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="sessions",
                        to="scoring.club",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Change",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("revision", models.PositiveIntegerField()),
                ("made_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("summary", models.TextField(blank=True)),
                ("before", models.JSONField()),
                ("after", models.JSONField()),
                ("is_correction", models.BooleanField(default=False)),
                ("undoes", models.PositiveIntegerField(null=True)),
                (
                    "user",
                    models.ForeignKey(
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
                        related_name="changes",
                        to="scoring.clubsession",
                    ),
                ),
            ],
            options={
                "ordering": ["-revision"],
            },
        ),
        migrations.CreateModel(
            name="Board",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField()),
                (
                    "dealer",
                    models.CharField(
                        blank=True,
                        choices=[("N", "N"), ("E", "E"), ("S", "S"), ("W", "W")],
                        max_length=1,
                    ),
                ),
                (
                    "vulnerability",
                    models.CharField(
                        blank=True,
                        choices=[("None", "None"), ("NS", "NS"), ("EW", "EW"), ("Both", "Both")],
                        max_length=4,
                    ),
                ),
                (
                    "session",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="boards",
                        to="scoring.clubsession",
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
            },
        ),
        migrations.CreateModel(
            name="HandRecord",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("board", models.PositiveSmallIntegerField()),
                ("hands", models.CharField(max_length=70)),
                ("tricks", models.CharField(blank=True, max_length=20)),
                (
                    "session",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="hand_records",
                        to="scoring.clubsession",
                    ),
                ),
            ],
            options={
                "ordering": ["board"],
            },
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
            name="Membership",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "role",
                    models.CharField(
                        choices=[("scorer", "Scorer"), ("director", "Director")], max_length=8
                    ),
                ),
                (
                    "club",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="memberships",
                        to="scoring.club",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="memberships",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Standing",
            fields=[
                (
                    "pair",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="standing",
                        serialize=False,
                        to="scoring.pair",
                    ),
                ),
                ("position", models.PositiveSmallIntegerField()),
                ("list_name", models.CharField(max_length=14)),
                ("boards", models.PositiveSmallIntegerField()),
                ("points", scoring.models.fields.FractionField()),
                ("maximum", models.PositiveIntegerField(null=True)),
                ("penalty", scoring.models.fields.FractionField()),
                ("total", scoring.models.fields.FractionField()),
                ("percent", scoring.models.fields.FractionField(null=True)),
                ("place", models.PositiveSmallIntegerField(null=True)),
                ("tied", models.BooleanField()),
                ("masterpoints", models.PositiveIntegerField(default=0)),
            ],
            options={
                "abstract": False,
                "base_manager_name": "objects",
            },
        ),
        migrations.AddField(
            model_name="pair",
            name="session",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="pairs",
                to="scoring.clubsession",
            ),
        ),
        migrations.CreateModel(
            name="Penalty",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("percent_of_top", scoring.models.fields.FractionField(default=25)),
                ("imps", scoring.models.fields.FractionField(default=3)),
                ("reason", models.CharField(blank=True, max_length=200)),
                (
                    "pair",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="penalties",
                        to="scoring.pair",
                    ),
                ),
                (
                    "session",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="penalties",
                        to="scoring.clubsession",
                    ),
                ),
            ],
            options={
                "abstract": False,
                "base_manager_name": "objects",
            },
        ),
        migrations.CreateModel(
            name="Player",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=120)),
                (
                    "national_number",
                    models.CharField(blank=True, max_length=30, verbose_name="membership number"),
                ),
                ("hidden", models.BooleanField(default=False)),
                ("erased", models.BooleanField(default=False)),
                (
                    "club",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="players",
                        to="scoring.club",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="pair",
            name="first_player",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.RESTRICT,
                related_name="first_in",
                to="scoring.player",
            ),
        ),
        migrations.AddField(
            model_name="pair",
            name="second_player",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.RESTRICT,
                related_name="second_in",
                to="scoring.player",
            ),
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
        migrations.CreateModel(
            name="Section",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("letter", models.CharField(max_length=10)),
                ("numbered_apart", models.BooleanField(default=False)),
                ("stored_movement", models.TextField(blank=True)),
                (
                    "session",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="sections",
                        to="scoring.clubsession",
                    ),
                ),
            ],
            options={
                "ordering": ["letter"],
            },
        ),
        migrations.AddField(
            model_name="pair",
            name="section",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="pairs",
                to="scoring.section",
            ),
        ),
        migrations.CreateModel(
            name="TravellerRow",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("round", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("table", models.PositiveSmallIntegerField(blank=True, null=True)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("pending", "pending"),
                            ("played", "played"),
                            ("passed_out", "passed_out"),
                            ("not_played", "not_played"),
                        ],
                        default="pending",
                        max_length=10,
                    ),
                ),
                ("score", models.IntegerField(blank=True, null=True)),
                ("contract", models.CharField(blank=True, max_length=5)),
                ("declarer", models.CharField(blank=True, max_length=1)),
                ("tricks", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("lead", models.CharField(blank=True, max_length=2)),
                ("ditto", models.BooleanField(default=False)),
                ("stored_ruling", models.TextField(blank=True)),
                ("ruling_reason", models.CharField(blank=True, max_length=200)),
                ("foul_group", models.PositiveSmallIntegerField(default=0)),
                ("version", models.PositiveIntegerField(default=0, editable=False)),
                ("ns_points", scoring.models.fields.FractionField(editable=False, null=True)),
                ("ew_points", scoring.models.fields.FractionField(editable=False, null=True)),
                ("ns_top", models.PositiveIntegerField(editable=False, null=True)),
                ("ew_top", models.PositiveIntegerField(editable=False, null=True)),
                ("datum", models.IntegerField(editable=False, null=True)),
                (
                    "board",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rows",
                        to="scoring.board",
                    ),
                ),
                (
                    "ew",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="ew_rows",
                        to="scoring.pair",
                    ),
                ),
                (
                    "ns",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="ns_rows",
                        to="scoring.pair",
                    ),
                ),
                (
                    "session",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rows",
                        to="scoring.clubsession",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Upload",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=255)),
                ("packed", models.BinaryField()),
                ("digest", models.CharField(db_index=True, max_length=64)),
                ("identity", models.CharField(blank=True, max_length=64)),
                ("uploaded_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("report", models.JSONField(default=dict)),
                (
                    "club",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="uploads",
                        to="scoring.club",
                    ),
                ),
                (
                    "session",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="uploads",
                        to="scoring.clubsession",
                    ),
                ),
            ],
        ),
        migrations.AddIndex(
            model_name="clubsession",
            index=models.Index(fields=["club", "-date", "-id"], name="latest_sessions"),
        ),
        migrations.AddConstraint(
            model_name="change",
            constraint=models.UniqueConstraint(fields=("session", "revision"), name="one_change"),
        ),
        migrations.AddConstraint(
            model_name="board",
            constraint=models.UniqueConstraint(fields=("session", "number"), name="one_board"),
        ),
        migrations.AddConstraint(
            model_name="handrecord",
            constraint=models.UniqueConstraint(fields=("session", "board"), name="one_deal"),
        ),
        migrations.AddConstraint(
            model_name="membership",
            constraint=models.UniqueConstraint(fields=("user", "club"), name="one_role_a_club"),
        ),
        migrations.AddField(
            model_name="standing",
            name="session",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="standings",
                to="scoring.clubsession",
            ),
        ),
        migrations.AddConstraint(
            model_name="savedmovement",
            constraint=models.UniqueConstraint(fields=("club", "name"), name="one_movement_a_name"),
        ),
        migrations.AddConstraint(
            model_name="section",
            constraint=models.UniqueConstraint(fields=("session", "letter"), name="one_section"),
        ),
        migrations.AddConstraint(
            model_name="pair",
            constraint=models.UniqueConstraint(
                fields=("section", "line", "number"), name="one_pair"
            ),
        ),
        migrations.AddConstraint(
            model_name="travellerrow",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("score__isnull", True), ("status__in", ["pending", "not_played"])),
                    models.Q(("score", 0), ("score__isnull", False), ("status", "passed_out")),
                    models.Q(("score__isnull", False), ("status", "played")),
                    _connector="OR",
                ),
                name="score_fits_status",
            ),
        ),
    ]
