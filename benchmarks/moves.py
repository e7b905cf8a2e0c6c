"""Moves a second, against the textbook FastAPI route and a route with no database."""

from statistics import median

from benchmarks import load, yardsticks
from benchmarks.measuring import Options, alternate, megabytes, ratio, report
from tests.support.databases import empty_database, sql
from tests.support.servers import ServerProcess


def run(options: Options) -> None:
    for backend in options.backends:
        with empty_database(backend) as ours, empty_database(backend) as theirs:
            if backend == "postgres":
                durable = sql(
                    ours, "SELECT current_setting('fsync'), current_setting('synchronous_commit')"
                )
                assert durable == [("on", "on")], "this Postgres does not make commits durable"
            _compare(backend, ours, theirs, options)


def _compare(backend: str, ours: str, theirs: str, options: Options) -> None:
    seconds = options.seconds
    with ServerProcess(ours) as server:
        reply = _middling_reply(server.url)
        with (
            yardsticks.serve(yardsticks.textbook, reply, theirs) as textbook,
            yardsticks.serve(yardsticks.no_database, reply) as no_database,
        ):
            rounds = alternate(
                options.rounds,
                {
                    "textbook": lambda: load.drive(textbook, yardsticks.SEATS, seconds),
                    "rouge-forty": lambda: load.play_a_round(server.url, seconds),
                    "no database": lambda: load.drive(no_database, yardsticks.SEATS, seconds),
                },
            )
        held = megabytes(server)
    rates = {name: [each.rate for each in found] for name, found in rounds.items()}
    p99s = {name: [each.p99_ms for each in found] for name, found in rounds.items()}
    report(f"{backend}, replies of {len(reply):,} bytes, {held:.0f} MB without the solver")
    for name, found in rounds.items():
        refusals = sum(each.refusals for each in found)
        report(
            f"  {name:12}{median(rates[name]):7,.0f}/s",
            f"p99 {median(p99s[name]):6,.1f} ms",
            f"{refusals} refused",
        )
    report("  rate against textbook   ", ratio(rates["rouge-forty"], rates["textbook"]))
    report("  rate against no database", ratio(rates["rouge-forty"], rates["no database"]))
    report("  p99 against textbook    ", ratio(p99s["rouge-forty"], p99s["textbook"]))


def _middling_reply(url: str) -> bytes:
    """Of median size among the service's replies to such moves as the rounds play."""
    replies = []
    with load.client(url) as api:
        for seed, (game_id, token) in enumerate(load.new_games(url, 10)):
            api.headers["Authorization"] = f"Bearer {token}"
            for step in load.random_line(seed, 20):
                reply = api.post(f"/v1/games/{game_id}/moves", json={"moves": [step.move]})
                replies.append(reply.raise_for_status().content)
    return sorted(replies, key=len)[len(replies) // 2]
