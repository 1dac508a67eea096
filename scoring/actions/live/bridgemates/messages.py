"""A session's plan as the makers' messages, and their results as lines. Needs their client."""

from collections.abc import Iterable, Mapping
from typing import Any

from bridgemate_dataconnector import dto, validate_result_dto
from django.conf import settings

from scoring.actions.live.bridgemates.results import Said
from scoring.bridge.cards import RANKS
from scoring.bridge.contracts import Contract, Strain
from scoring.bridge.deal import Deal
from scoring.bridge.facts import MAX_NUMBER, Line, PairKey, PairLine, entrant_key
from scoring.bridge.grouped import grouped
from scoring.bridge.refusal import Refusal
from scoring.bridge.rules import Method
from scoring.bridge.rulings import AVERAGE, AVERAGE_MINUS, AVERAGE_PLUS, Ruling
from scoring.bridge.seats import SEATS, Side, vulnerability_of
from scoring.bridge.table_result import NOT_PLAYED, PASSED_OUT, PENDING, TableResult
from scoring.formats.bws.progress import Place
from scoring.models import ClubSession
from scoring.queries.live.bridgemate_plan import (
    EAST_WEST_FROM,
    Name,
    Plan,
    RoundPlan,
    SectionPlan,
    seat_of,
)

_METHODS = {
    Method.MATCHPOINTS: dto.ScoringGroupDTO.ScoringType_Pairs,
    Method.BUTLER: dto.ScoringGroupDTO.ScoringType_Imp3_NoCorrection,
    Method.CROSS_IMPS: dto.ScoringGroupDTO.ScoringType_XImp3_Average,
}
_AVERAGES = (AVERAGE_MINUS, AVERAGE, AVERAGE_PLUS)
_SUITS = ("spades", "hearts", "diamonds", "clubs")


def event_message(guid: str, session: ClubSession, plan: Plan) -> dto.InitDTO:
    sections = [
        dto.SectionDTO(**_section(guid, letter, section))
        for letter, section in plan.sections.items()
    ]
    groups = [
        dto.ScoringGroupDTO(
            **_ours(guid),
            sections=own,
            scoring_group_number=number,
            scoring_method=_method(plan.sections[own[0].letters or ""]),
        )
        for number, own in grouped(sections, lambda each: each.scoring_group_number).items()
    ]
    night = dto.SessionDTO(scoring_groups=groups, event_guid=guid, session_guid=guid)
    night.name = session.title
    night.year, night.month, night.day = session.date.timetuple()[:3]
    return dto.InitDTO(event_guid=guid, club_id=settings.BRIDGEMATE_ID, sessions=[night])


def section_message(guid: str, letter: str, section: SectionPlan | None) -> dto.SectionUpdateDTO:
    if section is None:
        return dto.SectionUpdateDTO(**_ours(guid), letters=letter, is_deleted=True)
    return dto.SectionUpdateDTO(
        **_ours(guid) | _section(guid, letter, section),
        scoring_group_scoring_method=_method(section),
    )


def _method(section: SectionPlan) -> int:
    if section.get("is_teams"):
        return dto.ScoringGroupDTO.ScoringType_TeamImps
    return _METHODS[Method(section["method"])]


def _ours(guid: str) -> dict[str, Any]:
    return {"session_guid": guid, "club_id": settings.BRIDGEMATE_ID}


def _at(guid: str, letter: str, table: int) -> dict[str, Any]:
    return {"session_guid": guid, "section_letters": letter, "table_number": table}


def _section(guid: str, letter: str, section: SectionPlan) -> dict[str, Any]:
    tables = sorted(map(int, section["tables"]))
    is_teams = section.get("is_teams", False)
    return {
        "session_guid": guid,
        "letters": letter,
        "scoring_group_number": section["group"],
        "winners": section["winners"],
        "game_type": dto.SectionDTO.GameType_Teams if is_teams else dto.SectionDTO.GameType_Pairs,
        "tables": [
            _table(_at(guid, letter, n), section["tables"][str(n)], is_teams) for n in tables
        ],
    }


def _table(place: dict[str, Any], rounds: list[RoundPlan], is_teams: bool) -> dto.TableDTO:
    messages = []
    for number, each in enumerate(rounds, start=1):
        messages.append(message := dto.RoundDTO(**place, round_number=number))
        message.pair_ns, message.pair_ew = each["numbers"]
        if is_teams:
            message.team_ns, message.team_ew = each["numbers"]
        message.low_board_number, message.high_board_number = each["boards"]
    return dto.TableDTO(**place, rounds=messages)


def player_message(guid: str, name: Name) -> dto.PlayerDataDTO:
    message = dto.PlayerDataDTO(**_ours(guid))
    message.player_number, message.first_name, message.last_name = name
    return message


def seat_message(guid: str, seat: str, name: Name | None) -> dto.ParticipationDTO:
    letter, table, direction = seat_of(seat)
    message = dto.ParticipationDTO(**_at(guid, letter, table), round_number=1)
    message.direction = dto.TableDirection[direction.words]
    if name is None:
        message.is_removal = True
    elif name.number:
        message.player_number = name.number
    else:
        message.first_name, message.last_name = name.first, name.last
    return message


def deal_message(guid: str, group: int, letter: str, deal: Deal) -> dto.HandrecordDTO:
    holdings: dict[str, Any] = {
        f"{seat.words.lower()}_{suit}": ranks
        for seat in SEATS
        for suit, ranks in zip(_SUITS, deal.hand(seat), strict=True)
    }
    return dto.HandrecordDTO(
        session_guid=guid,
        scoring_group_number=group,
        section_letters=letter,
        board_number=deal.board,
        **holdings,
    )


def said_in(
    results: Iterable[dto.ResultDTO], sent: Mapping[str, SectionPlan], notes: list[str]
) -> list[Said]:
    """`sent` is the movement as the devices have it. One that is no result is left out, noted."""
    said = []
    for result in results:
        letter = str(result.section_letters)[:3]
        place = Place(letter, result.table_number, result.round_number, result.board_number)
        try:
            said.append(Said(place, _line(result, place, sent)))
        except Refusal as refusal:
            notes.append(f"{place}: a result was left out. {refusal}")
        except (TypeError, ValueError, LookupError):
            notes.append(f"{place}: a result could not be read, and was left out.")
    return said


def _line(result: dto.ResultDTO, place: Place, sent: Mapping[str, SectionPlan]) -> Line | None:
    if result.level < 1:
        result.declaring_pair = result.pair_north_south  # nobody declared
    if not validate_result_dto(result):
        raise Refusal((result.validation_messages or [""])[0])
    if max(*place[1:], result.pair_north_south, result.pair_east_west) > MAX_NUMBER:
        raise Refusal(f"Its numbers must be at most {MAX_NUMBER:,}.")
    if result.is_deleted:
        return None
    ns, ew = _pairs(result, place, sent)
    if result.level == result.ContractLevel_NoPLay:
        return Line(place.board, ns, ew, NOT_PLAYED)
    if result.level == result.ContractLevel_Pass:
        return Line(place.board, ns, ew, PASSED_OUT)
    if result.level < 0:
        awards = [_AVERAGES[each] for each in divmod(-result.level - 1, 3)]
        if result.scoring_direction == result.ScoringDirection_EW:
            awards.reverse()
        return Line(place.board, ns, ew, PENDING, Ruling.artificial(*awards))
    contract = Contract(result.level, tuple(Strain)[result.denomination - 1], result.stake)
    declarer = SEATS[result.declarer_direction - 1]
    lead = ""
    if 2 <= result.lead_card_rank <= 14 and 1 <= result.lead_card_suit <= 4:
        lead = "CDHS"[result.lead_card_suit - 1] + RANKS[14 - result.lead_card_rank]
    vulnerability = vulnerability_of(place.board)
    played = TableResult.of_contract(contract, declarer, result.total_tricks, vulnerability, lead)
    return Line(place.board, ns, ew, played)


def _pairs(result: dto.ResultDTO, place: Place, sent: Mapping[str, SectionPlan]) -> list[PairKey]:
    """As they sat. A device knows only numbers, which mean the pairs that it was told of."""
    numbers = [result.pair_north_south, result.pair_east_west]
    # The makers' sign that they sat the wrong way round is a declarer in the other pair's seat.
    due = numbers[0] if result.declarer_direction % 2 else numbers[1]
    is_turned = result.level > 0 and result.declaring_pair != due
    section = sent.get(place.section)
    rounds = section["tables"].get(str(place.table), []) if section else []
    told = rounds[place.round - 1] if place.round <= len(rounds) else None
    if told and told["numbers"] == numbers:
        pairs = [PairKey(place.section, PairLine(line), number) for line, number in told["pairs"]]
        is_turned |= told["is_turned"]
    else:
        pairs = [_pair(place.section, *each, section) for each in zip(Side, numbers, strict=True)]
    if section and section.get("is_teams"):
        pairs = [entrant_key(pair.number, place.section) for pair in pairs]
    return pairs[::-1] if is_turned else pairs


def _pair(letter: str, side: Side, number: int, section: SectionPlan | None) -> PairKey:
    if not (section and section["is_apart"]):
        return PairKey(letter, PairLine.ALL, number)
    if section["winners"] == 2:
        return PairKey(letter, PairLine(side), number)
    if number > EAST_WEST_FROM:
        return PairKey(letter, PairLine.EW, number - EAST_WEST_FROM)
    return PairKey(letter, PairLine.NS, number)
