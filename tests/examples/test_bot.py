"""The example bot against a real server, over a connection that fails on cue."""

import os
import re
import subprocess
import sys
from types import SimpleNamespace

import httpx
import pytest

from examples import bot
from rouge_forty import ids
from rouge_forty.api.http.problems import problem_response
from rouge_forty.errors import Code, Refusal
from rouge_forty.rules import VARIANT_IDS
from tests.support.client import Api, bearer, ok
from tests.support.contests import attempt, join, new_tournament, rounds_of
from tests.support.databases import empty_database
from tests.support.servers import serve_on_thread
from tests.support.vectors import WIN_42

# Klondike deals that only one policy wins, that both win, and that neither does.
SEEDS = ("0", "1", "4")


@pytest.fixture(scope="module")
def api():
    with (
        empty_database("sqlite") as database_url,
        serve_on_thread(database_url) as url,
        Api(url) as client,
    ):
        yield client


@pytest.fixture
def pauses(monkeypatch):
    """The seconds that the bot would have slept."""
    pauses = []
    monkeypatch.setattr(bot, "time", SimpleNamespace(sleep=pauses.append))
    return pauses


class Wire(httpx.HTTPTransport):
    """Hands each of the first requests to a mishap, along with a way to send it."""

    def __init__(self, mishaps):
        super().__init__()
        self.mishaps = iter(mishaps)

    def handle_request(self, request):
        send = super().handle_request
        return next(self.mishaps, lambda send: send())(lambda: send(request))


def lose_the_request(_send):
    raise httpx.ConnectError("refused")


def lose_the_reply(send):
    send().close()
    raise httpx.ReadError("reset")


def bad_gateway(send):
    send().close()
    return httpx.Response(502, html="<h1>Bad Gateway</h1>")


def busy(status, seconds):
    reply = problem_response(Refusal(Code.UNAVAILABLE, "busy", retry_after=seconds))
    return lambda _send: httpx.Response(status, headers=reply.raw_headers, content=reply.body)


def play(api, game, *mishaps):
    with httpx.Client(base_url=api.base_url, headers=bearer(game), transport=Wire(mishaps)) as http:
        return bot.play(http, game)


def moves_of(api, game):
    return api.read(game, "/record")["moves"]


def run_bot(api, *arguments, token=""):
    return subprocess.run(
        [sys.executable, bot.__file__, "--url", str(api.base_url), *arguments],
        env=os.environ | {"BOT_TOKEN": token, "no_proxy": "127.0.0.1"},
        capture_output=True,
        text=True,
        timeout=300,
    )


@pytest.mark.ci
@pytest.mark.parametrize("variant", VARIANT_IDS)
def test_it_plays_each_variant_to_an_end(api, variant):
    game = play(api, api.new_game(variant=variant, seed="42"))
    assert game["status"] in ("won", "resigned")
    # In Spider a score takes a whole suit.
    assert game["score"] > 0 or variant.startswith("spider")
    assert 10 < game["move_count"] < 500
    # It stops for want of a move, and not because it went in a circle, unless a stock turns over.
    last = api.read(game, at=game["version"] - 1)
    assert game["status"] == "won" or "klondike" in variant or bot.choose(last) == "resign"


def test_its_token_gets_past_a_login_in_the_url_and_a_proxy_for_other_machines(api, monkeypatch):
    player, url = api.new_player(), api.base_url.copy_with(username="ann", password="secret")
    monkeypatch.setenv("BOT_TOKEN", player["token"])
    monkeypatch.setenv("all_proxy", f"socks5://127.0.0.1:{api.base_url.port}")
    monkeypatch.setattr(sys, "argv", ["bot", "--url", str(url), "--games", "0"])
    bot.main()
    assert ok(api.get("/v1/players/me", headers=bearer(player)))["bot"]


def test_it_wins_a_decided_game(api):
    assert play(api, api.new_game(seed="42", moves=WIN_42[:-3]))["status"] == "won"


@pytest.mark.ci
def test_a_bad_connection_changes_no_move(api, pauses):
    calm, stormy = api.new_game(seed="42"), api.new_game(seed="42")
    play(api, calm)
    storm = [lose_the_reply, lose_the_request, bad_gateway, lambda send: send()]
    play(api, stormy, *storm * len(moves_of(api, calm)))
    assert moves_of(api, stormy) == moves_of(api, calm)
    assert pauses == [0.2, 0.4, 0.8] * len(moves_of(api, calm))


def test_it_waits_as_long_as_it_is_told(api, pauses):
    assert play(api, api.new_game(seed="42"), busy(429, 7), busy(503, 3))["status"] != "playing"
    assert pauses == [7, 3]


def test_it_gives_up_on_a_server_that_stays_down(api, pauses):
    with pytest.raises(ConnectionError, match="failed 8 times"):
        play(api, api.new_game(), *[lose_the_request] * 8)
    assert len(pauses) == 7


@pytest.mark.parametrize("move", ["deal", "resign"])
def test_it_catches_up_with_a_move_made_elsewhere(api, move):
    game = api.new_game(seed="42")
    api.play(game, [move])
    assert play(api, game)["status"] != "playing"
    assert moves_of(api, game)[0] == move


def test_it_does_not_repeat_a_refused_request(api, pauses):
    with pytest.raises(bot.Refused, match="forbidden"):
        play(api, api.new_game() | {"token": api.new_player()["token"]})
    assert pauses == []


def test_the_command_plays_as_a_declared_bot_and_can_come_back(api):
    first = run_bot(api, "--variant", "klondike", "--games", "2")
    token = first.stderr.strip().rpartition("BOT_TOKEN=")[2]
    second = run_bot(api, "--seed", "42", token=token)
    games = api.every("/v1/games", bearer(token))[::-1]
    assert [game["variant"] for game in games] == ["klondike", "klondike", "rouge-forty"]
    assert all(game["player"]["bot"] for game in games)
    assert (first.stdout + second.stdout).splitlines() == [
        f"{game['id']} {game['status']}: score {game['score']} in {game['move_count']} moves"
        for game in games
    ]


def test_the_command_reports_a_refusal_in_one_line(api):
    done = run_bot(api, "--variant", "snap", token=api.new_player()["token"])
    [line] = done.stderr.splitlines()
    assert done.returncode == 1
    assert line.startswith("invalid_request: variant: 'snap' is not a variant")


def board_row(api, tournament, token):
    player_id = ok(api.get("/v1/players/me", headers=bearer(token)))["id"]
    [row] = api.every(f"/v1/leaderboards/tournaments/{tournament['id']}", player_id=player_id)
    return row


def summary_of(row, rounds):
    return (
        f"Played {row['played']} of {rounds} rounds and won {row['won']}: {row['win_rate']:.1%} "
        f"(95% interval {row['win_rate_low']:.1%} to {row['win_rate_high']:.1%})"
    )


@pytest.mark.release
def test_two_policies_play_one_tournament_and_the_board_agrees(api, monkeypatch):
    monkeypatch.setattr(ids, "new_secret_seed", iter(SEEDS).__next__)
    tournament = new_tournament(api, variant="klondike", rounds=len(SEEDS))
    wins = {}
    for policy in bot.POLICIES:
        done = run_bot(api, "--tournament", tournament["id"], "--policy", policy, "--name", policy)
        token = re.search(r"BOT_TOKEN=(\S+)", done.stderr)[1]
        row, games = board_row(api, tournament, token), api.every("/v1/games", bearer(token))
        assert done.stdout.splitlines() == [summary_of(row, len(SEEDS))]
        assert "100%" in done.stderr
        assert (row["played"], row["score"], row["move_count"]) == (
            len(SEEDS),
            sum(game["score"] for game in games),
            sum(game["move_count"] for game in games),
        )
        wins[policy] = row["won"]
    board = api.every(f"/v1/leaderboards/tournaments/{tournament['id']}")
    assert [(row["player"]["name"], row["won"]) for row in board] == list(wins.items())
    assert wins == {"digging": 2, "hasty": 1}


def test_it_takes_a_tournament_up_where_it_was_cut_short(api, time, pauses):
    tournament, player = new_tournament(api, rounds=600, round_seconds=60), api.new_player()
    first, _missed, third, *_ = rounds_of(api, tournament)

    def run(*mishaps):
        wire = Wire(mishaps)
        with httpx.Client(base_url=api.base_url, headers=bearer(player), transport=wire) as http:
            return bot.play_tournament(http, tournament["id"], bot.worth)

    api.finish(attempt(api, player, first))
    time.advance(120)
    with pytest.raises(ConnectionError):
        run(*[lambda send: send()] * 8, *[lose_the_request] * 8)
    cut_short = ok(join(api, player, third))
    assert (cut_short["status"], cut_short["version"]) == ("playing", 3)

    pauses.clear()
    summary = run(busy(429, 7))
    assert pauses == [7]
    assert summary == summary_of(board_row(api, tournament, player), 600)
    assert summary.startswith("Played 2 of 600 rounds")


def test_a_tournament_cannot_be_given_a_deal(api):
    done = run_bot(api, "--tournament", "t", "--seed", "42")
    assert (done.returncode, "--seed cannot go with it" in done.stderr) == (2, True)
