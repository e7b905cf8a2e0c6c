/** The moves that are left of games which are not on the table. The client sends them. */

import { holdToast, toast } from "../ui/notices.js";
import { say } from "../words/say.js";
import { client } from "./client.js";
import { recall, remember } from "./memory.js";

/**
 * What release 1.1.0 kept of a game's unsent moves.
 * @typedef {object} Unsent
 * @property {{version: number, moves: string[]}} [submission]
 * @property {boolean} [resignation] It waits behind the submission.
 */

/** @type {Map<string, Promise<void>>} */
const takingUp = new Map();

/** @param {Pick<import("../client/index.js").Conflict, "dropped" | "problem">} conflict */
function tellOfLoss({ dropped, problem }) {
  if (!dropped.length) return;
  toast(say(problem?.code === "not_found" ? "conflict.earlierGone" : "conflict.earlierGame"));
  holdToast();
}

/** @type {(id: string, unsent: Unsent) => Promise<void>} */
async function handToClient(id, { submission, resignation }) {
  const game = await client.openGame(id);
  const { version = game.shown.version, moves = [] } = submission ?? {};
  const dropped = game.merge({ version, moves: resignation ? [...moves, "resign"] : moves });
  game.close();
  remember("unsent", { ...recall("unsent"), [id]: undefined });
  tellOfLoss({ dropped, problem: null });
}

/**
 * Gives the client the moves of a game that release 1.1.0 could not send, if there are any.
 * @param {string} id
 */
export function takeUpOldMoves(id) {
  const unsent = recall("unsent")?.[id];
  // What cannot be read now stays stored for the next visit.
  if (unsent && !takingUp.has(id))
    takingUp.set(
      id,
      handToClient(id, unsent).catch(() => {}),
    );
  return takingUp.get(id);
}

client.addEventListener("conflict", ({ detail }) => tellOfLoss(detail));

export function sendUnsentMoves() {
  Object.keys(recall("unsent") ?? {}).forEach(takeUpOldMoves);
  client.keepSending();
}
