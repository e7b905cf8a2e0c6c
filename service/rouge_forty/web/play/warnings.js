/** Asking before a move that the service says will lose the game. */

import { inPlainWords } from "../table/words.js";
import { confirmFirst } from "../ui/dialog.js";

/** @import { Game, LegalMove } from "../api/types.js" */
/** @import { Session } from "./session.js" */

/** @type {(game: Game, legal: LegalMove) => string | undefined} */
export const warningFor = (game, { move }) =>
  game.warnings.find((warning) => warning.move === move)?.detail;

/** @type {(session: Session, legal: LegalMove) => unknown} */
export function playOrWarn(session, legal) {
  const { game, board } = session;
  const warning = warningFor(game, legal);
  if (!warning) return session.play(legal);
  return confirmFirst({
    question: "This move loses the game",
    consequence: inPlainWords(board.variant, warning),
    verb: "Play it anyway",
    refusal: "Leave it",
    proceed: () => session.act(() => session.game === game && session.play(legal)),
  });
}
