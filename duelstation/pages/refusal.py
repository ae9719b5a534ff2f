"""The error that turns a request down."""

from duelstation.errors import DuelstationError


class Refusal(DuelstationError):
    """A request that is turned down, with the HTTP status that says so."""

    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status
