/** A variant's rules, and how to work the table. */

import { automaticPiles } from "../table/description.js";
import { variantName, variantRules } from "../table/words.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { say } from "../words/say.js";

/** @import { Variant } from "../api/types.js" */

/** @param {Variant} variant */
export function openRules(variant) {
  const hasStock = variant.piles.some(({ kind }) => kind === "stock");
  const keys = [
    [say("key.arrows"), say("keys.walk")],
    [say("key.enter"), say("keys.choose")],
    [say("key.enterTwice"), say("keys.likeliest")],
    [say("key.escape"), say("keys.release")],
    ...(hasStock ? [["D", say("keys.deal")]] : []),
    ["U, R", say("keys.undo")],
    ["H", say("tool.hint")],
    ["F", say("keys.finish")],
    ["N", say("newGame.title")],
    ["J K L", say("keys.replay")],
  ].flatMap(([key, effect]) => [h("dt", {}, h("kbd", {}, key)), h("dd", {}, effect)]);
  const moving = [
    say("rules.pointer"),
    hasStock && say("rules.stock"),
    automaticPiles(variant).length && say("rules.automatic"),
  ];
  const dialog = openDialog(
    say("rules.title", { game: variantName(variant) }),
    ...variantRules(variant).map((paragraph) => h("p", {}, paragraph)),
    h("h3", {}, say("rules.moving")),
    h("p", {}, moving.filter(Boolean).join(" ")),
    h("dl", { class: "keys" }, ...keys),
  );
  dialog.classList.add("wide");
}
