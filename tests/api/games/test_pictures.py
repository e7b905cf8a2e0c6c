from xml.etree import ElementTree

from tests.support.client import invalid_field


def test_a_position_is_drawn_as_it_is_or_was(api):
    game = api.new_game(api.new_player(name="<img src=x onerror=f()>"), seed="42")
    url = f"/v1/games/{game['id']}/board"
    before = {kind: api.get(f"{url}.{kind}") for kind in ("txt", "svg")}
    api.play(game, ["t8-t5"])

    assert before["txt"].headers["content-type"] == "text/plain; charset=utf-8"
    assert "<img src=x onerror=f()>" in "".join(
        ElementTree.fromstring(before["svg"].text).itertext()
    )
    for kind, response in before.items():
        assert api.get(f"{url}.{kind}").text != response.text
        assert api.get(f"{url}.{kind}?at=0").text == response.text
        held = {"If-None-Match": response.headers["ETag"]}
        assert api.get(f"{url}.{kind}?at=0", headers=held).status_code == 304
        assert invalid_field(api.get(f"{url}.{kind}?at=2")) == "at"
