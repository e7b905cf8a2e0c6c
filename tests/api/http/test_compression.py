"""gzip for whoever asks, with validators that stay right."""

import pytest

GZIP, PLAIN = {"Accept-Encoding": "gzip"}, {"Accept-Encoding": "identity"}


@pytest.fixture(scope="module")
def game(plain):
    for _ in range(12):
        plain.finish(plain.new_game(seed="42"))
    return f"/v1/games/{plain.new_game(seed='42')['id']}"


def paths(game):
    board = "/v1/leaderboards/seeds/csv?seed=42"
    return [
        game,
        f"{game}/board.svg",
        board,
        f"{board}&limit=50",
        "/client/src/game.js",
        "/openapi.json",
    ]


def test_each_kind_of_reply_is_compressed_only_for_a_client_that_asks(plain, game):
    for path in paths(game):
        packed, whole = plain.get(path, headers=GZIP), plain.get(path, headers=PLAIN)
        assert packed.headers["Content-Encoding"] == "gzip", path
        assert "Content-Encoding" not in whole.headers, path
        assert packed.content == whole.content, path
        assert packed.num_bytes_downloaded < whole.num_bytes_downloaded, path
        assert packed.headers["Vary"] == whole.headers["Vary"] == "Accept-Encoding, Origin", path


@pytest.mark.parametrize(
    ("accepted", "encoding"),
    [("gzip;q=0", None), ("br, gzip; q=0.0, zstd", None), ("br, gzip;q=0.5", "gzip")],
)
def test_a_weight_of_zero_declines(plain, game, accepted, encoding):
    reply = plain.get(game, headers={"Accept-Encoding": accepted})
    assert reply.headers.get("Content-Encoding") == encoding


def test_a_short_reply_is_left_as_it_is(plain):
    assert "Content-Encoding" not in plain.get("/healthz", headers=GZIP).headers


def test_the_two_encodings_share_no_tag_and_a_304_says_what_its_200_did(plain, game):
    for path in (game, f"{game}/board.svg", "/client/src/game.js"):
        packed, whole = plain.get(path, headers=GZIP), plain.get(path, headers=PLAIN)
        assert packed.headers["ETag"] != whole.headers["ETag"]
        for first, encoding in ((packed, GZIP), (whole, PLAIN)):
            again = plain.get(path, headers=encoding | {"If-None-Match": first.headers["ETag"]})
            assert again.status_code == 304
            for name in ("ETag", "Vary", "Cache-Control"):
                assert again.headers[name] == first.headers[name], (path, name)


def test_a_stream_is_neither_compressed_nor_held_back(plain, game):
    with plain.stream("GET", f"{game}/events", headers=GZIP) as reply:
        assert "Content-Encoding" not in reply.headers
        assert next(reply.iter_lines()) == "id: 0"
