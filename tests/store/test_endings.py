"""What the background loop asks every second costs the same however many rounds wait."""

import pytest

from rouge_forty import clock
from rouge_forty.settings import parse_database_url
from rouge_forty.store import endings
from rouge_forty.store.engine import maintenance
from tests.support.client import Api
from tests.support.contests import attempt, new_tournament, rounds_of
from tests.support.databases import empty_database
from tests.support.servers import serve_on_thread

pytestmark = pytest.mark.sql


def steps_of_a_sweep(database_url):
    """How many instructions SQLite runs to find that nothing is due."""
    steps = []
    with maintenance.opened(parse_database_url(database_url)) as connection:
        connection.connection.set_progress_handler(lambda: steps.append(None), 1)
        assert endings.due(connection, clock.now(), 200) == []
        assert endings.left_in_play(connection, 200) == []
    return len(steps)


def test_rounds_that_are_not_due_cost_the_sweep_nothing():
    counts = []
    with (
        empty_database("sqlite") as database_url,
        serve_on_thread(database_url) as url,
        Api(url) as api,
    ):
        for rounds in (1, 1000):
            for challenge in rounds_of(api, new_tournament(api, rounds=rounds))[:10]:
                attempt(api, api.new_player(), challenge)
            counts.append(steps_of_a_sweep(database_url))
    assert counts[0] == counts[1] > 0
