export class Klondike extends Variant {
    /** @param {number} draw */
    constructor(draw: number);
    draw: number;
}
export const VARIANTS: {
    klondike: Klondike;
    "klondike-draw-3": Klondike;
};
import { Variant } from "./variant.js";
