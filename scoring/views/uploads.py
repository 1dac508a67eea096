from dataclasses import asdict

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render

from scoring.actions import uploads
from scoring.actions.double_dummy import solve_in_background
from scoring.actions.uploads import Kind, Report
from scoring.bridge.figures import counted
from scoring.bridge.refusal import Refusal
from scoring.formats.reading import MAX_FILE_BYTES
from scoring.formats.table.templates import traveller_template
from scoring.forms.base import posted
from scoring.forms.ids import sent_number
from scoring.forms.uploads import UploadOptionsForm
from scoring.models import Club, ClubSession, Role, Upload
from scoring.views.access import club_page, session_page, user_of
from scoring.views.attachment import attachment


@club_page(Role.SCORER)
def import_files(request: HttpRequest, club: Club) -> HttpResponse:
    """The page's script sends files, and then imports, one at a time so as to show progress."""
    waiting = club.uploads.filter(session=None).order_by("name", "pk")
    if request.method != "POST":
        listed = [(upload, Report(**upload.report)) for upload in waiting.defer("packed")]
        listed.sort(key=lambda item: (item[1].is_ready, item[1].date))
        ready = [upload for upload, report in listed if report.is_ready]
        has_results = any(upload.report["kind"] == Kind.RESULTS for upload in ready)
        context = {"waiting": listed, "ready": ready, "has_results": has_results}
        return render(request, "imports/list.html", context)

    for file in request.FILES.getlist("files"):
        uploads.receive(club, file.name or "file", file.read(MAX_FILE_BYTES + 1))
    if discard := request.POST.get("discard", ""):
        (waiting.filter(pk=sent_number(discard)) if discard.isdecimal() else waiting).delete()
        return redirect("import", club.slug)
    chosen = waiting.filter(pk__in=[sent_number(pk) for pk in request.POST.getlist("upload")])
    ids = [each.pk for each in sorted(chosen.only("report"), key=lambda each: each.report["date"])]
    imported = sum(_import(request, Upload.objects.filter(pk=pk).first()) for pk in ids)
    if request.POST.get("more") == "yes":
        return JsonResponse({"imported": imported})
    if imported := imported + sent_number(request.POST.get("imported", "")):
        messages.success(request, f"{counted(imported, 'file')} imported.")
        if not waiting.exists():
            return redirect(club) if club.sessions.exists() else redirect("roster", club.slug)
    return redirect("import", club.slug)


def _import(request: HttpRequest, upload: Upload | None) -> bool:
    if upload is None or not Report(**upload.report).is_ready:
        return False
    try:
        session = uploads.import_upload(upload, user_of(request), publish="publish" in request.POST)
    except Refusal as refusal:  # something has changed since its preview
        upload.report = asdict(Report(**upload.report | {"refusal": str(refusal)}))
        upload.save()
        return False
    if session:
        solve_in_background(session)
    return True


@club_page(Role.SCORER)
def upload_preview(request: HttpRequest, club: Club, pk: int) -> HttpResponse:
    upload = get_object_or_404(club.uploads, pk=pk, session=None)
    if request.method == "GET" and upload.packed and Report(**upload.report).is_ready:
        uploads.preview_upload(upload, upload.report["options"])  # others may have been imported
    report = Report(**upload.report)
    form = UploadOptionsForm(posted(request), club, report)
    if form.is_valid():
        uploads.preview_upload(upload, form.options())
        return redirect("upload-preview", club.slug, pk)
    context = {"upload": upload, "ready": [upload], "report": report, "form": form}
    return render(
        request, "imports/preview.html", context | {"has_results": report.kind == Kind.RESULTS}
    )


@club_page(Role.SCORER)
def template(request: HttpRequest, club: Club, ending: str) -> HttpResponse:
    if ending not in ("csv", "xlsx"):
        raise Http404
    return attachment(
        f"travellers.{ending}", traveller_template("csv" if ending == "csv" else "xlsx")
    )


@session_page(Role.SCORER)
def original(request: HttpRequest, session: ClubSession, pk: int) -> HttpResponse:
    upload = get_object_or_404(session.uploads.exclude(packed=b""), pk=pk)
    return attachment(upload.name, upload.data)
