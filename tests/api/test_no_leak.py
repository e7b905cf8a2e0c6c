"""While a seed is secret, no reply may depend on a card that has not been turned up.

Two servers play the same story, with the same ids and the same clock, on deals that differ only
in unseen cards. Every operation in the spec is then tried on both, by everyone, and must answer
alike.
"""

import re
from itertools import chain, count, product

import pytest

from rouge_forty import ids
from rouge_forty.api.games import pictures, serializers
from rouge_forty.rules import commitment, dealing, position, shuffle
from rouge_forty.rules import seeds as shuffling
from rouge_forty.rules.catalog import VARIANTS
from tests.support import twins
from tests.support.apps import erase, new_app, new_token, sign_in
from tests.support.client import OPERATOR, bearer, ok
from tests.support.contests import new_series, rounds_of, try_day
from tests.support.receiver import Receiver
from tests.support.servers import wait_for

SEEDS = ("a" * 32, "b" * 32)
# For the story's challenge, its three rounds, its series' trial and day, and its ranked game.
SECRET_DEALS = 7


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


def stack_the_deck(patch, variant, seed):
    # Daily deals, and whatever the callers create, need more seeds to choose from.
    seeds = chain([seed] * SECRET_DEALS, (f"{number:032}" for number in count()))
    patch.setattr(ids, "new_secret_seed", lambda: next(seeds))
    patch.setattr(ids, "secret_seed_from", lambda _: next(seeds))
    patch.setattr(
        shuffling,
        "shuffle",
        lambda text, decks: (
            deck_of(variant, text)
            if text == seed and decks == VARIANTS[variant].decks
            else shuffle("42", decks)
        ),
    )


def story(api, variant):
    """Contests with attempts in play, resigned and erased, and a round that has yet to open.

    Closing a contest in which nobody plays would release its seed, so that one's maker is erased.
    """
    app, owner, rival, leaver = new_app(api), *(api.new_player() for _ in range(3))
    user, session = sign_in(api, app, "1"), new_token(api, owner, expires_in=3600)
    challenge = api.new_challenge(owner, variant=variant)
    tournaments = [
        ok(
            api.post("/v1/tournaments", json={"variant": variant, **series}, headers=bearer(maker)),
            201,
        )
        for maker, series in ((app, {"rounds": 1}), (leaver, {"rounds": 2, "round_seconds": 3600}))
    ]
    apps_round, _, later_round = (each for made in tournaments for each in rounds_of(api, made))
    series = new_series(api, app, variant=variant, guests=True)
    day = ok(try_day(api, None, series))
    challenges = [challenge, apps_round, later_round, day]
    games = [
        api.new_game(owner, mode="ranked", variant=variant),
        *(api.new_game(each, challenge_id=challenge["id"]) for each in (owner, rival, leaver)),
        api.new_game(user, challenge_id=apps_round["id"]),
        api.new_game(series_id=series["id"]),
    ]
    for game in games:
        api.play(game, ["deal"], version=0)
    # The operator can audit this one, whose deal is still secret.
    api.play(games[2], ["resign"], version=1)
    erase(api, leaver)
    wait_for(lambda: api.every("/v1/results", player_id=leaver["id"]))
    return twins.Story(
        things={
            "games": games,
            "challenges": challenges,
            "tournaments": tournaments,
            "series": [series],
            "players": [owner, user, leaver],
            "tokens": [session],
            "apps": [app],
            "webhooks": [app],
        },
        callers=[{}, OPERATOR, *map(bearer, (rival, app, user, session, owner))],
        values={
            "at": 0,
            "after": 0,
            "cursor": "0",
            "variant": variant,
            "seed": "42",
            "entries": True,
            "challenge_id": challenge["id"],
            "tournament_id": tournaments[0]["id"],
            "series_id": series["id"],
            "app_id": app["id"],
            "around": rival["id"],
            "player_id": rival["id"],
        },
        bodies={
            "create_game": [
                {"mode": "ranked", "variant": variant},
                *({"challenge_id": each["id"]} for each in challenges),
                {"series_id": series["id"]},
                *({"tournament_id": each["id"]} for each in tournaments),
            ],
            "submit_moves": [{"version": 0, "moves": ["deal"]}],
            "undo": [{}, {"version": 1}],
            "resign": [{"version": 0}],  # A real one would release the seed.
            "update_challenge": [{"entrants": None}],
            "update_tournament": [{"entrants": None}],
            "sign_in": [{"external_id": "1"}],
        },
    )


def probes(api, games, variant):
    """Replies to batches that end in a move that is always illegal, so that none is played."""
    piles = ["t1", "t2", "t3", "t6", "t7", VARIANTS[variant].pile_ids[2]]
    said = {}
    for game, source, target, lead in product(games, piles, piles, (["deal"], [])):
        url = f"/v1/games/{game['id']}/moves"
        body = {"version": 1, "moves": [*lead, f"{source}-{target}", "t1-t1"]}
        _, text = twins.ask(api, "POST", url, json=body, headers=bearer(game))
        said["submit_moves", f"{url} {body}"] = text
    return said


def transcript(backend, variant, seed, only_reads):
    with pytest.MonkeyPatch.context() as patch, twins.twin(backend) as api:
        stack_the_deck(patch, variant, seed)
        told = story(api, variant)
        said = probes(api, told.things["games"][:2], variant) | twins.transcript(
            api, told, only_reads
        )
    assert [key for key, text in said.items() if seed in text] == []
    # The ETag is a hash of the body, which has the commitment in it.
    return {
        key: re.sub(r"'etag': '[^']*'", "", text.replace(commitment(seed), "COMMITMENT"))
        for key, text in said.items()
    }


def differences(backend, variant, only_reads=False):
    return twins.differences(*(transcript(backend, variant, seed, only_reads) for seed in SEEDS))


@pytest.mark.ci
@pytest.mark.parametrize(
    "variant", ["rouge-forty", pytest.param("klondike-draw-3", marks=pytest.mark.release)]
)
def test_no_route_tells_two_deals_apart(backend, variant, time):
    assert differences(backend, variant) == set()


@pytest.mark.release
def test_a_leak_would_be_caught(time, monkeypatch):
    def leaky(variant, piles):
        peeked = piles[0].face_down[:1]
        return [pile._replace(cards=pile.cards + peeked) for pile in honest(variant, piles)]

    honest = serializers.look
    for module in (serializers, pictures, position):
        monkeypatch.setattr(module, "look", leaky)
    caught = differences("sqlite", "rouge-forty", only_reads=True)
    assert {"get_game", "watch_game", "list_games", "get_board_png", "get_turn_text"} <= caught


def test_a_webhook_keeps_the_secret_too(own_api):
    with Receiver() as receiver:
        wanted = {"url": receiver.url}
        ok(own_api.post("/v1/admin/webhooks", json=wanted, headers=OPERATOR), 201)
        challenge = own_api.new_challenge()
        own_api.finish(own_api.new_game(own_api.new_player(), challenge_id=challenge["id"]))
        assert b'"seed":null' in receiver.wait_for_posts(1)[0].body
