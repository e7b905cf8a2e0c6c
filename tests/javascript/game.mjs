/** Games against a real service, whose address is the argument. Its secret deals are seed 42. */

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import {
  deal,
  IllegalMove,
  MalformedInput,
  RougeForty,
  shuffle,
} from "../../clients/javascript/index.js";
import { changesOf, conflictsOf, Link, sitDown, until, url } from "./support.mjs";

const WINS = JSON.parse(readFileSync(new URL("../vectors/wins.json", import.meta.url)));
const WIN_42 = WINS.find(({ seed }) => seed === "42").moves.split(" ");
const pile = (game, id) => game.piles.find((each) => each.id === id);

test("a game won with no connection goes up in one request, from a later visit", async () => {
  const { game, link, read, reopen, client } = await sitDown();
  link.fault = () => "down";
  WIN_42.slice(0, 50).forEach((move) => game.play(move));
  await until(() => game.trouble);
  game.close();
  assert.deepEqual(client.unsentGames(), [game.id]);
  const later = await reopen();
  WIN_42.slice(50).forEach((move) => later.play(move));
  assert.deepEqual([later.status, later.score, later.pending], ["won", 104, WIN_42.length]);
  link.fault = () => null;
  await later.settled();
  assert.deepEqual(link.batches, [WIN_42]);
  assert.equal((await read()).status, "won");
  assert.deepEqual(client.unsentGames(), []);
});

test("a reveal lies face down until the answer, and moves made meanwhile are judged then", async () => {
  const { game, link, conflicts, history } = await sitDown({ mode: "ranked" });
  const changes = changesOf(game);
  game.play("t8-t5");
  assert.deepEqual(pile(game, "t8"), { id: "t8", kind: "tableau", face_down: 3, cards: [] });
  assert.deepEqual([game.turning, game.canUndo], [{ t8: 1 }, false]);
  assert.throws(() => game.undo(), { reason: "undo_past_reveal" });
  game.play("t6-a1");
  assert.deepEqual(pile(game, "a1").cards, ["AC"]);
  game.play("t8-b1");
  game.play("deal");
  await game.settled();
  assert.deepEqual(pile(game, "t8").cards, ["QH"]);
  assert.deepEqual(conflicts, [["t8-b1", "deal"]]);
  assert.deepEqual(link.batches, [["t8-t5"], ["t6-a1"]]);
  assert.deepEqual(await history(), ["t8-t5", "t6-a1"]);
  assert.deepEqual(
    changes.map(({ move, turned_up }) => move ?? turned_up[0].pile),
    ["t8-t5", "t6-a1", "t8", "t6"],
  );
  assert.deepEqual(changes[2].turned_up, [{ pile: "t8", card: "QH" }]);
});

test("a secret stock that has been seen is dealt at once and in one batch", async () => {
  const { game, link } = await sitDown({ variant: "klondike-draw-3", mode: "ranked" });
  for (let turn = 0; turn < 8; turn++) game.play("deal");
  assert.deepEqual([pile(game, "stock").face_down, game.turning], [0, { waste: 24 }]);
  await game.settled();
  const waste = pile(game, "waste").cards;
  for (let turn = 0; turn < 3; turn++) game.play("deal");
  assert.deepEqual(pile(game, "waste").cards, waste.slice(0, 6));
  await game.settled();
  assert.deepEqual(
    link.batches.map(({ length }) => length),
    [...Array(8).fill(1), 3],
  );
});

test("bad moves say why and change nothing", async () => {
  const { game } = await sitDown();
  assert.throws(
    () => game.play("t9-t5"),
    (error) => error instanceof IllegalMove && error.reason === "wrong_rank",
  );
  assert.throws(() => game.undo(), { reason: "nothing_to_undo" });
  assert.throws(() => game.redo(), { reason: "nothing_to_redo" });
  for (const move of ["waste-t1", "TH-JS", "", "expire", null, 7])
    assert.throws(() => game.play(move), MalformedInput);
  assert.equal(game.pending, 0);
  for (const move of [" T8 T5 ", "t8 -> t5", "t8 to t5", "t8t5", "t8→t5"]) {
    game.play(move);
    game.undo();
    assert.equal(game.redoMove, "t8-t5");
  }
  assert.equal((await game.resign()).status, "resigned");
  assert.throws(() => game.play("deal"), { reason: "game_over" });
});

test("a tap prefers a foundation, then a pile to build on", async () => {
  const { game } = await sitDown();
  const taps = ["t6", "t8", "t9", "stock"].map((id) => game.tap(id, 1)?.move ?? null);
  assert.deepEqual(taps, ["t6-a1", "t8-t5", null, "deal"]);
  assert.equal(game.tap("t8", 2), null);
});

test("a tap prefers its own suit, and never goes from one cell to another", async () => {
  const { game: spider } = await sitDown({ variant: "spider", seed: "6" });
  assert.deepEqual(
    spider.choices("t5").map(({ move }) => move),
    ["t5-t10", "t5-t3"],
  );
  const { game } = await sitDown({ variant: "freecell", seed: "#1" });
  game.play(game.tap("t1"));
  assert.deepEqual([game.moves, game.tap("cell1")], [["t1-cell1"], null]);
  await game.settled();
});

test("a tap never makes a move that is warned of", async () => {
  const { game } = await sitDown({ variant: "rouge-forty-open", ...JSON.parse(process.argv[3]) });
  assert.deepEqual(
    game.warnings.map(({ move }) => move),
    ["t7-c3", "t7-c4"],
  );
  assert.match(game.tap("t7", 13).move, /^t7-t/);
  const { key, values, detail } = game.warningOf("t7-c3:13");
  assert.deepEqual([key, values, detail], ["balanced_colors", { color: "red" }, game.warnings[0].detail]);
  assert.equal(game.warningOf(game.tap("t7", 13)), null);
});

test("questions and restarts wait for the moves before them", async () => {
  const { game, history, conflicts } = await sitDown();
  game.play("t8-t5");
  assert.equal((await game.hint()).version, 1);
  game.play("deal");
  assert.equal((await game.outlook()).version, 2);
  game.undo();
  const again = await game.restart();
  assert.deepEqual(await history(), ["t8-t5", "deal", "undo", "resign"]);
  assert.deepEqual([game.status, again.status, conflicts], ["resigned", "playing", []]);
  assert.deepEqual(again.piles, Object.values((await deal("Rouge Forty", { seed: 42 })).view()));
});

test("a hint is given up when its signal aborts, with moves unsent too", async () => {
  const { game, link } = await sitDown();
  link.fault = () => "down";
  for (const moves of [[], ["deal"]]) {
    moves.forEach((move) => game.play(move));
    const asking = new AbortController();
    const hint = game.hint({ signal: asking.signal });
    asking.abort();
    await assert.rejects(hint, { name: "AbortError" });
  }
  game.close();
});

test("a restart takes the moves made while it waits, and none once it is under way", async () => {
  const { game, link, history, conflicts } = await sitDown();
  link.fault = () => "down";
  game.play("deal");
  const restarting = game.restart();
  await until(() => game.trouble);
  game.undo();
  let reason;
  link.fault = (address) => void (address.endsWith("/restart") && (reason = game.whyNot("deal")));
  await restarting;
  assert.deepEqual([await history(), conflicts, reason], [["deal", "undo", "resign"], [], "game_over"]);
});

test("a resignation is of the version on show", async () => {
  const { game, elsewhere, conflicts } = await sitDown();
  const moved = await elsewhere("deal");
  await assert.rejects(game.resign(), { code: "version_conflict" });
  assert.deepEqual([game.status, game.piles, conflicts], ["playing", moved.piles, [["resign"]]]);
});

test("an imported deck is undone past where it was opened, with no connection", async () => {
  const deck = await shuffle("42");
  const { game, link } = await sitDown({ deck, moves: ["t8-t5", "deal"] });
  link.fault = () => "down";
  game.undo();
  game.undo();
  assert.deepEqual(
    game.piles,
    Object.values((await deal("rouge-forty", { deck: deck.join(" ").toLowerCase() })).view()),
  );
  game.close();
});

test("two tabs with no connection lose no move unannounced", async () => {
  const { game, link, reopen, history, client } = await sitDown();
  const other = await reopen();
  link.fault = () => "down";
  game.play("t8-t5");
  other.play("deal");
  for (const tab of [game, other]) tab.close();
  link.fault = () => null;
  const later = await reopen();
  const conflicts = conflictsOf(later);
  await later.settled();
  assert.deepEqual([await history(), conflicts, client.unsentGames()], [["t8-t5"], [["deal"]], []]);
});

test("a creation whose reply is lost makes one game", async () => {
  const link = new Link();
  const faults = ["down", "lost", null];
  link.fault = (address) => address.endsWith("/games") && faults.pop();
  const client = new RougeForty({ url: `${url}/v1/`, fetch: link.fetch });
  const games = await Promise.all([client.newGame(), client.newGame()]);
  const { items } = await client.request("GET", "/v1/games");
  assert.deepEqual(items.map(({ id }) => id).sort(), games.map(({ id }) => id).sort());
  await assert.rejects(client.newGame({ variant: "chess" }), {
    code: "invalid_request",
    field: "variant",
  });
  await assert.rejects(client.openGame("nothing"), { code: "not_found" });
  assert.throws(() => new RougeForty({ url: "localhost:8000" }), /http:/);
});

test("a variant with no rules here plays a move at a time", async () => {
  const link = new Link();
  const renaming = async (...call) => {
    const response = await link.fetch(...call);
    const text = (await response.text()).replaceAll('"rouge-forty"', '"new"');
    return new Response(text.replaceAll(/"format":\d+/g, '"format":0'), response);
  };
  const game = await new RougeForty({ url, fetch: renaming }).newGame({ seed: "42" });
  assert.throws(() => game.play("t9-t5"), IllegalMove);
  const changes = changesOf(game);
  for (const move of ["t8-t5:1", "deal", "undo"]) game.play(move);
  await game.settled();
  assert.deepEqual(
    changes.map(({ move, transfers }) => `${move} ${transfers.length}`),
    ["t8-t5 1", "deal 10", "undo 10"],
  );
  assert.deepEqual(link.batches, [["t8-t5"], ["deal"], ["undo"]]);
  assert.deepEqual([game.shown.variant, game.redoMove], ["new", "deal"]);
});

test("with no Web Crypto, a known deal is played as a secret one", async (t) => {
  t.mock.getter(Object.getPrototypeOf(crypto), "subtle", () => undefined);
  const { game, history } = await sitDown();
  game.play("t8-t5");
  assert.deepEqual(game.turning, { t8: 1 });
  game.undo();
  game.redo();
  await game.settled();
  assert.deepEqual([pile(game, "t8").cards, await history()], [["QH"], ["t8-t5", "undo", "t8-t5"]]);
});

test("a position is immutable and prints no hidden card", async () => {
  const position = await deal("klondike", { seed: "42" });
  const before = structuredClone(position.view());
  position.play("deal");
  position.view().t1.cards.pop();
  assert.throws(() => (position.score = 1));
  assert.deepEqual(
    [position.view(), JSON.stringify(position)],
    [before, '{"score":0,"isWon":false}'],
  );
  for (const call of [
    ["chess", { seed: 1 }],
    ["klondike", {}],
    ["klondike", { deck: ["AC"] }],
  ])
    await assert.rejects(deal(...call), MalformedInput);
});
