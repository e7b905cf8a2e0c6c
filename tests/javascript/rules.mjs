/** Does the task that the argument names for each case on standard input, and prints the outcome. */

import { createHash } from "node:crypto";
import { createInterface } from "node:readline";
import { deal, IllegalMove } from "../../clients/javascript/index.js";

// Tracing the many refusals would take most of the time.
Error.stackTraceLimit = 0;

const after = (start, moves) => moves.reduce((position, move) => position.play(move), start);
const pilesOf = (position) => Object.values(position.view());

function verdict(position, move) {
  try {
    return position.play(move).score;
  } catch (error) {
    if (/undefined/.test(error.message)) throw error;
    return error instanceof IllegalMove ? error.reason : "malformed";
  }
}

const account = (position, tried) =>
  [
    position.score,
    Number(position.isWon),
    ...pilesOf(position).map(({ id, face_down, cards }) => `${id}:${face_down}:${cards}`),
    ...position
      .legalMoves()
      .flatMap(({ move, source, target, count, reveals }) => [move, source, target, count, +reveals]),
    ...position.safeMoves(),
    ...position.warnings().map(({ move, detail }) => `${move}:${detail}`),
    ...tried.map((move) => verdict(position, move)),
  ].join(" ");

const TASKS = {
  async walk({ variant, cards, moves, steps }) {
    let position = after(await deal(variant, cards), moves);
    for (const [agreed, [digest, tried, move]] of steps.entries()) {
      const ours = account(position, tried);
      if (createHash("sha1").update(ours).digest("hex") !== digest)
        return { agreed, variant: variant.id, cards, tried, differs: ours };
      if (move) position = position.play(move);
    }
    return { agreed: steps.length };
  },

  async vector({ variant, seed, after: moves, perft }) {
    const position = after(await deal(variant, { seed }), moves.split(" ").filter(Boolean));
    const sequences = (from, length) =>
      from
        .legalMoves()
        .reduce((sum, move) => sum + (length > 1 ? sequences(from.play(move), length - 1) : 1), 0);
    return {
      piles: Object.fromEntries(
        pilesOf(position).map(({ id, face_down, cards }) => [id, [face_down, cards.join(" ")]]),
      ),
      legal: Object.fromEntries(position.legalMoves().map(({ move, count }) => [move, count])),
      perft: perft.map((_, n) => sequences(position, n + 1)),
    };
  },

  deal: (call) =>
    deal(...call).then(
      (position) => pilesOf(position).map(({ cards }) => cards),
      (error) => error.name,
    ),
};

for await (const line of createInterface(process.stdin))
  console.log(JSON.stringify(await TASKS[process.argv[2]](JSON.parse(line))));
