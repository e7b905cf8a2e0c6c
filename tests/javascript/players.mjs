/** Who is signed in, and what becomes of their unsent moves. */

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { RougeForty } from "../../clients/javascript/index.js";
import { conflictsOf, Link, newStorage, refusal, sitDown, until, url } from "./support.mjs";

const newPlayer = () => new RougeForty({ url }).request("POST", "/v1/players");

function heardFrom(client, name) {
  const details = [];
  client.addEventListener(name, ({ detail }) => details.push(detail));
  return details;
}

/** Leaves a move unsent in a game that is closed. */
async function leaveUnsent(body) {
  const table = await sitDown(body);
  table.link.fault = () => "down";
  table.game.play("deal");
  await until(() => table.game.trouble);
  table.game.close();
  table.link.fault = () => null;
  return table;
}

for (const mode of ["casual", "ranked"])
  test(`moves wait while another player's token is set: ${mode}`, async () => {
    const { game, client, service, history, conflicts } = await sitDown({ mode });
    client.token = (await newPlayer()).token;
    game.play("deal");
    await assert.rejects(game.settled(), { code: "forbidden" });
    assert.deepEqual([game.pending, game.trouble.code], [1, "forbidden"]);
    client.token = service.token;
    assert.equal(game.trouble, null);
    await until(() => !game.pending);
    assert.deepEqual([await history(), conflicts], [["deal"], []]);
  });

test("a guest whose token is refused is signed out, and their moves wait for them", async () => {
  const { game, client, service, history, conflicts } = await sitDown();
  const [{ player }, refusals] = [client, heardFrom(client, "unauthenticated")];
  const device = await service.request("POST", "/v1/players/me/tokens", { body: {} });
  service.token = device.token;
  const [first] = (await service.request("GET", "/v1/players/me/tokens")).items;
  await service.request("DELETE", `/v1/players/me/tokens/${first.id}`);
  game.play("deal");
  await assert.rejects(game.settled(), { code: "unauthenticated" });
  assert.deepEqual([client.player, client.awaitsToken, refusals[0]], [null, false, { player }]);
  assert.ok((await client.variants()).length);
  assert.notEqual((await client.createGame()).player.id, player.id);
  client.signIn({ id: player.id, token: device.token });
  await until(() => !game.pending);
  assert.deepEqual([await history(), conflicts], [["deal"], []]);
});

test("a proxy that strips tokens gets an error, and not guests without end", async () => {
  const link = new Link();
  const stripping = (address, init) => link.fetch(address, { ...init, headers: {} });
  const client = new RougeForty({ url, fetch: stripping });
  await assert.rejects(client.newGame({ mode: "ranked" }), { code: "unauthenticated" });
  assert.equal(link.carried.length, 4);
});

test("a given token is never stored, nor replaced by a guest's", async () => {
  const storage = newStorage();
  const client = new RougeForty({ url, storage, token: "rf_nonsense" });
  await assert.rejects(client.newGame(), { code: "unauthenticated" });
  assert.equal(client.awaitsToken, true);
  const player = await newPlayer();
  client.signIn(player, { keep: false });
  assert.equal((await client.newGame()).shown.player.id, player.id);
  assert.ok(![...storage.items.values()].join().includes(player.token));
});

test("a change that one player asked for is never made as the next", async () => {
  const [link, other] = [new Link(), await newPlayer()];
  const client = new RougeForty({ url, fetch: link.fetch });
  client.signIn({ id: "p_gone", token: "rf_nonsense" });
  link.fault = () => void client.signIn(other);
  await assert.rejects(client.request("DELETE", "/v1/players/me"), { code: "unauthenticated" });
  assert.equal(link.carried.length, 1);
});

test("tabs share one guest, and each learns of a switch", async () => {
  const storage = newStorage();
  const tabs = [new RougeForty({ url, storage }), new RougeForty({ url, storage })];
  const games = await Promise.all([...tabs, ...tabs].map((tab) => tab.createGame()));
  assert.deepEqual(new Set(games.map(({ player }) => player.id)), new Set([tabs[1].player.id]));
  const [changes, other] = [heardFrom(tabs[1], "token"), await newPlayer()];
  tabs[0].signIn(other);
  tabs[1].syncPlayer();
  tabs[1].syncPlayer();
  assert.deepEqual([tabs[1].player.id, changes.length], [other.id, 1]);
});

test("unsent moves outlast a sign-out, and go up when their player is back", async () => {
  const { client, history, storage } = await leaveUnsent();
  const { player } = client;
  const idle = await client.newGame();
  client.signOut();
  client.signIn(await newPlayer());
  client.keepSending();
  assert.ok(![...storage.items].join().includes(idle.id));
  assert.deepEqual(await history(), []);
  client.signIn(player);
  await until(() => !client.unsentGames().length);
  assert.deepEqual(await history(), ["deal"]);
});

test("a game that is closed with unsent moves is sent in the background", async () => {
  const { game, client, history } = await sitDown();
  client.keepSending();
  game.play("deal");
  game.close();
  await until(() => !client.unsentGames().length);
  assert.deepEqual(await history(), ["deal"]);
});

test("a loss is told to a listener that comes late, or else to the client", async () => {
  const [late, never, gone] = await Promise.all([1, 2, 3].map(() => leaveUnsent()));
  await Promise.all([late.elsewhere("t8-t5"), never.elsewhere("t8-t5")]);
  gone.link.fault = () => refusal(404, "not_found");
  const game = await late.reopen();
  await game.settled();
  const conflicts = conflictsOf(game);
  await null;
  assert.deepEqual([conflicts, game.conflictCount], [[["deal"]], 1]);
  for (const { client, game } of [never, gone]) {
    const told = heardFrom(client, "conflict");
    client.keepSending();
    await until(() => told.length);
    assert.deepEqual([told[0].id, told[0].dropped, client.unsentGames()], [game.id, ["deal"], []]);
  }
});

test("one player is forgotten, and another's moves stay", async () => {
  const { client, game } = await leaveUnsent();
  client.signIn(await newPlayer());
  await client.newGame();
  client.forget(client.player.id);
  assert.deepEqual(client.unsentGames(), [game.id]);
  client.forget();
  assert.deepEqual(client.unsentGames(), []);
});

test("a storage that would lose the guest is refused, and a full one is admitted to", async () => {
  const late = { getItem: async () => null, setItem: async () => {}, removeItem: async () => {} };
  for (const storage of [late, new Map()])
    assert.throws(() => new RougeForty({ url, storage }), /^TypeError: storage/);
  const { game, storage } = await sitDown();
  assert.equal(game.isStored, true);
  storage.setItem = () => assert.fail("full");
  game.play("deal");
  assert.equal(game.isStored, false);
  await game.settled();
});

test("what release 2.0.0 stored opens with no connection, and its moves are sent", async () => {
  const service = new RougeForty({ url });
  const { id, player } = await service.createGame({ variant: "klondike", seed: "42" });
  await service.request("POST", `/v1/games/${id}/moves`, { body: { moves: ["deal"] } });
  const recorded = readFileSync(new URL("stored-by-2.0.0.json", import.meta.url), "utf8");
  const values = { URL: url, GAME: id, PLAYER: player.id, TOKEN: service.token };
  const [link, storage] = [new Link(), newStorage()];
  for (const item of Object.entries(JSON.parse(recorded.replace(/<(\w+)>/g, (_, name) => values[name]))))
    storage.setItem(...item);
  link.fault = () => "down";
  const client = new RougeForty({ url, storage, fetch: link.fetch });
  const game = await client.openGame(id);
  game.play("deal");
  assert.deepEqual([client.token, game.piles[1].cards], [service.token, ["4C", "8H"]]);
  game.close();
  link.fault = () => null;
  client.keepSending();
  await until(() => !client.unsentGames().length);
  const { moves } = await service.request("GET", `/v1/games/${id}/record`);
  assert.deepEqual(moves, ["deal", "undo", "deal", "deal"]);
});
