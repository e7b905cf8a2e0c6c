"""Questions about a few rows do not walk the many. Work is counted by the database, not timed."""

import pytest

from benchmarks import population
from benchmarks.population import APP_ID, CHALLENGE_ID, TOURNAMENT_ID
from rouge_forty.modes import SECRET_MODES, Mode
from rouge_forty.settings import parse_database_url
from rouge_forty.store import events, feed, leaderboards, results
from rouge_forty.store.engine import connections, maintenance
from rouge_forty.store.events import Event, EventType
from rouge_forty.store.leaderboards import BestGame, Group, Leaderboard, Tally
from rouge_forty.store.results import Filter
from tests.support.databases import empty_database
from tests.support.work import work

pytestmark = pytest.mark.sql

PLAYERS = 2000


@pytest.fixture(scope="module")
def filled(backend):
    with empty_database(backend) as url:
        members = population.fill(url, PLAYERS)
        with maintenance.opened(parse_database_url(url)) as connection:
            yield connection, members


def test_every_filter_of_the_feed_walks_an_index(filled):
    connection, members = filled
    last = feed.last_id(connection)
    everything = work(connection, results.ids_between, Filter(), 0, last, last)
    for filters in [
        {"variant": ("klondike",)},
        {"variant": ("rouge-forty",), "mode": (Mode.IMPORTED,)},
        {"mode": (Mode.IMPORTED,)},
        {"player_id": tuple(members[:3]), "variant": ("rouge-forty",)},
        {"challenge_id": ("none", CHALLENGE_ID), "variant": ("rouge-forty",)},
        {"tournament_id": ("none",), "variant": ("rouge-forty",)},
        {"tournament_id": (TOURNAMENT_ID,)},
        {"tournament_id": (TOURNAMENT_ID,), "mode": (Mode.CASUAL,)},
        {"challenge_id": (CHALLENGE_ID,), "mode": (Mode.RANKED,)},
        {"app_id": ("none",), "variant": ("rouge-forty",)},
        {"app_id": (APP_ID,), "mode": (Mode.IMPORTED,)},
    ]:
        wanted = Filter(**{"mode": SECRET_MODES} | filters)
        for after in (0, last - 100):
            done = work(connection, results.ids_between, wanted, after, last, 50)
            assert done < everything / 50, (filters, after)


@pytest.mark.parametrize(
    ("kind", "name", "order"),
    [(BestGame, CHALLENGE_ID, "sort_key"), (Tally, "rouge-forty/all", "wins_sort_key")],
    ids=["challenge", "ranked"],
)
def test_a_groups_board_reads_only_the_groups_rows(filled, kind, name, order):
    connection, members = filled

    def page(connection, group):
        board = Leaderboard(kind, name, group, order)
        sort_key = board.sort_key_of(connection, members[0])
        assert sum(board.count_around(connection, sort_key))
        board.rows_before(connection, sort_key, 5)
        assert board.rows_from(connection, sort_key, 5)

    whole_board = work(connection, page, Group())
    friends = tuple(members[:5])
    for group in (
        Group(app_id=APP_ID),
        Group(player_ids=friends),
        Group(bots=False, app_id=APP_ID, player_ids=friends),
    ):
        assert work(connection, page, group) < whole_board / 3, group
    keys = {(each, name) for each in friends}
    assert work(connection, leaderboards.load, kind, keys) < whole_board / 3


def test_an_apps_events_and_a_players_are_found_without_walking_the_others(filled):
    connection, _ = filled
    connection.rollback()
    if not connections.is_sqlite(connection):
        connection.exec_driver_sql("SET TRANSACTION READ WRITE")
    updates = [Event(EventType.PLAYER_UPDATED, 0, player_id=f"p_{n}") for n in range(PLAYERS)]
    events.append(connection, updates)
    connection.exec_driver_sql("ANALYZE events")
    types, last = set(EventType) - {EventType.GAME_FINISHED}, feed.last_id(connection)

    def listing(wanted):
        return work(connection, events.ids_between, types, wanted, 0, last, last, tables="events")

    everything = listing(Filter())
    assert listing(Filter(app_id=(APP_ID,))) < everything / 50
    assert work(connection, events.append, updates[:1], tables="events") < everything / 50
    connection.rollback()
