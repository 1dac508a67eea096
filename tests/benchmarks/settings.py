"""The real settings, with the baseline views added."""

from clubscore.settings import *  # noqa: F403

ROOT_URLCONF = "tests.benchmarks.baselines"
