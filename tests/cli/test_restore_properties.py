"""Seeded sequences of writes, backups, restores and losses, held to a model of what each knew.

The model is a set of numbered facts. A backup has the database's, and a restore unites the two.
After each restore:

- The latest ban, pardon, name, erasure, revocation or used attempt among them stands.
- All that the restored file held is there, be it a backup or what a restore saved.
- Unless a database was lost, nothing else was taken from anyone.
"""

import random
from collections import defaultdict
from itertools import count

import pytest

from rouge_forty import clock
from rouge_forty.store.engine import replacing
from tests.support.apps import erase, is_known, moderate, new_app, new_token, no_content, sign_in
from tests.support.client import OPERATOR, bearer, ok
from tests.support.contests import close, join, path_of
from tests.support.databases import sql
from tests.support.receiver import WEBHOOKS, add_webhook
from tests.support.sites import Site, key_works

TABLES = ("apps", "players", "webhooks", "challenges", "games")


class Story:
    def __init__(self, site, seed):
        self.site, self.random, self.numbers = site, random.Random(seed), count()
        # Each is its number, its subject, a field and a value.
        self.facts = set()
        self.files = []
        self.has_lost = False
        # Ids are random, so choices go by the order in which things were made.
        self.made = []

    def note(self, subject, **fields):
        if subject not in self.made:
            self.made.append(subject)
        self.facts |= {(next(self.numbers), subject, *each) for each in fields.items()}

    def latest(self):
        found = defaultdict(dict)
        for _, subject, name, value in sorted(self.facts):
            found[subject][name] = value
        return found

    def present(self):
        query = " UNION ".join(f"SELECT id FROM {table}" for table in TABLES)
        return {row[0] for row in sql(self.site.url, query)}

    def pick(self, kind, where=lambda _: True):
        latest, present = self.latest(), self.present()
        found = [
            {"id": each, **latest[each]}
            for each in self.made
            if latest[each].get("kind") == kind and latest[each].get("of", each) in present
        ]
        found = [each for each in found if not each.get("gone") and where(each)]
        if not found:
            raise LookupError
        return self.random.choice(found)

    def holder(self, where=lambda _: True):
        """A working token of a player who may play, with their id."""
        latest = self.latest()
        token = self.pick("token", lambda t: not latest[t["of"]].get("banned") and where(t))
        if not is_known(self.api, token["id"]):
            raise LookupError
        return {**token, "id": token["of"], "token": token["id"]}

    def note_token(self, player_id, token, lasting=True, **fields):
        self.note(token, kind="token", of=player_id, lasting=lasting, **fields)

    def note_tokens_ended(self, player_id):
        for token, fields in self.latest().items():
            if fields.get("of") == player_id:
                self.note(token, gone=True)

    def do_make_guest(self):
        guest = self.api.new_player(name="Guest")
        self.note(guest["id"], kind="player", name="Guest")
        self.note_token(guest["id"], guest["token"])

    def do_make_app(self):
        app = new_app(self.api)
        self.note(app["id"], kind="app", public=False)
        self.note(app["key"], kind="key", of=app["id"])

    def do_sign_in(self):
        key = self.pick("key", lambda each: key_works(self.api, each["id"]))
        user = sign_in(self.api, key["id"], f"user {next(self.numbers)}")
        self.note(user["id"], kind="player", name=None)
        self.note_token(user["id"], user["token"], lasting=False)

    def do_replace_key(self):
        app = self.pick("app")
        key = ok(self.api.post(f"/v1/admin/apps/{app['id']}/key", headers=OPERATOR))["key"]
        self.note_tokens_ended(app["id"])
        self.note(key, kind="key", of=app["id"])

    def do_change_app(self):
        app = self.pick("app")
        change = {"public": not app["public"]}
        ok(self.api.patch(f"/v1/admin/apps/{app['id']}", json=change, headers=OPERATOR))
        self.note(app["id"], **change)

    def do_ban_or_pardon(self):
        player, name = self.pick("player"), self.random.choice(["banned", "banned", "hidden"])
        moderate(self.api, player, **{name: not player.get(name)})
        self.note(player["id"], **{name: not player.get(name)})

    def do_rename(self):
        player, name = self.pick("player"), f"Name {next(self.numbers)}"
        moderate(self.api, player, name=name)
        self.note(player["id"], name=name)

    def do_erase(self):
        erase(self.api, player := self.pick("player"))
        self.note(player["id"], gone=True)
        self.note_tokens_ended(player["id"])

    def do_add_token(self):
        player = self.holder(lambda token: token["lasting"])
        token = new_token(self.api, player)
        self.note_token(player["id"], token["token"], device=token["id"])

    def do_end_token(self):
        player = self.holder(lambda token: "device" in token)
        path = f"/v1/players/me/tokens/{player['device']}"
        if self.api.delete(path, headers=bearer(player)).is_success:
            self.note(player["token"], gone=True)

    def do_replace_tokens(self):
        player = self.holder(lambda token: token["lasting"])
        token = ok(self.api.post("/v1/players/me/token", headers=bearer(player)))["token"]
        self.note_tokens_ended(player["id"])
        self.note_token(player["id"], token)

    def do_make_webhook(self):
        webhook = add_webhook(self.api, "http://127.0.0.1:9/", variant="klondike")
        self.note(webhook["id"], kind="webhook")

    def do_delete_webhook(self):
        webhook = self.pick("webhook")
        no_content(self.api.delete(f"{WEBHOOKS}/{webhook['id']}", headers=OPERATOR))
        self.note(webhook["id"], gone=True)

    def do_make_challenge(self):
        creator = self.holder()
        challenge = self.api.new_challenge(creator)
        self.note(challenge["id"], kind="challenge", creator=creator["id"], entrants=None)

    def do_change_challenge(self):
        challenge = self.pick("challenge")
        creator = self.holder(lambda token: token["of"] == challenge["creator"])
        if self.random.random() < 0.3:
            ok(close(self.api, creator, challenge))
            self.note(challenge["id"], closed=True)
        else:
            change = {"entrants": (self.pick("player")["id"],)}
            ok(self.api.patch(path_of(challenge), json=change, headers=bearer(creator)))
            self.note(challenge["id"], **change)

    def do_attempt(self):
        player, challenge = self.holder(), self.pick("challenge")
        if (reply := join(self.api, player, challenge)).status_code == 201:
            game = reply.json()["id"]
            self.note(game, kind="game", player=player["id"], at=challenge["id"], version=0)

    def do_start_ranked(self):
        player = self.holder()
        reply = self.api.post("/v1/games", json={"mode": "ranked"}, headers=bearer(player))
        if reply.status_code == 201:
            self.note(reply.json()["id"], kind="game", player=player["id"], version=0)

    def do_move(self):
        game = self.pick("game", lambda each: not each.get("over"))
        player = self.holder(lambda token: token["of"] == game["player"])
        move = self.random.choice(["deal", "deal", "resign"])
        reply = self.api.submit(player | {"id": game["id"]}, [move], version=game["version"])
        if reply.is_success:
            self.note(game["id"], version=game["version"] + 1, over=move == "resign")

    def write(self, times):
        actions = [getattr(self, name) for name in dir(self) if name.startswith("do_")]
        actions += [self.do_make_guest, self.do_ban_or_pardon, self.do_attempt, self.do_move] * 2
        while times:
            try:
                self.random.choice(actions)()
            except LookupError:
                continue
            times -= 1

    def back_up(self):
        self.site.back_up(file := self.site.folder / f"{next(self.numbers)}.db")
        self.files.append((file, set(self.facts), self.present()))

    def restore(self, may_lose):
        """Restore any file, or often the last that was saved. Return what must then be there."""
        file, facts, held = self.random.choice([*self.files, self.files[-1]])
        before = set(self.facts), self.present()
        if is_lost := may_lose and self.random.random() < 0.3:
            self.site.lose()
            self.facts, self.has_lost = set(), True
        self.site.restore(file)
        self.site.check()
        if not is_lost:
            self.files.append((self.site.saved()[-1], *before))
        self.facts |= facts
        return held

    def verify(self, held):
        latest, present = self.latest(), self.present()
        assert {each for each in held - present if not latest[each].get("gone")} == set()
        for subject, fields in list(latest.items()):
            if fields.get("of", subject) in present:
                getattr(self, f"verify_{fields['kind']}")(subject, fields)
            elif "at" in fields and {fields["at"], fields["player"]} <= present:
                assert self.has_lost, "an attempt was given back"

    def verify_player(self, player_id, fields):
        query = "SELECT erased, name, banned, hidden FROM players WHERE id = :id"
        gone, flags = "gone" in fields, (bool(fields.get(each)) for each in ("banned", "hidden"))
        expected = (gone, None if gone else fields["name"], *flags)
        assert sql(self.site.url, query, id=player_id) == [expected]

    def verify_token(self, token, fields, works=is_known):
        if "gone" in fields or not self.has_lost:
            assert works(self.api, token) == ("gone" not in fields)

    def verify_key(self, key, fields):
        self.verify_token(key, fields, key_works)

    def verify_app(self, app_id, fields):
        query = "SELECT public FROM apps WHERE id = :id"
        assert sql(self.site.url, query, id=app_id) == [(fields["public"],)]

    def verify_webhook(self, _, fields):
        assert "gone" not in fields

    def verify_challenge(self, challenge_id, fields):
        shown = ok(self.api.get(f"/v1/challenges/{challenge_id}", headers=OPERATOR))
        assert (shown["entrants"] and tuple(shown["entrants"])) == fields["entrants"]
        if "closed" in fields or not self.has_lost:
            assert (shown["status"] != "open") == ("closed" in fields)

    def verify_game(self, game_id, fields):
        if self.latest()[fields["player"]].get("gone"):
            return
        query = "SELECT version, status, expires_at FROM games WHERE id = :id"
        [(version, status, expires_at)] = sql(self.site.url, query, id=game_id)
        expected = (fields["version"], "resigned" if fields.get("over") else "playing")
        if self.has_lost:
            assert (version, status) == expected or status != "playing" or expires_at <= clock.now()
        else:
            assert (version, status, expires_at > clock.now()) == (*expected, True)


@pytest.mark.parametrize(
    "seed",
    [
        1,
        pytest.param(2, marks=[pytest.mark.ci, pytest.mark.sql]),
        *(pytest.param(seed, marks=pytest.mark.release) for seed in range(3, 9)),
    ],
)
def test_decisions_stand_and_files_come_back(database_url, tmp_path, seed, monkeypatch):
    monkeypatch.setattr(replacing, "_WATCHING_SECONDS", 0)
    story, held = Story(Site(database_url, tmp_path), seed), set()
    for _ in range(6):
        with story.site.serving() as story.api:
            story.verify(held)
            for _ in range(2):
                story.write(story.random.randrange(10))
                story.back_up()
            story.write(10)
        for _ in range(story.random.choice([1, 1, 2])):
            held = story.restore(may_lose=seed % 2 == 0)
    with story.site.serving() as story.api:
        story.verify(held)
    story.site.check()
