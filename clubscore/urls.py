"""Every address. Clubs bookmark these, so add to them and rename none."""

from django.contrib.auth.views import LogoutView
from django.urls import URLPattern, URLResolver, include, path

from scoring.views import (
    account,
    boards,
    club,
    club_settings,
    desk,
    entry,
    health,
    names,
    new_session,
    ranking,
    recap,
    scorecard,
    setup,
    sheets,
    staff,
    traveller,
)

session_patterns: list[URLPattern | URLResolver] = [
    path("", ranking.ranking, name="ranking"),
    path("results.json", ranking.results_file, name="results-json"),
    path("recap/", recap.recap, name="recap"),
    path("boards/", traveller.first_traveller, name="travellers"),
    path("boards/<int:number>/", traveller.traveller, name="traveller"),
    path("pairs/<str:pair_id>/", scorecard.scorecard, name="scorecard"),
    path("print/", sheets.sheets, name="sheets"),
    path("print/<slug:kind>.pdf", sheets.sheet, name="sheet"),
    path("names/", names.names, name="names"),
    path("enter/", entry.enter_next, name="enter-next"),
    path("enter/boards.json", entry.boards, name="enter-boards"),
    path("enter/<int:number>/", entry.enter, name="enter"),
    path("enter/<int:number>/save/", entry.save, name="enter-save"),
    path("desk/", desk.desk, name="desk"),
    path("desk/details/", desk.details, name="session-details"),
    path("desk/publish/", desk.publish, name="publish"),
    path("desk/unpublish/", desk.unpublish, name="unpublish"),
    path("desk/delete/", desk.delete, name="delete-session"),
    path("desk/sections/new/", new_session.new_section, name="new-section"),
    path("desk/sections/<str:letter>/remove/", desk.remove_section, name="remove-section"),
    path("desk/pairs/new/", names.new_pair, name="new-pair"),
    path("desk/pairs/<int:pk>/", names.edit_pair, name="edit-pair"),
    path("desk/pairs/<int:pk>/remove/", names.remove_pair, name="remove-pair"),
    path("desk/boards/", boards.boards, name="boards"),
    path("desk/boards/<int:number>/", boards.edit_board, name="edit-board"),
    path("desk/boards/<int:number>/remove/", boards.remove_board, name="remove-board"),
]

club_patterns: list[URLPattern | URLResolver] = [
    path("", club.club_results, name="club"),
    path("settings/", club_settings.club_settings, name="club-settings"),
    path("settings/staff/", staff.staff, name="staff"),
    path("settings/staff/<int:pk>/", staff.edit_staff, name="edit-staff"),
    path("settings/staff/<int:pk>/remove/", staff.remove_staff, name="remove-staff"),
    path("sessions/new/", new_session.new_session, name="new-session"),
    path("sessions/deleted/", club.deleted_sessions, name="deleted-sessions"),
    path("sessions/<int:session_id>/", include(session_patterns)),
]

urlpatterns = [
    path("", club.home, name="home"),
    path("health/", health.health, name="health"),
    path("setup/<str:token>/", setup.setup, name="setup"),
    path("login/", account.Login.as_view(), name="login"),
    path("logout/", LogoutView.as_view(), name="logout"),
    path("account/", account.my_club, name="my-club"),
    path("account/password/", account.change_password, name="change-password"),
    path("clubs/<slug:slug>/", include(club_patterns)),
]
