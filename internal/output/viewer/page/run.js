// Decodes a series of states. run.go describes the format.

/** @import { Column, RunData, Table } from "./data.js" */
import { countWhile } from "./format.js";

/** A row of a table, by the names of its columns. @typedef {Record<string, number>} Row */

/** @param {string} base64 */
export async function gunzip(base64) {
  const text = atob(base64), bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/** @param {string} base64 */
export async function gunzipLines(base64) {
  return new TextDecoder().decode(await gunzip(base64)).split("\n").slice(0, -1);
}

/** A Run is at one of its frames, and reads the tables there. */
export class Run {
  /** The tick of each frame. @type {number[]} */
  ticks = [];
  frame = -1;
  /** Where each frame starts in the bytes. @type {number[]} */
  #starts = [];
  #at = 0;
  #data;
  #bytes;

  /** @param {RunData} data */
  static async load(data) {
    return new Run(data, await gunzip(data.frames));
  }

  /** @param {RunData} data @param {Uint8Array} bytes */
  constructor(data, bytes) {
    this.#data = data;
    this.#bytes = bytes;
    this.tables = Object.fromEntries(data.tables.map(table => [table.name, table]));
    this.vector = new Int32Array(data.tables.reduce((size, table) => size + table.rows * table.row_size, 0));
    for (let tick = data.first_tick; this.#at < bytes.length;) {
      tick += this.#varint();
      this.ticks.push(tick);
      this.#starts.push(this.#at);
      const size = this.#varint();
      this.#at += size;
    }
    this.seekFrame(0);
  }

  get tick() {
    return this.ticks[this.frame];
  }

  /** Yields a copy of the run at each frame before a tick. The run itself stays where it is. */
  *framesBefore(end = Infinity) {
    const copy = new Run(this.#data, this.#bytes);
    for (let frame = 0; this.ticks[frame] < end; frame++) {
      copy.seekFrame(frame);
      yield copy;
    }
  }

  #varint() {
    let value = 0;
    for (let shift = 0; ; shift += 7) {
      const byte = this.#bytes[this.#at++];
      value |= (byte & 127) << shift;
      if (byte < 128) return value >>> 0;
    }
  }

  /** Adds a frame's changes, or takes them back. @param {number} frame @param {1 | -1} sign */
  #apply(frame, sign) {
    this.#at = this.#starts[frame];
    const size = this.#varint(), end = this.#at + size;
    for (let index = 0; this.#at < end;) {
      index += this.#varint();
      const zigzag = this.#varint(); // the lowest bit is the sign
      this.vector[index] += sign * (zigzag >>> 1 ^ -(zigzag & 1));
    }
  }

  /** @param {number} frame */
  seekFrame(frame) {
    while (this.frame < frame) this.#apply(++this.frame, 1);
    while (this.frame > frame) this.#apply(this.frame--, -1);
  }

  /** Returns the last frame that is not after the tick, or else the first. @param {number} tick */
  frameOf(tick) {
    return Math.max(countWhile(this.ticks, each => each <= tick) - 1, 0);
  }

  /** Goes to the frame of a tick, and reports whether the run has that very tick. @param {number} tick */
  seek(tick) {
    this.seekFrame(this.frameOf(tick));
    return this.tick === tick;
  }

  /** @param {string} table @param {string} name */
  column(table, name) {
    return /** @type {Column} */ (this.tables[table].columns.find(each => each.name === name));
  }

  /** A wide value may be rounded. @param {Table} table @param {number} index @param {Column} column */
  value(table, index, column) {
    const at = table.start + index * table.row_size + column.offset, low = this.vector[at];
    if (column.unit === "wide") return this.vector[at + 1] * 2 ** 32 + (low >>> 0);
    return column.unit === "id" ? low >>> 0 : low;
  }

  /** Gives a value with all of its digits. @param {string} name @param {number} index @param {string} columnName */
  exact(name, index, columnName) {
    const table = this.tables[name], column = this.column(name, columnName);
    if (column.unit !== "wide") return BigInt(this.value(table, index, column));
    const at = table.start + index * table.row_size + column.offset;
    return (BigInt(this.vector[at + 1]) << 32n) + BigInt(this.vector[at] >>> 0);
  }

  /** @param {string} name @param {number} index */
  row(name, index) {
    const table = this.tables[name], row = /** @type {Row} */ ({ index });
    for (const column of table.columns) row[column.name] = this.value(table, index, column);
    return row;
  }

  /**
   * A row is in use if its first column is not 0. That holds for every table but "slots" and "fog".
   * @param {Table} table @param {number} index
   */
  uses(table, index) {
    return index >= 0 && index < table.rows && this.vector[table.start + index * table.row_size] !== 0;
  }

  /** @param {string} name */
  rows(name) {
    const table = this.tables[name], rows = [];
    for (let index = 0; index < table.rows; index++) {
      if (this.uses(table, index)) rows.push(this.row(name, index));
    }
    return rows;
  }
}
