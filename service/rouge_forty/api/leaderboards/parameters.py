"""The parameters that choose a board and a part of it. JSON and CSV share them."""

from dataclasses import dataclass
from typing import Annotated, Literal

from fastapi import Depends, Query
from pydantic import AfterValidator

from rouge_forty import clock
from rouge_forty.api.http.fields import FORGIVING, NOT_BLANK, AnyId
from rouge_forty.api.http.parameters import Cursor, VariantChoice
from rouge_forty.api.http.security import Anyone
from rouge_forty.api.http.service import Db
from rouge_forty.api.results.parameters import MAY_REPEAT, SomeIds, player_ids
from rouge_forty.api.times import Day
from rouge_forty.features.games.rule_errors import seed_of
from rouge_forty.features.leaderboards.pages import Window, check_window
from rouge_forty.features.leaderboards.standings import Period, ranked_board, seed_board
from rouge_forty.features.players.readers import check_app_filter
from rouge_forty.rules.catalog import DEFAULT_VARIANT
from rouge_forty.rules.seeds import parse_seed
from rouge_forty.store.leaderboards import BestGame, Group, Leaderboard, Tally

_BOTS = {"all": None, "humans": False, "bots": True}


async def _group(
    database: Db,
    caller: Anyone,
    players: Annotated[
        Literal["all", "humans", "bots"],
        FORGIVING,
        Query(description="Whom to rank, as players declare themselves."),
    ] = "all",
    app_id: Annotated[
        AnyId | None,
        Query(description="Rank only this app's players. If it is private, strangers get 403."),
    ] = None,
    player_id: Annotated[
        SomeIds | None,
        Query(description=f"Rank only these players, of whom `me` is the caller. {MAY_REPEAT}"),
    ] = None,
) -> Group:
    await check_app_filter(database, caller.reader, app_id)
    return Group(_BOTS[players], app_id, player_ids(caller, player_id))


ChosenGroup = Annotated[Group, Depends(_group)]


@dataclass(frozen=True, slots=True)
class Start:
    """Where on a board a page lies."""

    cursor: str | None
    around: str | None

    def window(self, limit: int) -> Window:
        window = Window(limit, self.cursor, self.around)
        check_window(window)
        return window


async def _start(
    caller: Anyone,
    cursor: Cursor = None,
    around: Annotated[
        Annotated[str, NOT_BLANK] | None,
        Query(description="A player's id or `me`, to center the page on."),
    ] = None,
) -> Start:
    return Start(cursor, around and player_ids(caller, [around])[0])


async def _seed_board(
    group: ChosenGroup,
    seed: Annotated[
        str, AfterValidator(parse_seed), Query(description="The seed.", examples=["42"])
    ],
    variant: VariantChoice = DEFAULT_VARIANT,
) -> Leaderboard[BestGame]:
    return Leaderboard(BestGame, seed_board(variant, seed_of(variant, seed)), group)


async def _ranked_board(
    group: ChosenGroup,
    variant: VariantChoice = DEFAULT_VARIANT,
    period: Annotated[
        Period,
        FORGIVING,
        Query(description="All time, or the UTC day, ISO week or month that holds `date`."),
    ] = "all",
    date: Annotated[
        Day | None, Query(description="A day in the period. Today unless sent.")
    ] = None,
    by: Annotated[
        Literal["skill", "wins"],
        FORGIVING,
        Query(description="The highest `skill`, or the most wins and then the fewest games."),
    ] = "skill",
) -> Leaderboard[Tally]:
    name = ranked_board(variant, period, date or clock.date_of(clock.now()))
    return Leaderboard(Tally, name, group, f"{by}_sort_key")


PageStart = Annotated[Start, Depends(_start)]
ChosenSeed = Annotated[Leaderboard[BestGame], Depends(_seed_board)]
ChosenRanked = Annotated[Leaderboard[Tally], Depends(_ranked_board)]
