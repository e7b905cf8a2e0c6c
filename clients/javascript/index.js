export { RougeForty } from "./src/client.js";
export { Game } from "./src/game.js";
export { newKey, persist, Problem, Setback } from "./src/http.js";
export { shuffle } from "./src/rules/cards.js";
export { IllegalMove, MalformedInput } from "./src/rules/errors.js";
export { deal, Position } from "./src/rules/position.js";

/** @typedef {import("./src/api.js").Game} GameReply */
/** @typedef {import("./src/api.js").Hint} Hint */
/** @typedef {import("./src/api.js").LegalMove} LegalMove */
/** @typedef {import("./src/api.js").NewGame} NewGame */
/** @typedef {import("./src/api.js").Outlook} Outlook */
/** @typedef {import("./src/api.js").Pile} Pile */
/** @typedef {import("./src/game.js").Conflict} Conflict */
/** @typedef {import("./src/shelf.js").StorageLike} StorageLike */
