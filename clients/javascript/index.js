export { RougeForty } from "./src/client.js";
export { Game } from "./src/game.js";
export { newKey, persist, Problem, Setback } from "./src/http.js";
export { isRed, rankOf, RANKS } from "./src/rules/cards.js";
export { IllegalMove, MalformedInput } from "./src/rules/errors.js";
export { splitMove } from "./src/rules/moves.js";
export { scoreOf } from "./src/rules/piles.js";
export { deal, deckOf, Position, positionOf } from "./src/rules/position.js";
export { dealNumberOf, shuffle } from "./src/rules/seeds.js";
export { Store } from "./src/store.js";
export { controllerUnder, pause, unlessAborted } from "./src/waiting.js";

/** @typedef {import("./src/effects.js").Change} Change */
/** @typedef {import("./src/game.js").Conflict} Conflict */
/** @typedef {import("./src/identity.js").SignedInPlayer} SignedInPlayer */
/** @typedef {import("./src/store.js").StorageLike} StorageLike */
