/** Follows the walks on standard input, and says for each whether it agrees with Python's account. */

import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { createInterface } from "node:readline";
import { deal, shuffle } from "../../clients/javascript/index.js";
import { VARIANTS } from "../../clients/javascript/src/rules/position.js";

const pileTexts = (position) =>
  Object.values(position.view()).map(({ id, face_down, cards }) => `${id}:${face_down}:${cards}`);

function account(position, verdicts) {
  const piles = pileTexts(position);
  return [
    position.score,
    Number(position.isWon),
    ...piles,
    ...position
      .legalMoves()
      .flatMap((legal) => [
        ...[legal.move, legal.source, legal.target, legal.count, Number(legal.reveals)],
        ...pileTexts(position.play(legal)).filter((text, index) => text !== piles[index]),
      ]),
    ...position.safeMoves(),
    ...position.warnings().map(({ move, detail }) => `${move}:${detail}`),
    ...verdicts,
  ].join(" ");
}

async function follow({ variant, cards, moves, steps }) {
  const rules = VARIANTS.get(variant);
  let position = await deal(variant, cards);
  // Millions of exceptions would take minutes, so the judge is asked directly, and `play` by turns.
  let piles = rules.layOut(cards.deck ?? (await shuffle(cards.seed, rules.decks)));
  const play = (move) => ([position, piles] = [position.play(move), rules.play(piles, move)]);
  moves.forEach(play);
  const ids = Object.keys(piles);
  for (const [agreed, [digest, move]] of steps.entries()) {
    const verdicts = [];
    for (const source of Object.values(piles))
      for (const target of Object.values(piles)) {
        const verdict = rules.judge(piles, source, target);
        verdicts.push(typeof verdict === "number" ? "ok" : verdict);
      }
    const ours = account(position, verdicts);
    if (createHash("sha1").update(ours).digest("hex") !== digest)
      return { agreed, cards, differs: ours };
    const tried = parseInt(digest.slice(0, 6), 16) % verdicts.length;
    const text = `${ids[Math.floor(tried / ids.length)]}-${ids[tried % ids.length]}`;
    if (verdicts[tried] !== "ok")
      assert.throws(() => position.play(text), { reason: verdicts[tried] });
    if (!move) assert.throws(() => position.play("deal"), { reason: "stock_empty" });
    else play(move);
  }
  return { agreed: steps.length };
}

for await (const line of createInterface(process.stdin))
  console.log(JSON.stringify(await follow(JSON.parse(line))));
