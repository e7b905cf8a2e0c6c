"""The parameters that filter the feed."""

from collections.abc import Iterable
from typing import Annotated

from fastapi import Depends, Query
from pydantic import BeforeValidator, Field

from rouge_forty.api.http.fields import AnyId, ModeName
from rouge_forty.api.http.parameters import VariantFilter
from rouge_forty.api.http.security import Anyone, require_player
from rouge_forty.api.http.service import Db
from rouge_forty.features.players.callers import Caller
from rouge_forty.features.players.readers import check_app_filter
from rouge_forty.modes import SECRET_MODES
from rouge_forty.store.results import Filter, one_or_any

MAX_IDS = 100
MAY_REPEAT = f"It may repeat, up to {MAX_IDS} times."


def _distinct_ids(values: list[str]) -> list[str]:
    """Split at commas too, as some clients write a list. No id has one."""
    ids = list(dict.fromkeys(each.strip() for value in values for each in value.split(",")))
    if len(ids) > MAX_IDS:
        raise ValueError(f"send at most {MAX_IDS} ids, not {len(ids)}")
    return ids


SomeIds = Annotated[list[AnyId], Field(max_length=MAX_IDS), BeforeValidator(_distinct_ids)]
Modes = Annotated[
    list[ModeName] | None, Query(description="It may repeat. `ranked` and `challenge` unless sent.")
]


def player_ids(caller: Caller, sent: Iterable[str] | None) -> tuple[str, ...]:
    """Return the ids in a query, where `me` stands for the caller. Raises `Refusal`."""
    ids = (require_player(caller).owner.id if _is_me(each) else each for each in sent or ())
    return tuple(dict.fromkeys(ids))


def _is_me(text: str) -> bool:
    return text.strip().lower() == "me"


async def _filter(
    database: Db,
    caller: Anyone,
    mode: Modes = None,
    variant: VariantFilter = None,
    challenge_id: Annotated[
        SomeIds | None, Query(description=f"Only these challenges. {MAY_REPEAT}")
    ] = None,
    player_id: Annotated[
        SomeIds | None,
        Query(description=f"Only these players, of whom `me` is the caller. {MAY_REPEAT}"),
    ] = None,
    tournament_id: Annotated[
        AnyId | None, Query(description="Only this tournament's rounds.")
    ] = None,
    series_id: Annotated[AnyId | None, Query(description="Only this series' days.")] = None,
    app_id: Annotated[
        AnyId | None,
        Query(
            description="Only players who were this app's when their game ended. "
            "If it is private, strangers get 403."
        ),
    ] = None,
) -> Filter:
    await check_app_filter(database, caller.reader, app_id)
    return Filter(
        player_id=player_ids(caller, player_id),
        challenge_id=tuple(challenge_id or ()),
        tournament_id=one_or_any(tournament_id),
        series_id=one_or_any(series_id),
        app_id=one_or_any(app_id),
        variant=one_or_any(variant),
        mode=tuple(dict.fromkeys(mode or SECRET_MODES)),
    )


Wanted = Annotated[Filter, Depends(_filter)]
