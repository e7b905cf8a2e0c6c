/**
 * Plays through seeded mishaps, and checks that no move is doubled or lost unannounced. It asks
 * for a backup or a restore on standard output, and reads the service's address in reply.
 */

import assert from "node:assert/strict";
import { createInterface } from "node:readline";
import { RougeForty } from "../../clients/javascript/index.js";
import { chanceFrom, Link, newStorage, url } from "./support.mjs";

const replies = createInterface(process.stdin)[Symbol.asyncIterator]();
// The waits between tries, which have jitter, are cut short.
const wait = setTimeout;
globalThis.setTimeout = (task, ms, ...rest) =>
  wait(task, Number.isInteger(ms) ? ms : ms / 100, ...rest);
const moment = (ms) => new Promise((resolve) => wait(resolve, ms));

async function ask(command) {
  console.log(command);
  return (await replies.next()).value;
}

async function play(seed, { body, rival, restoring }) {
  const [chance, weather] = [chanceFrom(seed), chanceFrom(seed + 1000)];
  const [link, clear, storage] = [new Link(), new Link(), newStorage()];
  const service = new RougeForty({ url, fetch: clear.fetch });
  const { id } = await service.newGame(body);
  const made = [];
  const dropped = [];

  async function open(ownStorage) {
    const client = new RougeForty({
      url,
      token: service.token,
      storage: ownStorage,
      fetch: link.fetch,
    });
    const game = await client.openGame(id);
    game.addEventListener("conflict", ({ detail }) => dropped.push(...detail.dropped));
    client.addEventListener("unauthenticated", () =>
      wait(() => (client.token = service.token), 20),
    );
    return { client, game, ownStorage };
  }
  const storages = { tab: [storage, storage], device: [storage, newStorage()] }[rival] ?? [storage];
  const players = await Promise.all(storages.map(open));

  let outage = 0;
  link.fault = () => (outage > 0 ? "down" : weather.pick([null, null, null, "down", "lost"]));
  for (let turn = 0; turn < 80; turn++, outage--) {
    const seat = Math.floor(chance() ** 3 * players.length);
    const { game, ownStorage } = players[seat];
    const luck = chance();
    if (luck < 0.05) outage = 10;
    else if (luck < 0.13) {
      // A restart comes with no warning, but not before the listeners have had their turn.
      await moment(2);
      game.close();
      players[seat] = await open(ownStorage);
    } else {
      const move = chance.pick([
        ...game.legalMoves.map(({ move }) => move),
        ...(game.canUndo ? ["undo"] : []),
      ]);
      if (move) made.push(`${game.confirmed.version + game.pending} ${move}`);
      if (move) game.play(move);
    }
    if (turn === 20) service.token = (await service.request("POST", "/v1/players/me/token")).token;
    if (turn === 30 && restoring) await ask("backup");
    if (turn === 60 && restoring) link.target = clear.target = await ask("restore");
    await moment(chance() * 20);
  }
  link.fault = () => null;
  for (const { client } of players) client.token = service.token;
  await Promise.all(players.map(({ game }) => game.settled()));
  await Promise.all(players.map(({ game }) => game.refresh()));

  const { items } = await service.request("GET", `/v1/games/${id}/history?limit=500`);
  const history = items.map(({ version, move }) => `${version - 1} ${move}`);
  assert.deepEqual(
    history.filter((entry) => !made.includes(entry)),
    [],
    `seed ${seed}: doubled`,
  );
  if (!rival && !restoring) assert.deepEqual([history, dropped], [made, []], `seed ${seed}`);
  const lost = made.filter((entry) => !history.includes(entry));
  for (const entry of new Set(lost)) {
    const index = dropped.indexOf(entry.split(" ")[1]);
    assert.ok(index >= 0, `seed ${seed}: ${entry} was lost with no conflict`);
    dropped.splice(index, 1);
  }
  const truth = await service.request("GET", `/v1/games/${id}`);
  for (const { game } of players) assert.deepEqual([game.shown, game.pending], [truth, 0]);
  return { kept: history.length, lost: lost.length };
}

const { seeds, ...mishaps } = JSON.parse(process.argv[3]);
const outcomes = await Promise.all(seeds.map((seed) => play(seed, mishaps)));
console.log(JSON.stringify(outcomes));
process.stdin.destroy();
