// A program of the package's users, which must pass strict tsc against what `npm pack` makes.
import { deal, IllegalMove, RougeForty, type LegalMove, type Pile } from "rouge-forty";
import type { Challenge, ChallengeBoard, Entry, GameReply, Place, Variant } from "rouge-forty";
import type { RougeFortyTable } from "rouge-forty";

const client = new RougeForty({ url: "http://127.0.0.1:8000", storage: localStorage, fetch });
const game = await client.newGame({ seed: "42" });
const piles: Pile[] = game.piles;
const tapped: LegalMove | null = game.tap(piles[0].id, 1);
game.addEventListener("conflict", (event) => event.detail.dropped.join(" "));
try {
  game.play(tapped ?? "deal");
} catch (error) {
  if (error instanceof IllegalMove) error.reason.toUpperCase();
}
const { moves } = await (await game.restart()).hint();
const score: number = (await deal("klondike", { seed: 42 })).play(moves[0]).score;

const onChange = (event: CustomEvent<{ move: string | null }>) => event.detail.move;
game.addEventListener("change", onChange);
game.removeEventListener("change", onChange);
game.addEventListener("change", ({ detail }): Entry["transfers"] => detail.transfers);
const target: EventTarget = game;
await game.hint({ signal: AbortSignal.timeout(1000) });

const variants: Variant[] = await client.variants();
const places: Place[] = variants[0].piles;
const daily = await client.request<Challenge>("GET", "/v1/daily");
const board = await client.request<ChallengeBoard>("GET", `/v1/leaderboards/challenges/${daily.id}`);
const table: RougeFortyTable = document.createElement("rouge-forty-table");
table.challengeId = daily.id;
table.addEventListener("rouge-forty-end", ({ detail }): GameReply => detail);

// @ts-expect-error The reply has the type that was asked for.
board.seed;
// @ts-expect-error A move is text or a legal move.
game.play(score);
// @ts-expect-error There is no such mode.
await client.newGame({ mode: "relaxed" });
// @ts-expect-error A status is one of four.
game.status === "lost";
