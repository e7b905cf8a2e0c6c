export class TwoDecks extends Variant {
    /** @param {Variant["opening"]} opening */
    constructor(opening: Variant["opening"]);
}
export const VARIANTS: {
    "rouge-forty": TwoDecks;
    "rouge-forty-open": TwoDecks;
    "rouge-et-noir": TwoDecks;
};
import { Variant } from "./variant.js";
