// Numbers, and numbers as text.

/** The raw value of one cell in a fixed-point number. */
export const CELL = 65536;
export const TICKS_PER_SECOND = 10;

/** @param {number} value @param {number} low @param {number} high */
export function clamp(value, low, high) {
  return Math.min(Math.max(value, low), high);
}

/**
 * Returns how many items at the start of a list pass a test that the rest all fail.
 * @template T
 * @param {T[]} list @param {(item: T) => boolean} test
 */
export function countWhile(list, test) {
  let low = 0, high = list.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (test(list[middle])) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Gives "2:05.0". @param {number} tick */
export function matchTime(tick) {
  const seconds = Math.floor(tick / TICKS_PER_SECOND);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}.${tick % TICKS_PER_SECOND}`;
}

/** Reads "1250", "2:05", "2:05.3" or "1:02:05", and gives null for anything else. @param {string} text */
export function parseTick(text) {
  if (/^\d+$/.test(text)) return Number(text);
  const time = /^(\d+(?::[0-5]\d){1,2})(?:\.(\d))?$/.exec(text);
  if (!time) return null;
  const seconds = time[1].split(":").reduce((sum, part) => sum * 60 + Number(part), 0);
  return seconds * TICKS_PER_SECOND + Number(time[2] ?? 0);
}

/** Gives "12,000". @param {number | bigint} number */
export function grouped(number) {
  return number.toLocaleString("en-US");
}

/** @param {number} share */
export function percent(share) {
  return Math.floor(share * 100) + "%";
}

/**
 * Returns a test for texts that contain a phrase, in any case. A number at either end of the phrase must be whole,
 * so "#2" finds neither "#20" nor "#2.3".
 * @param {string} phrase
 */
export function containing(phrase) {
  const literal = phrase.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  const before = /^\d/.test(phrase) ? "(?<!\\d)" : "";
  const after = /#\d+$/.test(phrase) ? "(?!\\.?\\d)" : /\d$/.test(phrase) ? "(?!\\d)" : "";
  const pattern = new RegExp(before + literal + after, "i");
  return (/** @type {string} */ text) => pattern.test(text);
}
