/** Requests that cannot be made, replies that are not JSON, and gateways that answer for the service. */

import assert from "node:assert/strict";
import { test } from "node:test";
import { RougeForty } from "../../clients/javascript/index.js";
import { Link, refusal, sitDown, until, url } from "./support.mjs";

// As in Safari before 17.4.
Reflect.deleteProperty(AbortSignal, "any");

const html = (status) =>
  new Response("<h1>Log in</h1>", { status, headers: { "Content-Type": "text/html" } });
const GATEWAYS = {
  "a 403 with a code": () => Response.json({ code: "forbidden" }, { status: 403 }),
  "a 401 with a code": () => Response.json({ code: "unauthenticated" }, { status: 401 }),
  "a 404 problem": () =>
    Response.json(
      { type: "about:blank", title: "Not Found", status: 404, code: "not_found", detail: "no" },
      { status: 404, headers: { "Content-Type": "application/problem+json" } },
    ),
  "a 409 with a code": () => Response.json({ code: "illegal_move" }, { status: 409 }),
  "a plain 404": () => new Response("not found", { status: 404 }),
  "an HTML 403": () => html(403),
  "a login page": () => html(200),
  "other JSON": () => Response.json({ ok: true }),
  "a redirect": () => Response.redirect(`${url}/login`, 302),
};

test("moves outlast whatever answers in the service's place", { concurrency: true }, (t) =>
  Promise.all(
    Object.entries(GATEWAYS).map(([name, answer]) =>
      t.test(name, async () => {
        const { game, client, link, history, conflicts, reopen } = await sitDown();
        const { token } = client;
        link.fault = answer;
        game.play("deal");
        await until(() => game.trouble);
        assert.deepEqual([game.trouble.name, game.trouble.code], ["Setback", "not_the_api"]);
        const later = await reopen();
        later.close();
        assert.deepEqual([game.pending, later.pending, client.token], [1, 1, token]);
        link.fault = () => null;
        await game.settled();
        assert.deepEqual([await history(), conflicts, game.trouble], [["deal"], [], null]);
      }),
    ),
  ),
);

test("moves outlast a fault of the service's and a body that did not arrive", async () => {
  const { game, link, history, conflicts } = await sitDown();
  const replies = [refusal(500, "internal_error"), refusal(400, "malformed_json")];
  link.fault = () => replies.pop();
  game.play("deal");
  await game.settled();
  assert.deepEqual([await history(), conflicts], [["deal"], []]);
});

test("a request that can never be sent throws at once", async () => {
  const link = new Link();
  const client = new RougeForty({ url, fetch: link.fetch });
  for (const call of [
    ["POST", "/v1/games", { key: "ключ" }],
    ["POST", "/v1/games", { key: "a\u0001" }],
    ["GET", "/v1/variants", { body: {} }],
    ["NO SUCH", "/v1/variants"],
    ["GET", "v1/variants"],
  ])
    await assert.rejects(client.request(...call), TypeError);
  assert.deepEqual(link.carried, []);
});

test("a route that is not JSON gives its reply, or an error at once", async () => {
  const client = new RougeForty({ url });
  const path = `/v1/games/${(await client.createGame({ seed: "42" })).id}`;
  assert.equal(await client.request("HEAD", path), null);
  await assert.rejects(client.request("HEAD", "/v1/games/nothing"), { code: "not_found" });
  assert.match(await client.request("GET", `${path}/board.txt`), /t10/);
  assert.match(await client.request("GET", `${path}/board.svg`), /<svg/);
  assert.equal((await client.request("GET", `${path}/board.png`)).type, "image/png");
  await assert.rejects(client.request("GET", `${path}/events`), /send\(\)/);
  await assert.rejects(client.request("GET", "/"), { code: "not_the_api" });
  const { name } = await client.request("patch", "/v1/players/me", { body: { name: "Ada" } });
  assert.equal(name, "Ada");
});
