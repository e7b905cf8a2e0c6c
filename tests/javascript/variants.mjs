/** Plays the variants that follow the service's address in the arguments, openly and in secret. */

import assert from "node:assert/strict";
import { test } from "node:test";
import { chanceFrom, changesOf, sitDown } from "./support.mjs";

const cardsIn = (text) => new Set(text.match(/(?<=[" ])[A2-9TJQK][CDHS](?=[" ])/g));

for (const variant of process.argv.slice(3))
  for (const mode of ["casual", "ranked"])
    test(`what shows at once is what the service then says: ${variant}, ${mode}`, async () => {
      const { game, link, storage, conflicts, reopen, read } = await sitDown({
        variant,
        mode,
        seed: mode === "casual" ? "7" : null,
      });
      const [chance, changes] = [chanceFrom(1), changesOf(game)];
      for (let turn = 0; turn < 30 && game.legalMoves.length; turn++) {
        const moves = [
          chance.pick(game.legalMoves),
          ...game.legalMoves.slice(-1),
          game.canUndo && "undo",
          game.redoMove,
        ];
        game.play(chance.pick(moves.filter(Boolean)));
        const [foreseen, waited] = [game.shown, Object.keys(game.turning).length];
        await game.settled();
        if (!waited) assert.deepEqual(foreseen, game.confirmed);
        if (mode === "casual") assert.equal(waited, 0);
      }
      assert.deepEqual(conflicts, []);
      const entries = (await read("/history?limit=500")).items;
      if (mode === "casual")
        assert.deepEqual(
          changes,
          entries.map(({ move, turned_down, transfers, turned_up }) => ({
            ...{ move, turned_down, transfers, turned_up },
          })),
        );
      else {
        const shown = cardsIn(link.carried.map(({ reply }) => reply).join());
        const held = cardsIn([...storage.items.values()].join());
        assert.ok(held.size > 7 && [...held].every((card) => shown.has(card)));
      }
      storage.items.delete([...storage.items.keys()].find((key) => key.endsWith(game.id)));
      const again = await reopen();
      for (const each of [game, again])
        each.play(each.canUndo ? "undo" : (each.legalMoves.at(-1) ?? "resign"));
      assert.deepEqual(again.shown, game.shown);
      await Promise.all([game.settled(), again.settled()]);
    });
