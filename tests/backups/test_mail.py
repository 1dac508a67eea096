from tests.backups.holdings import held_by

QUEUE = """
from django.utils import timezone
Club.objects.get().mail.create(to="ann@example.org", subject="Hello", expires_at=timezone.now())
"""


def test_mail_that_was_waiting_in_a_backup_is_held_for_a_director(copy, empty, tmp_path):
    copy.python(QUEUE)
    copy.run("backup", tmp_path / "mail.zip")
    empty.run("restore", tmp_path / "mail.zip")
    assert [mail["state"] for mail in held_by(empty)["scoring_mail"]] == ["failed"]
