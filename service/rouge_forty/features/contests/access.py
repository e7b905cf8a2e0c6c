"""Who may read an app's contest, and who may enter it. A private app's are not for strangers."""

from typing import TypeAlias

from rouge_forty.errors import Code, Refusal
from rouge_forty.features.players.readers import Reader
from rouge_forty.store.challenges import Challenge
from rouge_forty.store.results import Audience
from rouge_forty.store.series import Series
from rouge_forty.store.tournaments import Tournament

AnyContest: TypeAlias = Challenge | Tournament | Series


def may_follow(reader: Reader, contest: AnyContest) -> bool:
    """Whether a reader may see who played a contest and how: its board, results and games."""
    return reader.knows(contest.app_id, contest.app_is_public) or _admits_as_guest(contest, reader)


def audience_of(reader: Reader) -> Audience | None:
    """Return what limits the feed to the contests that a reader may follow, if anything does."""
    if reader.is_operator:
        return None
    return Audience(reader.app_id or reader.member_of, reader.guest_of)


def check_follower(contest: AnyContest, reader: Reader) -> None:
    if not may_follow(reader, contest):
        raise Refusal(
            Code.FORBIDDEN,
            "this belongs to a private app's contest; send its key, or one of its users' tokens",
        )


def check_terms_reader(contest: Challenge | Series, reader: Reader) -> None:
    """As `check_follower`, but whoever could enter as a guest may read a day's terms."""
    if not contest.guests:
        check_follower(contest, reader)


def as_told_to(reader: Reader, challenge: Challenge) -> Challenge:
    """Return a challenge that a reader may read, without its app if they are a stranger to that."""
    is_stranger = not reader.knows(challenge.app_id, challenge.app_is_public)
    return challenge._replace(app_id=None) if is_stranger else challenge


def check_member(contest: AnyContest, reader: Reader) -> None:
    """Raise `Refusal` if a contest is an app's and is not for this player."""
    if contest.app_id not in (None, reader.member_of) and not _admits_as_guest(contest, reader):
        who = "users and guests" if contest.guests else "signed-in users"
        raise Refusal(Code.FORBIDDEN, f"this contest is only for the {who} of its app")


def _admits_as_guest(contest: AnyContest, reader: Reader) -> bool:
    return bool(contest.guests) and reader.guest_of == contest.app_id
