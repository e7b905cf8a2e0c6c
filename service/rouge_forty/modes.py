"""The modes of a game, and all that follows from which one it has."""

from enum import StrEnum


class Mode(StrEnum):
    """How a game came by its deal."""

    CASUAL = "casual"
    IMPORTED = "imported"
    RANKED = "ranked"
    CHALLENGE = "challenge"

    @property
    def has_secret_deal(self) -> bool:
        """Whether the service dealt it in secret, so that its result can be trusted."""
        return self in SECRET_MODES

    @property
    def is_counted(self) -> bool:
        """Whether its result goes into statistics and onto leaderboards."""
        return self is not Mode.IMPORTED


SECRET_MODES = (Mode.RANKED, Mode.CHALLENGE)
OPEN_MODES = tuple(mode for mode in Mode if not mode.has_secret_deal)
