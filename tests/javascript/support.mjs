/** What the client's tests share: a storage, a link that can fail, and a second opinion. */

import assert from "node:assert/strict";
import { RougeForty } from "../../clients/javascript/index.js";

export const url = process.argv[2];

export function newStorage() {
  const items = new Map();
  return {
    items,
    getItem: (key) => items.get(key) ?? null,
    setItem: (key, value) => void items.set(key, value),
    removeItem: (key) => void items.delete(key),
  };
}

/** Carries requests to the real service. `fault` may say "down", "lost" or give a reply. */
export class Link {
  target = url;
  fault = () => null;
  /** The requests that reached the service, and its replies. */
  carried = [];

  fetch = async (address, init) => {
    const fault = this.fault(address, init);
    if (fault === "down") throw new TypeError("fetch failed");
    if (fault instanceof Response) return fault;
    const response = await fetch(address.replace(url, this.target), init);
    const reply = await response.clone().text();
    this.carried.push({ address, body: init.body && JSON.parse(init.body), reply });
    if (fault === "lost") throw new TypeError("fetch failed");
    return response;
  };

  get batches() {
    return this.carried
      .filter(({ address }) => address.endsWith("/moves"))
      .map(({ body }) => body.moves);
  }
}

export async function sitDown(body = { seed: "42" }) {
  const [link, storage] = [new Link(), newStorage()];
  const client = new RougeForty({ url, storage, fetch: link.fetch });
  const game = await client.newGame(body);
  const service = new RougeForty({ url, token: client.token });
  const read = (below = "") => service.request("GET", `/v1/games/${game.id}${below}`);
  const anotherTab = () => new RougeForty({ url, storage, fetch: link.fetch });
  return {
    ...{ link, storage, client, game, service, read },
    conflicts: conflictsOf(game),
    history: async () => (await read("/history?limit=500")).items.map(({ move }) => move),
    elsewhere: (...moves) =>
      service.request("POST", `/v1/games/${game.id}/moves`, { body: { moves } }),
    anotherTab,
    reopen: () => anotherTab().openGame(game.id),
  };
}

/** A reply shaped as one of the service's own refusals. */
export const refusal = (status, code) =>
  Response.json({ status, code, detail: code, current_version: null }, { status });

export function conflictsOf(game) {
  const conflicts = [];
  game.addEventListener("conflict", ({ detail }) => conflicts.push(detail.dropped));
  return conflicts;
}

/** Collects the `change` events that have something to animate. */
export function changesOf(game) {
  const changes = [];
  game.addEventListener("change", ({ detail }) => {
    if (detail.move || detail.turned_up.length) changes.push(detail);
  });
  return changes;
}

export async function until(condition) {
  for (const deadline = Date.now() + 60_000; !condition();) {
    assert.ok(Date.now() < deadline, "waited in vain");
    await new Promise((resolve) => setTimeout(resolve, 5));
  }
}

/** A seeded generator of numbers from 0 up to 1, with `pick` for one of a list. */
export function chanceFrom(seed) {
  let state = seed * 7919 + 104729;
  const chance = () => (state = (state * 48271) % 2147483647) / 2147483647;
  return Object.assign(chance, { pick: (list) => list[Math.floor(chance() * list.length)] });
}
