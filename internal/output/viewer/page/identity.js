// An index is used again after a death, so an entity's identity is its index and its generation, in one number.

/** @import { Handle } from "./data.js" */

/** @typedef {number} Identity */

const INDICES = 65536;

/** @param {Handle} handle @returns {Identity} */
export function identityOf([index, generation]) {
  return generation * INDICES + index;
}

/** Unpacks the id by which commands and tables name an entity. @param {number} id */
export function identityOfPacked(id) {
  return identityOf([id & 1023, id >>> 10]);
}

/** @param {Identity} identity */
export function indexOf(identity) {
  return identity % INDICES;
}

/** @param {Identity} identity */
export function generationOf(identity) {
  return Math.floor(identity / INDICES);
}

/** Gives "#17", or "#17.2" if the index was used before. @param {Identity} identity */
export function shortName(identity) {
  return `#${indexOf(identity)}` + (generationOf(identity) > 1 ? `.${generationOf(identity)}` : "");
}
