"""Lists of players that anyone may see."""

from scoring.queries.my_result import plain_letters
from scoring.tables.base import Column, Table


class Players(Table):
    usual_order = "name"
    name = Column(
        "Name",
        '<span data-you><a class="row-link" href="{{ row.pk }}/">{{ row }}</a></span>',
        "grow",
        sort=lambda player: plain_letters(player.name),
    )
    me = Column(
        "",
        '<button class="small" data-remember="{{ row.pk }}" hidden>This is me'
        '<span class="visually-hidden">: {{ row }}</span></button>',
    )

    class Meta:
        row_attrs = {"data-players": lambda record: record.pk}


class MasterpointTotals(Table):
    usual_order = "-total"
    name = Column(
        "Player",
        "{% if row.player.hidden %}{{ row.player.public_name }}{% else %}"
        '<span data-you><a class="row-link" href="{% url "player" club.slug row.player.pk %}">'
        "{{ row.player }}</a></span>{% endif %}",
        "grow",
        sort=lambda row: plain_letters(row.player.public_name),
    )
    awards = Column("Awards", "{{ row.awards }}", sort=lambda row: row.awards)
    total = Column("Total", '<b class="figure">{{ row.total }}</b>', sort=lambda row: row.points)

    class Meta:
        row_attrs = {
            "data-players": lambda record: "" if record.player.hidden else record.player.pk
        }


class Outings(Table):
    usual_order = "-session"
    session = Column(
        "Session",
        '<a class="row-link" href="{{ row.result.url }}">{{ row.result.night.day }}</a>'
        '{% if row.masterpoints %} <span class="chip accent">{{ row.masterpoints }} masterpoints'
        "</span>{% endif %}"
        '<span class="under">'
        "{{ row.result.night.title }}{% if row.partner %}, with {{ row.partner.name }}{% endif %}"
        "</span>",
        "grow",
        sort=lambda row: row.result.night.date,
    )
    score = Column(
        "Score",
        '{% include "club/outing_score.html" with result=row.result %}',
        # Percentages and IMPs are kept apart.
        sort=lambda row: (
            -1 if row.result.percent is None else row.result.percent,
            row.result.total,
        ),
    )


class Partners(Table):
    partner = Column(
        "Partner",
        '{% if row.partner.url %}<a class="row-link" href="{{ row.partner.url }}">'
        "{{ row.partner.name }}</a>{% else %}{{ row.partner.name }}{% endif %}"
        '<span class="under">{{ row.sessions }} session{{ row.sessions|pluralize }}</span>',
        "grow",
    )
    average = Column("Average", '<b class="figure">{{ row.average|percent:rules }}</b>')
