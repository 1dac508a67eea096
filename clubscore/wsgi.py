import os

from django.core.wsgi import get_wsgi_application

from clubscore.locks import use_data_folder
from clubscore.patience import limit_waits

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "clubscore.settings")
use_data_folder()
application = get_wsgi_application()
limit_waits()

from clubscore.workers import start_workers  # noqa: E402 (models need Django set up)

start_workers()
