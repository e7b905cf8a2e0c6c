// Compiles only while the JavaScript client's copies of the API's shapes are the spec's.
import type { components } from "rouge-forty-spec";
import type * as ours from "../../../clients/javascript/src/api.js";

type Spec = components["schemas"];
type Both<A, B> = [A, B] extends [B, A] ? true : false;
type Same<A, B> = Both<Required<A>, Required<B>> & Both<A, B>;

export const game: Same<ours.Game, Spec["Game"]> = true;
export const playedGame: Same<ours.PlayedGame, Spec["PlayedGame"]> = true;
export const newGame: Same<ours.NewGame, Spec["NewGame"]> = true;
export const hint: Same<ours.Hint, Spec["Hint"]> = true;
export const outlook: Same<ours.Outlook, Spec["Outlook"]> = true;
