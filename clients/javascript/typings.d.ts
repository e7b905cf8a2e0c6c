// The package's types: the client's, every schema of the API's, and the embedded element's.
import type { Game as GameReply } from "./types/src/api.js";

export * from "./types/index.js";
export * from "./types/src/api.js";
// The API has schemas of these names too.
export { Game, Problem } from "./types/index.js";
export type { Game as GameReply, Problem as ProblemReply } from "./types/src/api.js";

/** `<rouge-forty-table>`, which a service's `/embed.js` defines. Each attribute is a property. */
export interface RougeFortyTable extends HTMLElement {
  variant: string | null;
  seed: string | null;
  difficulty: string | null;
  mode: string | null;
  /** `true` for today's deal, or a date such as `2027-01-31`. */
  daily: string | boolean | null;
  gameId: string | null;
  challengeId: string | null;
  tournamentId: string | null;
  seriesId: string | null;
  signedIn: boolean;
  /** The token of a user of your app. */
  token: string | null;
  /** The token of the guest at this table, to send as `guest_token` when they sign in. */
  readonly guestToken: string | null;
  /** Phrases in place of the table's own, by key. */
  words: { [key: string]: string | { [pluralForm: string]: string } } | null;
}

declare global {
  // So that a project without the DOM's types still compiles.
  interface HTMLElement {}

  interface HTMLElementTagNameMap {
    "rouge-forty-table": RougeFortyTable;
  }

  interface GlobalEventHandlersEventMap {
    "rouge-forty-change": CustomEvent<GameReply>;
    "rouge-forty-end": CustomEvent<GameReply>;
    "rouge-forty-unauthenticated": CustomEvent<null>;
  }
}
