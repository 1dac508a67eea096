"""A file that another program writes, and its follower."""

from clubscore.commands.follower import Follower
from scoring.actions.uploads import import_upload, receive
from tests.formats.test_bws import night


class Hall:
    def __init__(self, club, path):
        self.club, self.path = club, path
        self.restart()

    def restart(self):
        self.follower = Follower(self.path, self.club)

    def put(self, data):
        self.path.write_bytes(data)
        self.follower.look()
        self.follower.look()

    def write(self, *entries, **tables):
        self.put(night(*entries, **tables))

    def upload(self, data):
        return import_upload(receive(self.club, "night.bws", data), None, publish=False)

    @property
    def session(self):
        return self.club.sessions.get()

    def line(self, table=1):
        return self.session.rows.get(round=1, table=table)

    @property
    def scores(self):
        return [self.line(table).score for table in (1, 2, 3)]

    @property
    def names(self):
        pair = self.line().ns
        return [player and player.name for player in (pair.first_player, pair.second_player)]
