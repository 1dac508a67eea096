import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from clubscore.cli import main
from tests.page_forms import open_form
from tests.pages import text_of

ADDRESS = "/clubs/riverside/import/"


@pytest.fixture
def send(as_scorer):
    """Returns the words of the preview."""

    def sent(**files):
        uploads = [
            SimpleUploadedFile(name, data if isinstance(data, bytes) else data.encode())
            for name, data in files.items()
        ]
        return text_of(as_scorer.post(ADDRESS, {"files": uploads}, follow=True))

    return sent


@pytest.fixture
def press_import(as_scorer):
    """Returns the words of the next page."""

    def pressed(form=None, **typed):
        response = (form or open_form(as_scorer, ADDRESS, "Import")).send("Import", **typed)
        return text_of(as_scorer.get(response.url) if response.status_code == 302 else response)

    return pressed


@pytest.fixture
def command(db, tmp_path, capsys):
    """Returns the paths printed, and standard error."""

    def run(*flags, status=0, **files):
        for name, data in files.items():
            (tmp_path / name).write_bytes(data if isinstance(data, bytes) else data.encode())
        assert main(["import", *(str(tmp_path / name) for name in files), *flags]) == status
        said = capsys.readouterr()
        return said.out.split(), said.err

    return run
