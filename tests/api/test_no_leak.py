"""While a seed is secret, no reply may depend on a card that has not been turned up.

Two servers play the same story, with the same ids and the same clock, on deals that differ only
in unseen cards. Every operation in the spec is then tried on both, by everyone, and must answer
alike. A new route is covered as soon as it is in the spec.
"""

import random
from contextlib import contextmanager
from itertools import chain, count, product
from types import SimpleNamespace

import pytest

from rouge_forty import ids
from rouge_forty.api.games import serializers
from rouge_forty.api.spec.document import document
from rouge_forty.rules import commitment, dealing, shuffle
from rouge_forty.rules.catalog import VARIANTS
from tests.support.client import ADMIN_TOKEN, OPERATOR, Api, bearer
from tests.support.databases import empty_database
from tests.support.receiver import Receiver
from tests.support.servers import serve_on_thread

SEEDS = ("a" * 32, "b" * 32)


def deck_of(variant, seed):
    """Seed 42's deck. For the second seed, each card that the story leaves hidden has moved."""
    rules = VARIANTS[variant]
    deck = list(shuffle("42", rules.decks))
    numbered = dealing._lay_out(rules, tuple(range(len(deck)))).play("deal")
    hidden = [number for pile in numbered.piles for number in pile.face_down]
    if seed == SEEDS[1]:
        cards = [deck[number] for number in hidden]
        for number, card in zip(hidden, cards[1:] + cards[:1], strict=True):
            deck[number] = card
    return tuple(deck)


@contextmanager
def world(backend, variant, seed):
    chance, calls = random.Random(0), count()
    with pytest.MonkeyPatch.context() as patch, empty_database(backend) as database_url:
        patch.setattr(ids, "secrets", SimpleNamespace(token_bytes=chance.randbytes))
        # The story draws two secret seeds. Daily deals need more to choose from.
        seeds = chain([seed, seed], (f"{number:032}" for number in count()))
        patch.setattr(ids, "new_secret_seed", lambda: next(seeds))
        patch.setattr(
            dealing,
            "shuffle",
            lambda text, decks: (
                deck_of(variant, text)
                if text == seed and decks == VARIANTS[variant].decks
                else shuffle(next(calls), decks)
            ),
        )
        with serve_on_thread(database_url, admin_token=ADMIN_TOKEN) as url, Api(url) as api:
            yield api


def story(api, variant):
    """Things with ids, and the people who might ask about them."""
    owner, rival = api.new_player(), api.new_player()
    challenge = api.new_challenge(owner, variant=variant)
    games = [
        api.new_game(owner, mode="ranked", variant=variant),
        api.new_game(owner, challenge_id=challenge["id"]),
        api.new_game(rival, challenge_id=challenge["id"]),
    ]
    for game in games:
        api.play(game, ["deal"], version=0)
    api.play(games[2], ["resign"], version=1)
    return [*games, challenge, owner], [{}, bearer(rival), OPERATOR, bearer(owner)]


def attempts(operation, things, variant):
    """Queries and bodies to try, chosen by the names that the operation takes."""
    values = {
        "at": 0,
        "after": 0,
        "cursor": "0",
        "variant": variant,
        "seed": "42",
        "challenge_id": things[3]["id"],
        "around": things[2]["player"]["id"],
    }
    parameters = [each for each in operation.get("parameters", ()) if each["in"] == "query"]
    required = {each["name"]: values[each["name"]] for each in parameters if each["required"]}
    queries = [
        required,
        *({**required, p["name"]: values[p["name"]]} for p in parameters if p["name"] in values),
    ]
    bodies = [None]
    if "requestBody" in operation:
        piles = ["t1", "t2", "t3", "t6", "t7", VARIANTS[variant].pile_ids[2]]
        moves = [f"{source}-{target}" for source, target in product(piles, piles)]
        # Each batch ends in a move that is always illegal, so that none is played.
        batches = [["deal", move, "t1-t1"] for move in moves]
        batches += [[move, "t1-t1"] for move in moves]
        bodies = {
            "submit_moves": [{"version": 1, "moves": batch} for batch in batches],
            "create_game": [
                {"mode": "ranked", "variant": variant},
                {"challenge_id": things[3]["id"]},
            ],
            "resign": [{"version": 0}],  # A real one would release the seed.
        }.get(operation["operationId"], [{}, {"version": 1}])
    return product(queries, bodies)


def reply_text(api, method, path, **options):
    with api.stream(method, path, **options) as response:
        is_stream = response.headers.get("content-type", "").startswith("text/event-stream")
        body = next(response.iter_bytes()) if is_stream else response.read()
    # The ETag is a hash of the body, which has the commitment in it.
    headers = {
        k: v for k, v in response.headers.items() if k not in ("date", "etag", "x-request-id")
    }
    return f"{response.status_code} {headers} {body.decode()}"


def transcript(backend, variant, seed):
    operations = [
        (method, path, operation)
        for path, methods in document()["paths"].items()
        for method, operation in methods.items()
    ]
    # Last, because it ends the tokens that the others use.
    operations.sort(key=lambda each: each[2]["operationId"] == "replace_token")
    said = {}
    with world(backend, variant, seed) as api:
        things, callers = story(api, variant)
        for method, path, operation in operations:
            for (query, body), thing in product(
                attempts(operation, things, variant), things if "{id}" in path else things[:1]
            ):
                is_probe = body is not None and body.get("moves")
                if is_probe and thing not in things[:2]:
                    continue
                for headers in callers[-1:] if is_probe else callers:
                    url = path.format(id=thing["id"])
                    text = reply_text(api, method, url, params=query, json=body, headers=headers)
                    assert seed not in text, f"{method} {url} gives away the seed"
                    key = f"{operation['operationId']} {url} {query} {body} {headers}"
                    said[key] = text.replace(commitment(seed), "COMMITMENT")
    return said


def differences(backend, variant):
    first, second = (transcript(backend, variant, seed) for seed in SEEDS)
    assert first.keys() == second.keys()
    assert sum(text.startswith("200") for text in first.values()) > 100
    return {key.split()[0] for key in first if first[key] != second[key]}


@pytest.mark.parametrize("variant", ["rouge-forty", "klondike-draw-3"])
def test_no_route_tells_two_deals_apart(backend, variant, time):
    assert differences(backend, variant) == set()


def test_a_leak_would_be_caught(time, monkeypatch):
    def leaky(variant, piles):
        return [
            pile._replace(id=f"{pile.id}{piles[0].face_down[0]}") for pile in honest(variant, piles)
        ]

    honest = serializers.look
    monkeypatch.setattr(serializers, "look", leaky)
    assert {"get_game", "watch_game", "list_games"} <= differences("sqlite", "rouge-forty")


def test_a_webhook_keeps_the_secret_too(own_api):
    with Receiver() as receiver:
        own_api.post("/v1/admin/webhooks", json={"url": receiver.url}, headers=OPERATOR)
        challenge = own_api.new_challenge()
        own_api.finish(own_api.new_game(own_api.new_player(), challenge_id=challenge["id"]))
        assert b'"seed":null' in receiver.wait_for_posts(1)[0].body
