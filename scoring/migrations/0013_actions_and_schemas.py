"""A stored change gets its action from its summary, which is all that 1.0.0 kept of it."""

from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

import scoring.models.change_schema

# How each summary begins. What follows may be a reason that somebody typed.
OPENINGS = {
    "line.remove": "Board [0-9][^:]* v [^:]*: removed the line$",
    "line.save": "Board [0-9][^:]* v [^:]*: ",
    "board.add": "Added board",
    "board.enter": "Entered board ",
    "board.foul": "(Split|Rejoined) fouled board ",
    "board.mark": "Corrected the markings ",
    "board.misplay": "Recorded that .+ by mistake",
    "board.remove": "Removed board ",
    "board.renumber": "Renumbered board ",
    "board.restore": "Brought back board ",
    "change.undo": "Undid change ",
    "deals.set": "Attached [0-9]|Removed the deals",
    "deals.solve": "Worked out the makeable contracts",
    "direction.swap": "Swapped the direction ",
    "doubt.accept": "Accepted (a|every) doubt",
    "doubt.reopen": "Reopened a doubt",
    "handicaps.set": "(Worked out|Removed) the handicaps",
    "incident.withdraw": "Took back: ",
    "masterpoints.award": "Awarded masterpoints",
    "movement.set": "(Changed|Set) the movement",
    "pair.arrive": "Pair [^ ]+ came in ",
    "pair.leave": "Pair [^ ]+ left before ",
    "pair.name": "Entered names",
    "pair.rank": "(Put|Left) pair ",
    "pair.remove": "Removed pair ",
    "pair.save": "(Added|Changed) pair ",
    "penalty.give": "Gave pair ",
    "penalty.withdraw": "Withdrew pair ",
    "query.answer": "Answered a query ",
    "rounds.cancel": "Cancelled play ",
    "ruling.set": "(Gave a|Withdrew the) ruling ",
    "section.add": "Added a section",
    "section.group": "Changed the groups of sections",
    "section.remove": "Removed section ",
    "session.delete": "Deleted the session",
    "session.edit": "Changed the session's details",
    "session.import": "Imported the session",
    "session.publish": "Published the results",
    "session.rescore": "Scored the session again",
    "session.restore": "Brought the session back",
    "session.start": "Started the session",
    "session.unpublish": "Took the results back to a draft",
    "session.update": "Took in a ",
}


def name_actions(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    cases = [
        models.When(summary__regex=f"^({opening})", then=models.Value(action))
        for action, opening in OPENINGS.items()
    ]
    changes = apps.get_model("scoring", "Change").objects.using(editor.connection.alias)
    changes.update(schema=1, action=models.Case(*cases, default=models.Value("")))


class Migration(migrations.Migration):
    dependencies = [("scoring", "0012_index_of_changed_sessions")]

    operations = [
        migrations.AddField("change", "action", models.CharField(blank=True, max_length=40)),
        migrations.AddField(
            "change",
            "schema",
            models.PositiveSmallIntegerField(default=scoring.models.change_schema.current_schema),
        ),
        migrations.RunPython(name_actions, migrations.RunPython.noop),
    ]
