"""The bounds on what all of a worker's connections may hold in memory, shared among callers."""

from starlette.types import Scope

from rouge_forty.errors import unavailable
from rouge_forty.sharing import Quota

MIB = 1024 * 1024
# Of requests, from their first byte until they are answered.
MAX_INCOMING_BYTES = 64 * MIB
# Of replies that their readers have not taken yet.
MAX_OUTGOING_BYTES = 96 * MIB
# A connection's own, in each direction, so that ordinary requests get through a full server.
FREE_BYTES = 16 * 1024
# Besides the streams.
MAX_CONNECTIONS = 10_000

# In a request's `state`, where the server had no room for it.
NO_ROOM = "no_room"
# In a request's `state` under our own server: whether its connection has closed.
CALLER_LEFT = "caller_left"
_TOO_MUCH = "too many large requests are under way"


class Buffers:
    def __init__(self, max_streams: int) -> None:
        self.connections = Quota(MAX_CONNECTIONS + max_streams, "too many connections are open")
        self.incoming = Quota(MAX_INCOMING_BYTES, _TOO_MUCH)
        self.outgoing = Quota(MAX_OUTGOING_BYTES, "too many replies are unread")


class Holding:
    """The part of a quota that one connection holds."""

    def __init__(self, quota: Quota) -> None:
        self._quota = quota
        self._who = ""
        self.amount = 0

    def resize(self, who: str, amount: int) -> bool:
        """Hold this amount for this caller. If there is no room, hold nothing and return False."""
        self.release()
        if not self._quota.has_room(who, amount):
            return False
        self._quota.take(who, amount)
        self._who, self.amount = who, amount
        return True

    def release(self) -> None:
        if self.amount:
            self._quota.give_back(self._who, self.amount)
            self.amount = 0


def check_was_buffered(scope: Scope) -> None:
    """Raise `Refusal` if the server had no room for the request, and so did not keep all of it."""
    if NO_ROOM in scope.get("state", ()):
        raise unavailable(_TOO_MUCH)
