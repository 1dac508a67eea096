import pytest

from scoring.formats.writing import EXPORTS
from scoring.models import Upload
from tests.cast import WORKED
from tests.imports.conftest import ADDRESS
from tests.pages import text_of

NIGHT = (
    "date,title,board,ns,ew,score,ns names,ew names\n"
    "2025-03-10,Monday Pairs,1,1,3,420,Ada Birch & Finn Reed,Kit Alder & Pia Maple\n"
    ",,1,2,4,450,,\n"
)
SAMPLES = WORKED.parents[1] / "tests" / "formats" / "samples"


@pytest.fixture
def import_all(as_scorer):
    def imported(**extra):
        ids = list(Upload.objects.filter(session=None).values_list("pk", flat=True))
        return text_of(as_scorer.post(ADDRESS, {"upload": ids, **extra}, follow=True))

    return imported


def test_a_preview_stores_no_session_and_no_player(send, import_all, club):
    assert "A new session: Monday Pairs, 10 March 2025." in send(night=NIGHT)
    assert (club.sessions.count(), club.players.count()) == (0, 0)
    assert "1 file imported" in import_all(publish="on")
    assert (club.sessions.get().is_published, club.players.count()) == (True, 4)


def test_a_bad_file_is_explained_and_the_good_ones_still_import(send, import_all, club):
    page = send(good=NIGHT, bad=NIGHT.replace("450", "four fifty"))
    assert "Line 3" in page
    assert "four fifty" in page
    import_all()
    assert club.sessions.count() == 1
    assert club.uploads.get(session=None).name == "bad"


def test_the_same_file_twice_makes_no_second_session(send, import_all, club):
    send(night=NIGHT)
    import_all()
    assert "here already" in send(renamed=NIGHT)
    import_all()
    assert club.sessions.count() == 1


def test_the_same_scores_in_other_bytes_get_a_warning(send, import_all):
    send(night=NIGHT)
    import_all()
    assert "with the same scores" in send(other=NIGHT.replace(",", ";"))


def test_a_file_with_no_date_waits_for_one(send, import_all, as_scorer, club):
    assert "no date" in send(howell=(WORKED / "tuesday-howell.csv").read_bytes())
    options = {"date": "2021-09-21", "preset": "hand"}
    page = as_scorer.post(f"{ADDRESS}{Upload.objects.get().pk}/", options, follow=True)
    assert "72.50%" in page.text
    import_all()
    assert club.sessions.get().rules.preset == "hand"


def test_a_file_past_the_limit_is_refused_and_not_kept(send):
    assert "limit of 20 MB" in send(big=b"1," * (10 * 1024 * 1024 + 1))
    assert Upload.objects.get().data == b""


def test_the_original_and_its_proof_are_kept(send, import_all, as_scorer, club):
    data = (SAMPLES / "small.xml").read_bytes()
    assert "percentages match" in send(results=data)
    import_all()
    upload = club.uploads.get()
    assert "percentages match" in as_scorer.get(upload.session.url("desk")).text
    assert as_scorer.get(upload.session.url("original-file", upload.pk)).content == data


def test_the_members_list_twice_adds_nobody(send, import_all, club):
    club.players.create(name="Ada Birch")
    members = "Name,EBU number\nAda Birch,900001\nFinn Reed,900002\n"
    for _ in range(2):
        send(members=members)
        import_all()
    stored = club.players.order_by("name").values_list("name", "national_number")
    assert list(stored) == [("Ada Birch", "900001"), ("Finn Reed", "900002")]


def test_a_hand_record_goes_to_the_session_chosen(send, import_all, as_scorer, howell):
    assert "Choose the session" in send(deals=(SAMPLES / "deals.pbn").read_bytes())
    as_scorer.post(f"{ADDRESS}{Upload.objects.get().pk}/", {"session": howell.pk})
    import_all()
    assert howell.hand_records.exists()


@pytest.mark.parametrize("ending", ["csv", "xlsx"])
def test_the_template_itself_imports(send, as_scorer, ending):
    assert "Import this file" in send(template=as_scorer.get(f"{ADDRESS}template.{ending}").content)


def test_another_club_cannot_import_our_waiting_file(send, as_outsider, club):
    send(night=NIGHT)
    as_outsider.post("/clubs/hilltop/import/", {"upload": Upload.objects.get().pk})
    as_outsider.post("/clubs/hilltop/import/", {"discard": "all"})
    assert Upload.objects.get().session is None


@pytest.mark.parametrize("kind", list(EXPORTS))
def test_each_of_our_own_exports_is_taken_for_a_session(send, import_all, as_scorer, club, kind):
    send(night=NIGHT)
    import_all()
    exported = as_scorer.get(club.sessions.get().url("export", kind)).content
    assert "A new session: Monday Pairs" in send(again=exported)


@pytest.mark.parametrize(
    "text",
    [
        "Place,Pair,Name,Percent\n1,4,Ada Birch & Finn Reed,62.5\n",
        "Board,North pair,Opps,Name,Score\n1,1,2,Ada Birch,420\n",
        "<USEBIO>\n<PLAYER>\n<PLAYER_NAME>Ada Birch</PLAYER_NAME>\n",
    ],
)
def test_a_file_that_only_has_names_in_it_is_no_members_list(send, text):
    assert "Not importable" in send(file=text)


def test_a_refusal_points_to_the_page_and_not_to_a_flag(send):
    page = send(night=NIGHT.replace("2025-03-10", "03/04/2025"))
    assert "or choose the date under" in page


@pytest.mark.parametrize("encoding", ["mac-roman", "windows-1252"])
def test_accents_survive_an_old_encoding(send, import_all, club, encoding):
    names = ["Zoë Müller", "Renée Côté", "Søren O’Dell"]
    send(members="\n".join(["Name", *names]).encode(encoding))
    import_all()
    assert [player.name for player in club.players.order_by("pk")] == names
