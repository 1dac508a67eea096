import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import scoring.models.live.bridgemates
import scoring.models.live.card


class Migration(migrations.Migration):
    dependencies = [
        ("scoring", "0018_meetings_from_movements"),
    ]

    operations = [
        migrations.CreateModel(
            name="Call",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "reason",
                    models.CharField(
                        choices=[
                            ("director", "Please come"),
                            ("correction", "A result needs correcting"),
                            ("average", "An average, or a board not played"),
                        ],
                        default="director",
                        max_length=10,
                    ),
                ),
                ("round", models.PositiveSmallIntegerField(null=True)),
                ("board", models.PositiveSmallIntegerField(null=True)),
                ("made_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("answered_at", models.DateTimeField(null=True)),
            ],
        ),
        migrations.CreateModel(
            name="ConnectorLink",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "guid",
                    models.CharField(
                        default=scoring.models.live.bridgemates.new_guid, max_length=32
                    ),
                ),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("asked", "Asked"),
                            ("unsure", "Unsure"),
                            ("running", "Running"),
                            ("over", "Over"),
                        ],
                        default="asked",
                        max_length=7,
                    ),
                ),
                ("asked_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("wants_reconnecting", models.BooleanField(default=False)),
                ("sent", models.JSONField(default=dict)),
                ("heard", models.JSONField(default=dict)),
                ("claimed_until", models.DateTimeField(null=True)),
                ("looked_at", models.DateTimeField(null=True)),
                ("problem", models.CharField(blank=True, max_length=500)),
                ("left_out", models.CharField(blank=True, max_length=500)),
            ],
        ),
        migrations.CreateModel(
            name="Entry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(max_length=100)),
                (
                    "source",
                    models.CharField(
                        choices=[("phone", "Phone"), ("bridgemate", "Bridgemate")], max_length=10
                    ),
                ),
                ("received_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("round", models.PositiveSmallIntegerField()),
                ("board", models.PositiveSmallIntegerField()),
                ("ns", models.CharField(blank=True, max_length=20)),
                ("ew", models.CharField(blank=True, max_length=20)),
                ("text", models.CharField(blank=True, max_length=40)),
                ("unreadable", models.CharField(blank=True, max_length=40)),
                ("score", models.IntegerField(null=True)),
                ("replaces", models.CharField(blank=True, max_length=100)),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("saved", "Saved"),
                            ("agreed", "Agreed"),
                            ("clashed", "Clashed"),
                            ("held", "Held"),
                            ("dismissed", "Dismissed"),
                        ],
                        max_length=9,
                    ),
                ),
                (
                    "reason",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("different", "The line already had a different result."),
                            (
                                "too_late",
                                "The table had gone on to a later round, so the director decides.",
                            ),
                            ("ruled", "The director had ruled on this line."),
                            ("id_reused", "Its id had been used for something else."),
                            ("ended", "Play had ended."),
                            ("code_replaced", "The table’s code had been replaced."),
                            ("card_moved", "The card had been given to another table."),
                            (
                                "pairs",
                                "Those pairs were not due to sit that way for this board at this table.",
                            ),
                            (
                                "no_line",
                                "This table no longer had that board to play in that round.",
                            ),
                            ("unreadable", "It could not be read as a result."),
                            (
                                "cleared",
                                "The line was cleared after this result clashed with another.",
                            ),
                        ],
                        max_length=20,
                    ),
                ),
                ("is_out_of_turn", models.BooleanField(default=False)),
                ("row_id", models.BigIntegerField(null=True)),
            ],
        ),
        migrations.CreateModel(
            name="FollowedFile",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("place", models.CharField(max_length=64)),
                ("last_row", models.BigIntegerField(default=0)),
                ("last_mark", models.CharField(blank=True, max_length=64)),
                ("deals", models.JSONField(default=dict)),
                ("seen_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("is_stopped", models.BooleanField(default=False)),
                ("problem", models.CharField(blank=True, max_length=500)),
            ],
        ),
        migrations.CreateModel(
            name="Joining",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("round", models.PositiveSmallIntegerField()),
                ("device", models.CharField(db_index=True, max_length=64)),
                ("joined_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("has_left", models.BooleanField(default=False)),
                ("is_for_late_play", models.BooleanField(default=False)),
                ("boards_entered", models.JSONField(default=list)),
                ("players_shown", models.JSONField(default=list)),
                ("names_changed", models.PositiveSmallIntegerField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name="LeadQuestion",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("round", models.PositiveSmallIntegerField()),
                ("board", models.PositiveSmallIntegerField()),
                ("leader", models.CharField(max_length=1)),
                ("card", models.CharField(max_length=2)),
            ],
        ),
        migrations.CreateModel(
            name="LiveTable",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("section", models.CharField(max_length=10)),
                ("number", models.PositiveSmallIntegerField()),
                ("heard_at", models.DateTimeField(null=True)),
            ],
            options={
                "ordering": ["section", "number"],
            },
        ),
        migrations.CreateModel(
            name="Play",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("shows_ranking", models.BooleanField(default=False)),
                ("revision", models.PositiveIntegerField(default=0)),
                ("round_seconds", models.PositiveIntegerField(null=True)),
                ("round_boards", models.PositiveSmallIntegerField(null=True)),
                ("round_began_at", models.DateTimeField(null=True)),
                ("clock_round", models.PositiveSmallIntegerField(default=0)),
                ("ends_at", models.DateTimeField(null=True)),
                ("seconds_left", models.IntegerField(null=True)),
            ],
        ),
        migrations.CreateModel(
            name="ReplacedCode",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("code", models.CharField(max_length=9, unique=True)),
                ("replaced_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.CreateModel(
            name="TableCard",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("letter", models.CharField(max_length=10)),
                ("number", models.PositiveSmallIntegerField()),
                (
                    "code",
                    models.CharField(
                        default=scoring.models.live.card.new_code, max_length=9, unique=True
                    ),
                ),
                ("printed_site", models.CharField(blank=True, default="", max_length=300)),
            ],
            options={
                "ordering": ["letter", "number"],
            },
        ),
        migrations.AddField(
            model_name="change",
            name="source",
            field=models.CharField(
                blank=True,
                choices=[("phone", "Phone"), ("bridgemate", "Bridgemate")],
                default="",
                max_length=10,
            ),
        ),
        migrations.AddField(
            model_name="change",
            name="table",
            field=models.CharField(blank=True, default="", max_length=15),
        ),
        migrations.AddField(
            model_name="club",
            name="asks_for_lead",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="club",
            name="shows_other_results",
            field=models.BooleanField(default=True),
        ),
        migrations.AddField(
            model_name="clubsession",
            name="live_since",
            field=models.DateTimeField(blank=True, null=True),
        ),
        migrations.AlterField(
            model_name="incident",
            name="kind",
            field=models.CharField(
                choices=[
                    ("late", "late"),
                    ("joined", "joined"),
                    ("extra", "extra"),
                    ("left", "left"),
                    ("cancelled", "cancelled"),
                    ("renumbered", "renumbered"),
                    ("removed", "removed"),
                    ("wrong-board", "wrong-board"),
                ],
                max_length=20,
            ),
        ),
        migrations.AddIndex(
            model_name="clubsession",
            index=models.Index(
                condition=models.Q(("live_since__isnull", False)), fields=["club"], name="in_play"
            ),
        ),
        migrations.AddConstraint(
            model_name="clubsession",
            constraint=models.CheckConstraint(
                condition=models.Q(("live_since", None), ("published_at", None), _connector="OR"),
                name="one_phase",
            ),
        ),
        migrations.AddField(
            model_name="connectorlink",
            name="session",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="connector_link",
                to="scoring.clubsession",
            ),
        ),
        migrations.AddField(
            model_name="followedfile",
            name="session",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="followed_file",
                to="scoring.clubsession",
            ),
        ),
        migrations.AddField(
            model_name="followedfile",
            name="upload",
            field=models.OneToOneField(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="scoring.upload",
            ),
        ),
        migrations.AddField(
            model_name="livetable",
            name="session",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="live_tables",
                to="scoring.clubsession",
            ),
        ),
        migrations.AddField(
            model_name="leadquestion",
            name="table",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="lead_questions",
                to="scoring.livetable",
            ),
        ),
        migrations.AddField(
            model_name="joining",
            name="table",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="joinings",
                to="scoring.livetable",
            ),
        ),
        migrations.AddField(
            model_name="entry",
            name="table",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="entries",
                to="scoring.livetable",
            ),
        ),
        migrations.AddField(
            model_name="call",
            name="table",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="calls",
                to="scoring.livetable",
            ),
        ),
        migrations.AddField(
            model_name="play",
            name="session",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="play",
                to="scoring.clubsession",
            ),
        ),
        migrations.AddField(
            model_name="tablecard",
            name="club",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="table_cards",
                to="scoring.club",
            ),
        ),
        migrations.AddField(
            model_name="replacedcode",
            name="card",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="replaced_codes",
                to="scoring.tablecard",
            ),
        ),
        migrations.AddField(
            model_name="livetable",
            name="card",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="tables",
                to="scoring.tablecard",
            ),
        ),
        migrations.AddField(
            model_name="livetable",
            name="former_card",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="former_tables",
                to="scoring.tablecard",
            ),
        ),
        migrations.AddConstraint(
            model_name="joining",
            constraint=models.UniqueConstraint(
                fields=("table", "round", "device"), name="one_joining"
            ),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.UniqueConstraint(
                condition=models.Q(("reason", "id_reused"), _negated=True),
                fields=("table", "key"),
                name="one_entry",
            ),
        ),
        migrations.AddConstraint(
            model_name="tablecard",
            constraint=models.UniqueConstraint(
                fields=("club", "letter", "number"), name="one_table_card"
            ),
        ),
        migrations.AddConstraint(
            model_name="livetable",
            constraint=models.UniqueConstraint(
                fields=("session", "section", "number"), name="one_live_table"
            ),
        ),
        migrations.AddConstraint(
            model_name="livetable",
            constraint=models.UniqueConstraint(fields=("session", "card"), name="one_table_a_card"),
        ),
    ]
