// Play a game through openapi-fetch, typed by openapi-typescript. See README.md.

import createClient from "openapi-fetch";
import type { components, paths } from "./schema.js";

type Game = components["schemas"]["Game"];
type Problem = components["schemas"]["Problem"];

function accepted<Reply>({ data, error }: { data?: Reply; error?: Problem }): Reply {
  if (data === undefined) throw new Error(error?.detail ?? "the reply is empty");
  return data;
}

const baseUrl = process.argv[2] ?? "http://127.0.0.1:8000";

const guest = createClient<paths>({ baseUrl });
const { token } = accepted(
  await guest.POST("/v1/players", { body: { name: "TypeScript example", bot: true } }),
);
const client = createClient<paths>({ baseUrl, headers: { Authorization: `Bearer ${token}` } });

function submit({ id, version }: Game, move: string) {
  return client.POST("/v1/games/{id}/moves", {
    params: { path: { id } },
    body: { moves: [move], version },
  });
}

let game: Game = accepted(await client.POST("/v1/games", { body: { seed: "42" } }));
console.log(`game ${game.id}`);

// A refusal is a typed value like any other reply.
const { error } = await submit(game, "t9-t5");
if (error) console.log(`${error.code} (${error.reason}): ${error.detail}`);

// Turn up every card that one move can reach, then give up.
while (game.status === "playing") {
  const move = game.legal_moves.find((legal) => legal.reveals)?.move ?? "resign";
  game = accepted(await submit(game, move));
}
console.log(`${game.status}: score ${game.score} in ${game.move_count} moves`);
