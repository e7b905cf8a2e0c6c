"""Starting a contest takes the same work however long its list of entrants is."""

import pytest

from benchmarks import filling
from rouge_forty.store import entrants
from tests.support.client import Api, refused
from tests.support.contests import attempt, join, new_tournament, reread, rounds_of
from tests.support.servers import serve_on_thread
from tests.support.work import work

pytestmark = pytest.mark.sql


def test_a_start_reads_one_entrant_of_ten_or_of_ten_thousand(database_url, monkeypatch):
    with filling.loading(database_url) as connection:
        crowd = [player.id for player in filling.add_players(connection, 9_999)]
    efforts, includes = [], entrants.includes

    def measured(connection, *arguments):
        efforts.append(work(connection, includes, *arguments, tables="entrants"))
        return includes(connection, *arguments)

    with serve_on_thread(database_url) as url, Api(url) as api:
        me = api.new_player()
        lists = [[*crowd[:size], me["id"]] for size in (9, 9_999)]
        tournaments = [new_tournament(api, rounds=1, entrants=each) for each in lists]
        assert [reread(api, each)["entrants"] for each in tournaments] == lists
        rounds = [rounds_of(api, each)[0] for each in tournaments]
        monkeypatch.setattr(entrants, "includes", measured)
        monkeypatch.delattr(entrants, "of_contests")
        for each in rounds:
            attempt(api, me, each)
        refused(join(api, api.new_player(), rounds[1]), 403, "forbidden")
    assert max(efforts) <= efforts[0] + 1 < 10
