"""1.0.0 kept one number, of either kind, and exported it as the national one. It stays there.

A short one is probably the club's, so it is the club number too, until a file says otherwise.
"""

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import F, Value
from django.db.models.functions import Concat


def sort_numbers(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    players, former_names = (
        apps.get_model("scoring", model).objects.using(editor.connection.alias)
        for model in ("Player", "FormerName")
    )
    for records in (players, former_names):
        short = records.filter(national_number__regex=r"^([A-Za-z]{1,4}[ /-]?)?[0-9]{1,4}$")
        short.exclude(national_number__regex=r"^0+$").update(club_number=F("national_number"))
    unnamed = players.filter(name="Unnamed player", national_number__regex=r"^\S*[1-9]\S*$")
    unnamed.exclude(national_number__regex=r"^(8{5,}|9{3,})$").update(
        name=Concat(Value("No. "), "national_number")
    )


class Migration(migrations.Migration):
    dependencies = [("scoring", "0005_club_numbers")]

    operations = [migrations.RunPython(sort_numbers, migrations.RunPython.noop)]
