/** A site's colors and font, with the rest of the palette in `base.css` derived to stay readable. */

/** @typedef {number[]} Color Red, green and blue, from 0 to 255. */
/** @typedef {Partial<Record<"felt" | "accent" | "text" | "cardBack" | "font", unknown>>} Theme */

const [BLACK, WHITE] = [0, 255].map((level) => [level, level, level]);
// As in base.css.
const [FELT, GOLD, ROUGE, PAPER] = [
  [23, 98, 74],
  [233, 200, 119],
  [176, 28, 51],
  [250, 246, 236],
];
// WCAG's least contrasts.
const [FOR_TEXT, FOR_SHAPES] = [4.5, 3];

/**
 * Reduces a CSS color to numbers, so that nothing else of it reaches a style. Gives nothing for a
 * transparent one, or for what is no color.
 * @param {unknown} text
 * @returns {Color | undefined}
 */
function parseColor(text) {
  const canvas = /** @type {CanvasRenderingContext2D} */ (
    document.createElement("canvas").getContext("2d")
  );
  // Mixing has every notation come back as `color(srgb r g b / alpha)`.
  canvas.fillStyle = `color-mix(in srgb, ${text}, ${text})`;
  const [, numbers] = canvas.fillStyle.match(/^color\(srgb (.*)\)$/) ?? [];
  const [red, green, blue, alpha] = numbers?.split(/[ /]+/).map(Number) ?? [0, 0, 0, 0];
  if (alpha === 0) return undefined;
  return [red, green, blue].map((level) => 255 * Math.min(1, Math.max(0, level || 0)));
}

/** @type {(from: Color, to: Color, share: number) => Color} */
const mix = (from, to, share) => from.map((level, n) => level + share * (to[n] - level));

/** @param {Color} color */
function luminance(color) {
  const [red, green, blue] = color.map((level) =>
    level <= 10 ? level / 3294.6 : ((level / 255 + 0.055) / 1.055) ** 2.4,
  );
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

/** @type {(a: Color, b: Color) => number} */
function contrast(a, b) {
  const ratio = (luminance(a) + 0.05) / (luminance(b) + 0.05);
  return Math.max(ratio, 1 / ratio);
}

/** @param {Color} ground */
const inkFor = (ground) => (contrast(WHITE, ground) >= contrast(BLACK, ground) ? WHITE : BLACK);

/**
 * Lightens or darkens a color as little as it takes to stand out from its ground.
 * @type {(color: Color, ground: Color, least?: number) => Color}
 */
function legible(color, ground, least = FOR_TEXT) {
  const tints = Array.from({ length: 10 }, (_, n) => mix(color, inkFor(ground), n / 10));
  return tints.find((tint) => contrast(tint.map(Math.round), ground) >= least) ?? inkFor(ground);
}

/**
 * Derives the bar, the dialogs and their text from the felt.
 * @type {(felt: Color, text?: Color) => Record<string, Color>}
 */
function surfaces(felt, text = legible(mix(inkFor(felt), felt, 0.1), felt)) {
  const isLight = luminance(felt) > luminance(text);
  // Further from the text than the felt is, so that whatever can be read there can be read here.
  const panel = (isLight ? mix(felt, WHITE, 0.65) : mix(felt, BLACK, 0.4)).map(Math.round);
  const faint = legible(mix(text, panel, 0.3), panel);
  return {
    felt,
    "felt-dark": felt,
    night: panel,
    paper: panel,
    chalk: text,
    ink: text,
    "faint-chalk": faint,
    "faint-ink": faint,
    ivory: mix(panel, text, 0.05),
    field: mix(panel, text, 0.05),
    rule: mix(panel, text, 0.18),
    edge: mix(panel, text, 0.4),
    focus: text,
    "panel-focus": text,
    "pile-focus": text,
  };
}

/** @type {(theme: Theme) => Record<string, Color | undefined>} */
function palette(theme) {
  const [felt, text, chosen, back] = [theme.felt, theme.text, theme.accent, theme.cardBack].map(
    parseColor,
  );
  if (!felt && !text && !chosen) return { "card-back": back };
  const grounds = felt || text ? surfaces(felt ?? FELT, text) : {};
  const { night = mix(FELT, BLACK, 0.6), paper = PAPER } = grounds;
  const accent = chosen ?? (inkFor(night) === WHITE ? GOLD : ROUGE);
  return {
    ...grounds,
    "card-back": back,
    gold: accent,
    "on-gold": inkFor(accent),
    "gold-ink": legible(accent, night),
    rouge: accent,
    "on-rouge": inkFor(accent),
    "rouge-ink": legible(accent, paper),
    halo: legible(accent, felt ?? FELT, FOR_SHAPES),
  };
}

/**
 * Shows a theme in place of the last. Whatever is missing or is no such value counts as unset.
 * @param {Theme} theme
 */
export function setTheme(theme) {
  const { style } = document.documentElement;
  style.cssText = "";
  const colors = palette(theme);
  for (const [name, color] of Object.entries(colors))
    if (color) style.setProperty(`--${name}`, `rgb(${color.map(Math.round).join(" ")})`);
  if (colors.paper && inkFor(colors.paper) === WHITE) style.setProperty("--scheme", "dark");
  // A list of families has no function in it, and so no `url()` or `var()`.
  const font = `${theme.font || ""}, system-ui, sans-serif`;
  if (font.includes("(") || !CSS.supports("font-family", font)) return;
  for (const name of ["--sans", "--serif"]) style.setProperty(name, font);
}
