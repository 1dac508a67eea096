"""Thin models, and beside them the write path: models -> engine input -> stored results."""

from scoring.models.badge import Badge
from scoring.models.change import Change
from scoring.models.club import Club, FormerName, Membership, Player, Role, User
from scoring.models.hand_record import HandRecord
from scoring.models.incident import Incident
from scoring.models.ladder import Ladder
from scoring.models.meeting import Meeting, Round
from scoring.models.receipt import Receipt
from scoring.models.regular_session import RegularSession
from scoring.models.saved_movement import SavedMovement
from scoring.models.score_query import ScoreQuery
from scoring.models.session import Board, ClubSession, Pair, Penalty, Section
from scoring.models.standing import Standing
from scoring.models.traveller_row import TravellerRow
from scoring.models.upload import ImportReport, Upload
from scoring.models.write_path import Edit, creating, editing

__all__ = [
    "Badge",
    "Board",
    "Change",
    "Club",
    "ClubSession",
    "Edit",
    "FormerName",
    "HandRecord",
    "ImportReport",
    "Incident",
    "Ladder",
    "Meeting",
    "Membership",
    "Pair",
    "Penalty",
    "Player",
    "Receipt",
    "RegularSession",
    "Role",
    "Round",
    "SavedMovement",
    "ScoreQuery",
    "Section",
    "Standing",
    "TravellerRow",
    "Upload",
    "User",
    "creating",
    "editing",
]
