"""Which of the club's players a person in a file is, and whether that is in doubt."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field

from scoring.bridge.facts import Person
from scoring.queries.likeness import Numbers, name_words
from scoring.queries.register import Member, Register, Source

_FEWEST_IN_A_SERIES = 3


@dataclass(frozen=True)
class Verdict:
    member: Member | None  # None is somebody new. In a doubt, it is the safest answer
    doubt: str = ""
    candidates: list[Member] = field(default_factory=list)


@dataclass
class Search:
    """For one person. `seated` are other people in the same file, so are not this one."""

    register: Register
    person: Person
    seated: Collection[Member]
    partner: str = ""
    has_twin: bool = False  # somebody else in the file, not yet matched, has the same name

    def __post_init__(self) -> None:
        self.numbers = Numbers.of(self.person)
        self.named = self._free(self.register.named(self.person.name))
        self.fitting = [member for member in self.named if self._fits(member)]
        self.holders = self._free(self.register.holders(self.numbers))

    def sure_match(self) -> Member | None:
        if not self.person.name:
            return next(iter(self._free(self.register.holders_as_either_kind(self.numbers))), None)
        verdict = self._by_number() or self._by_name()
        return verdict.member if verdict and not verdict.doubt else None

    def verdict(self) -> Verdict:
        return self._by_number() or self._by_name() or self._by_spelling() or Verdict(None)

    def could_be_hidden(self) -> bool:
        """Whether publishing this name might give away somebody who is hidden."""
        name = self.person.name
        alike = self._free(self.register.spelt_like(name) + self.register.hidden_within(name))
        numbered = [
            member
            for member in self._free(self.register.ever_numbered(self.numbers))
            if member in self.holders or member.numbers.known.isdisjoint(self.numbers.known)
        ]  # its holders, and those who once had it
        suspects = self.register.ever_written(name) + alike + numbered
        return any(member.player.hidden for member in suspects)

    def _free(self, members: list[Member]) -> list[Member]:
        return [member for member in members if member not in self.seated]

    def _fits(self, member: Member) -> bool:
        return not member.numbers.contradict(self.numbers)

    def _written_so(self, members: list[Member], source: str) -> list[Member]:
        return [m for m in members if m.was_written(self.person.name, self.numbers, source)]

    def _by_number(self) -> Verdict | None:
        if not self.numbers.known:
            return None
        agreeing = [m for m in self.holders if m in self.named]
        if not self.holders:  # it may be stored as the other kind of number
            agreeing = [m for m in self.fitting if m.numbers.known & self.numbers.known]
        if sure := self._written_so(self.named, Source.CHOSEN) or agreeing:
            return Verdict(sure[0])
        if not self.holders:
            return None
        holder, by_name = self.holders[0], _only(self.fitting)
        if holder.is_unnamed:
            return None if self.fitting else Verdict(holder)
        # A marriage or a nickname leaves part of a name. With none left, the number is a slip.
        # Club numbers are given out again, so a first name is not enough beside one of those.
        is_national = holder in self.register.holding("national", self.numbers.national)
        words = name_words(self.person.name)[0 if is_national else -1 :]
        is_related = set(words) & set(name_words(holder.player.name))
        assumed = self._written_so(self.named, Source.ASSUMED)
        safest = by_name or next(iter(assumed), holder if is_related else None)
        doubt = "has the number of" if is_related else "has the same number as"
        return Verdict(safest, f"{doubt} {holder.player}", self.holders + self.named)

    def _by_name(self) -> Verdict | None:
        if not self.named:
            return None
        is_exposing = any(member.player.hidden for member in self.named)
        if not self.fitting:
            return Verdict(None, "has a different number from the club’s", self.named)
        if not self.has_twin and len(self.named if is_exposing else self.fitting) == 1:
            return Verdict(self.fitting[0])
        usual = _only(self._with_this_partner())
        chosen = self._written_so(self.fitting, Source.CHOSEN)
        if usual in chosen or (not (usual or self.has_twin) and _only(chosen)):
            return Verdict(usual or chosen[0])
        guesses = [usual, *self._written_so(self.fitting, Source.ASSUMED), _only(self.fitting)]
        safe = (guess for guess in guesses if guess and (guess.player.hidden or not is_exposing))
        return Verdict(next(safe, None), "is the name of more than one player", self.named)

    def _with_this_partner(self) -> list[Member]:
        self.register.read_history()
        partners = self.register.named(self.partner)
        return [m for m in self.fitting if any(partner in m.partners for partner in partners)]

    def _by_spelling(self) -> Verdict | None:
        name = self.person.name
        alike = [m for m in self._free(self.register.spelt_like(name)) if self._fits(m)]
        if not alike:
            return None
        assumed = [m for m in self.register.ever_written(name) if m in alike]
        safest = _only([m for m in assumed if any(s.source == Source.ASSUMED for s in m.spellings)])
        return Verdict(safest, f"is spelt much like {alike[0].player}", alike)


def in_two_series(register: Register, people: Iterable[Person]) -> dict[Person, Member]:
    """Those who are stored under a “national” number of another length, if most people are.

    One such person may be a namesake. A roomful shows that the shorter numbers are the club's.
    """
    compared, unlike = 0, {}
    for person in people:
        member, theirs = _only(register.named(person.name)), Numbers.of(person)
        if member and theirs.national and (ours := member.numbers).national:
            compared += 1
            shorter, longer = sorted((ours, theirs), key=lambda numbers: len(numbers.national))
            if len(shorter.national) < len(longer.national) and not shorter.club:
                unlike[person] = member
    return unlike if len(unlike) >= _FEWEST_IN_A_SERIES and len(unlike) * 2 > compared else {}


def _only(members: list[Member]) -> Member | None:
    return members[0] if len(members) == 1 else None
