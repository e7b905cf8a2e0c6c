/** The reader's place on a screen, kept with the browser's history for Back and for a reload. */

/**
 * @typedef {object} ReadingPlace
 * @property {number} scrollTop
 * @property {{size: number, nearMe: boolean}} standings
 */

/** @type {() => Partial<ReadingPlace>} */
export const recallPlace = () => history.state ?? {};

/** @param {Partial<ReadingPlace>} change */
export const rememberPlace = (change) => history.replaceState({ ...history.state, ...change }, "");
