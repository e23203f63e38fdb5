// Decodes a series of states. run.go describes the format.
"use strict";

async function gunzip(base64) {
  const text = atob(base64), bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

// A Run is at one of its frames, and reads the tables there.
class Run {
  static async load(data) {
    return new Run(data, await gunzip(data.frames));
  }

  constructor(data, bytes) {
    this.bytes = bytes;
    this.tables = Object.fromEntries(data.tables.map(table => [table.name, table]));
    const last = data.tables.at(-1);
    this.vector = new Int32Array(last.start + last.rows * last.row_size);
    this.ticks = [];
    this.starts = [];
    this.at = 0;
    for (let tick = data.first_tick; this.at < bytes.length;) {
      tick += this.varint();
      this.ticks.push(tick);
      this.starts.push(this.at);
      const size = this.varint();
      this.at += size;
    }
    this.frame = -1;
    this.seekFrame(0);
  }

  get tick() {
    return this.ticks[this.frame];
  }

  varint() {
    let value = 0;
    for (let shift = 0; ; shift += 7) {
      const byte = this.bytes[this.at++];
      value |= (byte & 127) << shift;
      if (byte < 128) return value >>> 0;
    }
  }

  // Adds a frame's changes with sign 1, or takes them back with sign -1.
  apply(frame, sign) {
    this.at = this.starts[frame];
    const size = this.varint(), end = this.at + size;
    for (let index = 0; this.at < end;) {
      index += this.varint();
      const zigzag = this.varint(); // the lowest bit is the sign
      this.vector[index] += sign * (zigzag >>> 1 ^ -(zigzag & 1));
    }
  }

  seekFrame(frame) {
    while (this.frame < frame) this.apply(++this.frame, 1);
    while (this.frame > frame) this.apply(this.frame--, -1);
  }

  // Returns the last frame that is not after the tick, or else the first.
  frameOf(tick) {
    return Math.max(countWhile(this.ticks, each => each <= tick) - 1, 0);
  }

  // Goes to the frame of a tick, and reports whether the run has that very tick.
  seek(tick) {
    this.seekFrame(this.frameOf(tick));
    return this.tick === tick;
  }

  // Returns a number, or a BigInt if a number would not be exact.
  value(table, index, column) {
    const at = table.start + index * table.row_size + column.offset, low = this.vector[at];
    if (column.unit === "id") return low >>> 0;
    if (column.unit !== "wide" || this.vector[at + 1] === low >> 31) return low;
    return (BigInt(this.vector[at + 1]) << 32n) + BigInt(low >>> 0);
  }

  row(name, index) {
    const table = this.tables[name], row = { index };
    for (const column of table.columns) row[column.name] = this.value(table, index, column);
    return row;
  }

  // A row is in use if its first column is not 0. That holds for every table but "slots" and "fog".
  uses(name, index) {
    const table = this.tables[name];
    return index >= 0 && index < table.rows && this.vector[table.start + index * table.row_size] !== 0;
  }

  rows(name) {
    const rows = [];
    for (let index = 0; index < this.tables[name].rows; index++) {
      if (this.uses(name, index)) rows.push(this.row(name, index));
    }
    return rows;
  }
}
