"""A challenge's summary against its board's first page, and what idle series cost."""

import time
from functools import partial
from statistics import median

import httpx
import psutil

from benchmarks import filling, load, population
from benchmarks.measuring import Options, alternate, milliseconds, ratio, report
from rouge_forty import clock, ids
from rouge_forty.store import apps, series, tokens
from tests.support.databases import empty_database
from tests.support.servers import ServerProcess

ENTRANTS, IDLE_SERIES = 100_000, 10_000
_ASKED_A_ROUND = 10
_IDLE_ROUNDS = 3
_BOARD = f"/v1/leaderboards/challenges/{population.CHALLENGE_ID}"
_SUMMARY = f"/v1/challenges/{population.CHALLENGE_ID}/summary"


def run(options: Options) -> None:
    for backend in options.backends:
        report(backend)
        _compare_summary(backend, options)
        _compare_idle(backend, options)


def _compare_summary(backend: str, options: Options) -> None:
    count, token = round(ENTRANTS * options.scale), ids.new_token()
    with empty_database(backend) as database_url:
        [entrant, *_] = population.fill(database_url, count, only_the_challenge=True)
        with filling.loading(database_url) as connection:
            row = tokens.Token(ids.hash_token(token), ids.new_id("device"), entrant, clock.now())
            tokens.add(connection, [row])
        with ServerProcess(database_url) as server, load.client(server.url) as api:
            api.headers["Authorization"] = f"Bearer {token}"
            summary = api.get(_SUMMARY).json()
            assert summary["started"] == count
            assert summary["rank"]
            asking = {path: partial(_time, api, path) for path in (_SUMMARY, _BOARD)}
            times = alternate(options.rounds, asking)
    report(
        f"  a summary among {count:,}: {median(times[_SUMMARY]):.1f} ms,",
        f"against the first page {ratio(*times.values())}",
    )


def _time(api: httpx.Client, path: str) -> float:
    ask = partial(milliseconds, lambda: api.get(path).raise_for_status())
    return median(ask() for _ in range(_ASKED_A_ROUND))


def _compare_idle(backend: str, options: Options) -> None:
    count = round(IDLE_SERIES * options.scale)
    with empty_database(backend) as many, empty_database(backend) as none:
        with filling.loading(many) as connection:
            app = apps.App(ids.new_id("app"), "Club", clock.now())
            apps.add(connection, app, app.id)
            idle = series.Series("klondike", app_id=app.id, winnable=True, secret="secret")
            for _ in range(count):
                series.add(connection, idle._replace(id=ids.new_id("series")))
        with ServerProcess(many) as one, ServerProcess(none) as other:
            processes = [psutil.Process(each.process.pid) for each in (one, other)]
            rounds = [_idle_cost(processes, _IDLE_ROUNDS * options.seconds) for _ in range(2)]
    report(f"  idle, with {count:,} series and with none:", *(f"{it:.1%}" for it in rounds[-1]))


def _idle_cost(processes: list[psutil.Process], seconds: float) -> list[float]:
    """Return the share of a core that each process takes over the same seconds."""
    before = [sum(each.cpu_times()[:2]) for each in processes]
    time.sleep(seconds)
    after = (sum(each.cpu_times()[:2]) for each in processes)
    return [(now - then) / seconds for now, then in zip(after, before, strict=True)]
