/** Wins a game with no connection, timing each `play` with its storage and a listener that reads. */

import { RougeForty } from "../clients/javascript/index.js";
import { Link, newStorage, url } from "../tests/javascript/support.mjs";

const { variant, seed, moves } = JSON.parse(process.argv[3]);
const times = [];
let requests = 0;
for (let round = 0; round < Number(process.argv[4]); round++) {
  const link = new Link();
  const client = new RougeForty({ url, storage: newStorage(), fetch: link.fetch });
  const game = await client.newGame({ variant, seed });
  game.addEventListener("change", () => game.legalMoves);
  link.fault = () => "down";
  for (const move of moves.split(" ")) {
    const began = performance.now();
    game.play(move);
    times.push(performance.now() - began);
    await new Promise(setImmediate);
  }
  link.fault = () => null;
  await game.settled();
  requests = Math.max(requests, link.batches.length);
}
times.sort((a, b) => a - b);
const at = (share) => times[Math.floor(share * times.length)];
console.log(JSON.stringify({ median: at(0.5), p99: at(0.99), requests }));
