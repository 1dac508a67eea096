import os

from django.core.wsgi import get_wsgi_application

from clubscore.backups.daily import start_daily_backups
from clubscore.locks import use_data_folder
from clubscore.patience import limit_waits

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "clubscore.settings")
use_data_folder()
application = get_wsgi_application()
limit_waits()

from scoring.actions.double_dummy import start_solver  # noqa: E402 (models need Django set up)

start_solver()
start_daily_backups()
