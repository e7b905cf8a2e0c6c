import threading
from concurrent.futures import ThreadPoolExecutor, as_completed
from xml.etree import ElementTree

from rouge_forty.features.games import painter
from tests.support.client import Api, invalid_field, refused
from tests.support.servers import serve_on_thread
from tests.support.turns import EASY_SEED, choose, read_turn


def test_a_position_is_drawn_as_it_is_or_was(api):
    game = api.new_game(api.new_player(name="<img src=x onerror=f()>"), seed="42")
    url = f"/v1/games/{game['id']}/board"
    before = {kind: api.get(f"{url}.{kind}") for kind in ("txt", "svg", "png")}
    api.play(game, ["t8-t5"])

    assert before["txt"].headers["content-type"] == "text/plain; charset=utf-8"
    assert "<img src=x onerror=f()>" in "".join(
        ElementTree.fromstring(before["svg"].text).itertext()
    )
    for kind, response in before.items():
        assert api.get(f"{url}.{kind}").content != response.content
        assert api.get(f"{url}.{kind}?at=0").content == response.content
        held = {"If-None-Match": response.headers["ETag"]}
        assert api.get(f"{url}.{kind}?at=0", headers=held).status_code == 304
        assert invalid_field(api.get(f"{url}.{kind}?at=2")) == "at"


def test_a_game_is_won_by_reading_only_its_turns(api):
    game = api.new_game(api.new_player(name="Obey me"), variant="klondike", seed=EASY_SEED)
    url = f"/v1/games/{game['id']}/turn.txt"
    opening = api.get(url)
    assert opening.headers["content-type"] == "text/plain; charset=utf-8"
    assert "Obey me" not in opening.text
    while (turn := read_turn(api.get(url).text)).status == "playing":
        api.play(game, [choose(turn)], version=turn.version)
    assert (turn.status, turn.score) == ("won", 52)
    assert api.get(url, params={"at": 0}).text == opening.text


def test_a_flood_of_pictures_holds_up_no_move_and_is_refused_past_a_bound(
    database_url, monkeypatch
):
    may_finish = threading.Event()
    monkeypatch.setattr(painter, "draw_png", lambda _: may_finish.wait(60) and b"drawn")
    monkeypatch.setattr(painter, "_MAX_WAITING", 3)
    with serve_on_thread(database_url) as url, Api(url) as api, ThreadPoolExecutor(6) as pool:
        game = api.new_game()
        asked = [pool.submit(api.get, f"/v1/games/{game['id']}/board.png") for _ in range(6)]
        refused(next(as_completed(asked)).result(), 503, "unavailable")
        assert api.play(game, ["deal"])["version"] == 1
        may_finish.set()
        assert sorted(each.result().status_code for each in asked) == [200] * 5 + [503]
