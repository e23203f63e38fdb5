// What every canvas needs: the page's colours, a pen, and a few shapes.

import { element } from "./dom.js";

/** @typedef {CanvasRenderingContext2D} Pen */
/** @typedef {typeof COLOUR_NAMES[number]} ColourName */
/** @typedef {Record<ColourName, string> & {slot: (slot?: number) => string}} Colours */

const COLOUR_NAMES = /** @type {const} */ ([
  "surface", "raised", "border", "text", "muted", "outside", "ground", "fog", "aetherium", "healthy", "hurt", "trouble",
]);

/** Resolves the colours of page.css, which a canvas cannot do for itself. */
export function readColours() {
  const probe = document.body.appendChild(element("i"));
  const read = (/** @type {string} */ name) => {
    probe.style.color = `var(--${name})`;
    return getComputedStyle(probe).color;
  };
  const named = Object.fromEntries(COLOUR_NAMES.map(name => [name, read(name)]));
  const slots = Array.from({ length: 8 }, (_, slot) => read("slot" + slot));
  probe.remove();
  return /** @type {Colours} */ ({ ...named, slot: (slot = -1) => slots[slot] ?? named.muted });
}

/** @param {number} share @returns {ColourName} */
export function healthColour(share) {
  if (share > 0.6) return "healthy";
  return share > 0.3 ? "hurt" : "trouble";
}

/** @param {HTMLCanvasElement} canvas */
export function penOf(canvas) {
  return /** @type {Pen} */ (canvas.getContext("2d"));
}

/**
 * Sizes a canvas for the screen, and returns a cleared pen that draws in CSS pixels.
 * @param {HTMLCanvasElement} canvas
 */
export function freshPen(canvas, width = canvas.clientWidth, height = canvas.clientHeight) {
  canvas.width = Math.round(width * devicePixelRatio);
  canvas.height = Math.round(height * devicePixelRatio);
  const pen = penOf(canvas);
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.lineCap = pen.lineJoin = "round";
  pen.font = "11px system-ui, sans-serif";
  return pen;
}

/** @param {Pen} pen @param {number} x1 @param {number} y1 @param {number} x2 @param {number} y2 */
export function strokeLine(pen, x1, y1, x2, y2) {
  pen.beginPath();
  pen.moveTo(x1, y1);
  pen.lineTo(x2, y2);
  pen.stroke();
}

/** @param {Pen} pen @param {number} x @param {number} y @param {number} radius */
export function strokeCircle(pen, x, y, radius) {
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.stroke();
}

/** @param {Pen} pen @param {number} x @param {number} y @param {number} radius */
export function strokeCross(pen, x, y, radius) {
  strokeLine(pen, x - radius, y - radius, x + radius, y + radius);
  strokeLine(pen, x - radius, y + radius, x + radius, y - radius);
}

/**
 * Writes text on a halo of the stroke's colour.
 * @param {Pen} pen @param {string} text @param {number} x @param {number} y
 */
export function haloText(pen, text, x, y) {
  pen.lineWidth = 4;
  pen.strokeText(text, x, y);
  pen.fillText(text, x, y);
}
