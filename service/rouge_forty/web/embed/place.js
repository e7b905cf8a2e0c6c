/** Whether the table is on another site, where it has no other screens to lead to. */

export const isEmbedded = document.documentElement.classList.contains("embedded");

/**
 * Whether the host has chosen the game, so that the table offers no other in its place.
 * @param {{commitment: string | null}} game
 */
export const isConfined = ({ commitment }) => isEmbedded && commitment !== null;
