"""The demo club's grades, and a stratified night."""

from math import isqrt

from scoring.actions.strata import save_club_strata, set_strata
from scoring.demo.people import Partnership
from scoring.models import Club

STRATIFIED = "Stratified Pairs"
_GRADES = {"A": ["King", "Queen"], "B": ["Jack", "Ten"], "C": ["Nine", "Eight"]}


def add_strata(club: Club, regulars: list[Partnership]) -> None:
    save_club_strata(club, _GRADES)
    grades = [grade for listed in _GRADES.values() for grade in listed]
    players = sorted((each for both in regulars for each in both), key=lambda each: -each.skill)
    for place, player in enumerate(players):
        grade = grades[isqrt(place * len(grades) ** 2 // len(players))]  # few are at the top
        club.players.filter(name=player.name).update(grade=grade)
    set_strata(club.sessions.get(title=STRATIFIED), None, {})
