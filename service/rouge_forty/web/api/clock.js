/** The service's time, which a device's clock may be far from. */

// The Date header has whole seconds and is late by the trip, so a small difference is only noise.
const NOISE_MS = 3000;

let skew = 0;

/** @param {Response} response */
export function setClockBy(response) {
  const difference = Date.parse(response.headers.get("Date") ?? "") - Date.now();
  if (Math.abs(difference - skew) > NOISE_MS) skew = difference;
}

export const now = () => Date.now() + skew;

/**
 * The UTC date of a time, as `2031-05-17`. Daily deals go by it.
 * @param {number} time
 */
export const dateOf = (time) => new Date(time).toISOString().slice(0, "2031-05-17".length);
