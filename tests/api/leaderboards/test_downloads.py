import asyncio
import csv
import io
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager

import pytest

from rouge_forty.api.leaderboards import downloads
from rouge_forty.features.leaderboards import exports
from rouge_forty.sharing import Quota
from rouge_forty.store.database import Database
from tests.support.apps import erase, new_app, sign_in
from tests.support.client import ADMIN_TOKEN, Api, bearer, refused
from tests.support.leaderboards import SEEDS, download, resigned_on
from tests.support.servers import serve_on_thread, wait_for
from tests.support.sockets import connect

pytestmark = pytest.mark.sql


def test_names_stay_text_in_a_spreadsheet(own_api, time):
    kept = ["Zoë", "山田", "<img src=x onerror=f()>", 'a;"b",=1', "2pac"]
    guarded = ["=1+1", "+1", "-x", "@SUM(A1)", "\uff1d1", "007", "1/2", "TRUE"]
    for name in (*kept, *guarded, None):
        resigned_on(own_api, "csv", name=name)
    cells = [row["player_name"] for row in download(own_api, SEEDS, seed="csv")]
    assert cells == [*kept, *(f"'{name}" for name in guarded), ""]


@pytest.mark.parametrize("separator", [";", "|", "\u061b"])
def test_no_cell_is_a_formula_where_cells_are_not_split_at_commas(api, separator):
    app, seed = new_app(api), f"separator {ord(separator)}"
    texts = [each.replace(";", separator) for each in ("x;=1+1;", 'x;"=1+1";', "x; @A1", "=1;-2")]
    for text in texts:
        api.finish(api.new_game(sign_in(api, app, text, name=text), seed=seed))
    rows = download(api, SEEDS, bearer(app), seed=seed)
    for column in ("player_name", "player_external_id"):
        assert sorted(row[column].replace("'", "") for row in rows) == sorted(texts)
    text = api.get(f"{SEEDS}/csv", params={"seed": seed}, headers=bearer(app)).text
    cells = [cell for row in csv.reader(io.StringIO(text), delimiter=separator) for cell in row]
    assert len(cells) > 2 * len(texts)
    assert [cell for cell in cells if cell.strip(' "').startswith(tuple("=+-@"))] == []


def test_an_external_id_is_changed_only_if_a_spreadsheet_would_change_it(api):
    app = new_app(api)
    for external_id in (42, "u-7", "007", 80351110224678912):
        api.finish(api.new_game(sign_in(api, app, external_id), seed="ids"))
    cells = {row["player_external_id"] for row in download(api, SEEDS, bearer(app), seed="ids")}
    assert cells == {"42", "u-7", "'007", "'80351110224678912"}


def test_a_date_with_words_in_it_stays_text(api):
    dates = ["June 7", "mar12", "7-Sept", "Dec 25, 2026", "5 PM", "9am", "2027-01-31T18:00Z"]
    kept = ["June", "Marco 12", "a1", "t800", "mayday7", "Ann 2"]
    app, seed = new_app(api), "dates"
    for text in dates + kept:
        api.finish(api.new_game(sign_in(api, app, text, name=text), seed=seed))
    text = api.get(f"{SEEDS}/csv", params={"seed": seed}, headers=bearer(app)).text
    for cell in [*(f"'{each}" for each in dates), *kept]:
        assert text.count(f'"{cell}"') == 2, cell


def test_an_empty_board_is_a_header(api):
    response = api.get(f"{SEEDS}/csv", params={"seed": "nobody played this"})
    assert response.content == (
        b"\xef\xbb\xbfrank,player_id,player_name,player_bot,"
        b"game_id,status,score,move_count,duration_ms,finished_at\r\n"
    )
    head = api.head(f"{SEEDS}/csv", params={"seed": "nobody played this"})
    assert (head.headers["content-length"], head.content) == (str(len(response.content)), b"")


async def until(event):
    while not event.is_set():
        await asyncio.sleep(0.01)


class Gate:
    """Holds each export back after a step, until it is opened."""

    def __init__(self, monkeypatch):
        self.steps, self.open = 0, threading.Event()
        snapshot = Database.snapshot

        @asynccontextmanager
        async def with_held_reads(database):
            async def held_back(query, *arguments):
                found = await read(query, *arguments)
                self.steps += 1
                await until(self.open)
                return found

            async with snapshot(database) as read:
                yield held_back

        monkeypatch.setattr(Database, "snapshot", with_held_reads)
        monkeypatch.setattr(exports, "ROWS_A_STEP", 2)
        monkeypatch.setattr(exports, "_WAIT_SECONDS", 600)


@pytest.fixture
def gate(monkeypatch):
    gate = Gate(monkeypatch)
    yield gate
    gate.open.set()


@pytest.fixture
def exporters(monkeypatch):
    """The exporter of each server that a test starts after this."""
    made, make = [], exports.Exporter.__init__
    monkeypatch.setattr(
        exports.Exporter, "__init__", lambda one, *rest: made.append(one) or make(one, *rest)
    )
    return made


def test_a_board_that_changes_during_its_export_comes_out_as_it_stood_at_the_start(
    own_api, gate, known_deal
):
    api, path = own_api, "/v1/leaderboards/ranked"
    players = [api.new_player(name=f"n{n}") for n in range(7)]
    for player in players:
        api.ranked_game(player)
    board = api.every(path, by="wins")
    with ThreadPoolExecutor() as pool:
        exported = pool.submit(download, api, path, by="wins")
        wait_for(lambda: gate.steps)
        api.ranked_game(players[0])  # Already read, and falls to the bottom.
        api.ranked_game(players[5], won=True)  # Not yet read, and climbs to the top.
        api.ranked_game(api.new_player(name="newcomer"))
        api.finish(api.new_game(players[1]))  # On another board.
        gate.open.set()
        rows = [(row["rank"], row["player_name"], row["played"]) for row in exported.result()]
    assert [name for _, name, _ in rows] == [f"n{n}" for n in range(7)]
    assert rows == [(str(r["rank"]), r["player"]["name"], str(r["played"])) for r in board]


def test_a_player_erased_during_an_export_is_left_out(own_api, gate, time):
    ann, *_ = (resigned_on(own_api, "1", name=name) for name in ("Ann", "Bo", "Cy"))
    with ThreadPoolExecutor() as pool:
        exported = pool.submit(download, own_api, SEEDS, seed="1")
        wait_for(lambda: gate.steps)
        erase(own_api, ann)
        gate.open.set()
        rows = [(row["rank"], row["player_name"]) for row in exported.result()]
    assert rows == [("1", "Bo"), ("2", "Cy")]


def test_an_export_stops_when_its_caller_leaves(exporters, own_api, gate):
    for _ in range(6):
        resigned_on(own_api, "1")
    with connect(str(own_api.base_url)) as connection:
        connection.sendall(f"GET {SEEDS}/csv?seed=1 HTTP/1.1\r\nHost: x\r\n\r\n".encode())
        wait_for(lambda: gate.steps)
        assert exporters[0].writing.in_use == 1
    wait_for(lambda: not exporters[0].writing.in_use)
    assert gate.steps == 1


def test_exports_queue_and_take_nothing_from_other_reads(exporters, database_url, gate):
    with (
        serve_on_thread(database_url, admin_token=ADMIN_TOKEN, read_connections=1) as url,
        Api(url) as api,
        ThreadPoolExecutor(9) as pool,
    ):
        [exporter], app = exporters, new_app(api)
        for _ in range(3):
            resigned_on(api, "1")
        greedy = [pool.submit(download, api, SEEDS, seed="1") for _ in range(8)]
        wait_for(lambda: exporter.writing.waiting == 7)
        other = pool.submit(download, api, SEEDS, bearer(app), seed="1")
        wait_for(lambda: exporter.writing.waiting == 8)
        assert len(api.every(SEEDS, seed="1")) == 3
        gate.open.set()
        assert [len(each.result()) for each in (other, *greedy)] == [3] * 9
        wait_for(lambda: not exporter.sending.in_use)


def test_a_caller_with_too_many_downloads_unread_is_refused(exporters, own_api, monkeypatch):
    [exporter], release = exporters, threading.Event()
    chunks = downloads._FileDownload._chunks

    async def unread(self):
        await until(release)
        async for chunk in chunks(self):
            yield chunk

    monkeypatch.setattr(downloads._FileDownload, "_chunks", unread)
    exporter.sending = Quota(1, "too many")
    # gzip would keep the head back until the first chunk.
    own_api.headers["Accept-Encoding"] = "identity"
    with own_api.stream("GET", f"{SEEDS}/csv?seed=1") as first:
        response = own_api.get(f"{SEEDS}/csv?seed=1")
        refused(response, 503, "unavailable")
        release.set()
        assert first.read().startswith(b"\xef\xbb\xbfrank")
    wait_for(lambda: not exporter.sending.in_use)
    assert download(own_api, SEEDS, seed="1") == []
