"""The bounds on what all of a worker's connections may hold in memory, shared among callers."""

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


class Buffers:
    def __init__(self, max_streams: int) -> None:
        self.connections = Quota(MAX_CONNECTIONS + max_streams, "too many connections are open")
        self.incoming = Quota(MAX_INCOMING_BYTES, "too many large requests are under way")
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
