import os

from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "clubscore.settings")
application = get_wsgi_application()

from scoring.actions.double_dummy import start_solver  # noqa: E402 (models need Django set up)

start_solver()
