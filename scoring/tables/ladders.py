"""The club's ladders, one ladder's rows, and the scores behind a row."""

import json
from collections.abc import Iterable
from itertools import groupby
from typing import Any

from django.http import QueryDict

from scoring.models import Ladder
from scoring.queries.ladders import LadderTable, unplaced_heading
from scoring.queries.my_result import plain_letters
from scoring.tables.base import Column, Table

ROWS_A_PAGE = 100


class Ladders(Table):
    """Of each ladder with the words for its method."""

    usual_order = "-last_date"
    name = Column(
        "Ladder",
        '<a class="row-link" href="{{ row.0.pk }}/"><b>{{ row.0 }}</b></a> '
        '<span class="under">{{ row.1 }}</span>',
        "grow",
        sort=lambda row: plain_letters(row[0].name),
    )
    last_date = Column(
        "Dates",
        '{{ row.0.first_date|date:"j M Y" }}<br>to {{ row.0.last_date|date:"j M Y" }}',
        sort=lambda row: row[0].last_date,
    )


class LadderRows(Table):
    usual_order = "place"
    place = Column(
        "Place",
        '{% if row.rung.place %}<span class="place" data-place="{{ row.rung.place }}">'
        "{{ row.rung.place_words }}</span>{% endif %}",
        "rank",  # not plain “number”, which would sort the last place first
        sort=lambda row: (row.rung.place is None, row.rung.place),
    )
    name = Column(
        "Player",
        '<span data-you><a class="row-link" href="scores/{{ row.token }}/">{{ row.names }}</a>'
        '</span> <span class="under">{{ row.tally }}'
        "{% if row.lacks %}. {{ row.lacks }}{% endif %}</span>",
        "grow",
        sort=lambda row: [plain_letters(player.name) for player in row.players],
    )
    average = Column(
        "Average",
        '<b class="figure">{{ row.figure }}</b>'
        '{% if row.finer %}<span class="under">{{ row.finer }}{{ ladder.unit }}</span>{% endif %}',
        sort=lambda row: row.rung.figure,
    )

    def __init__(self, ladder: Ladder, table: LadderTable, query: QueryDict) -> None:
        self.short = unplaced_heading(ladder)
        marks = {"data-players": lambda record: record.player_ids}
        super().__init__(table.rows, query, ROWS_A_PAGE, row_attrs=marks)
        self.columns["name"].column.verbose_name = ladder.by.capitalize()
        self.columns["average"].column.verbose_name = ladder.figure_heading

    def pages_of_players(self) -> str:
        """For “Go to my place”: the first page that each player is on, in this order."""
        pages: dict[int, int] = {}
        for position, row in enumerate(self.data):
            for player in row.players:
                if player.id:
                    pages.setdefault(player.id, position // ROWS_A_PAGE + 1)
        return json.dumps(pages, separators=(",", ":"))

    def groups(self) -> Iterable[tuple[str, Iterable[Any]]]:
        if str(self.order_by) != "place":
            return super().groups()
        runs = groupby(self.paginated_rows, lambda row: "" if row.record.rung.place else self.short)
        return [(heading, list(rows)) for heading, rows in runs]


class LadderScores(Table):
    usual_order = "day"
    day = Column(
        "Session",
        '<a class="row-link" href="{{ row.url }}">{{ row.day }}</a>'
        '{% if row.partner %} <span class="under">with {{ row.partner }}'
        "{% if row.is_over_limit %}, over the limit for one partner{% endif %}</span>{% endif %}",
        "grow",
        sort=lambda score: score.date,
    )
    figure = Column(
        "Score",
        '{% if row.counts %}<b class="figure">{{ row.figure }}{{ ladder.unit }}</b>'
        '{% else %}<span class="quiet"><s>{{ row.figure }}{{ ladder.unit }}</s> '
        "dropped</span>{% endif %}"
        '{% if row.place %} <span class="under">{{ row|ordinal_place }}'
        "{% if row.working %}: {{ row.working }}{% endif %}</span>"
        '{% elif row.working %} <span class="under">{{ row.working }} handicap</span>{% endif %}',
        sort=lambda score: score.percent,
    )
