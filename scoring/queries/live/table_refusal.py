from scoring.bridge.refusal import Refusal

NOT_JOINED, LIMIT = "not-joined", "limit"


class TableRefusal(Refusal):
    """A sound request that does not fit how things stand. A device acts on `why`."""

    def __init__(self, why: str, words: str) -> None:
        super().__init__(words)
        self.why = why


class NotLive(TableRefusal):
    def __init__(self) -> None:
        super().__init__("not-live", "That session is not being played at this table now.")
