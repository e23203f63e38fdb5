// One course of the match, with its states, events and charts: the reference, or a client's.

/** @import { ClientData, Differences, EventData, SideData } from "./data.js" */
/** @import { Identity } from "./identity.js" */
/** @import { Place } from "./scene.js" */
import { CELL, countWhile } from "./format.js";
import { identityOf } from "./identity.js";
import { Run, gunzipLines } from "./run.js";

/**
 * An event or a mark, with its entities and its place decoded.
 * @typedef {Omit<EventData, "about" | "target" | "at"> & {about: Identity[], target?: Identity, at?: Place}} MatchEvent
 */

export const CHARTS = [{ column: "credits", title: "Credits" }, { column: "army", title: "Army" }];

/** @param {EventData} data @returns {MatchEvent} */
export function decodeEvent(data) {
  const { about = [], target, at } = data;
  return { ...data, about: about.map(identityOf), target: target && identityOf(target), at: at && placeOfRaw(at) };
}

/** @param {number[]} raw @returns {Place} */
export function placeOfRaw([x, y]) {
  return { x: x / CELL, y: y / CELL };
}

export class Side {
  /** @type {Run} */
  run;

  /**
   * @param {SideData} data @param {MatchEvent[]} marks
   * @param {Side} [before] The side that this one shares the ticks before its first with.
   */
  static async load(data, marks, before) {
    const run = await Run.load(data.run), lines = data.events ? await gunzipLines(data.events) : [];
    const shared = before?.events.filter(event => event.kind && event.tick < run.ticks[0]) ?? [];
    const events = shared.concat(lines.map(line => decodeEvent(JSON.parse(line))), marks);
    return new Side(data.name, run, events.sort((a, b) => a.tick - b.tick), before);
  }

  /** @param {string} name @param {Run} run @param {MatchEvent[]} events @param {Side} [before] */
  constructor(name, run, events, before) {
    this.name = name;
    this.run = run;
    this.before = before;
    this.events = events;
    this.marks = events.filter(event => event.mark);
    /** The tick of each frame. */
    this.ticks = [...before?.run.ticks.filter(tick => tick < run.ticks[0]) ?? [], ...run.ticks];
    this.series = this.#readSeries();
  }

  /** Yields a run at each frame in turn. @returns {Generator<Run>} */
  *frames() {
    yield* this.before?.run.framesBefore(this.run.ticks[0]) ?? [];
    yield* this.run.framesBefore();
  }

  /** Reads each chart's value at each frame, for each slot that ever had an entity. */
  #readSeries() {
    const table = this.run.tables.slots, column = (/** @type {string} */ name) => this.run.column("slots", name);
    const charted = CHARTS.map(chart => column(chart.column)), units = column("units"), buildings = column("buildings");
    const series = /** @type {Map<number, Float64Array[]>} */ (new Map());
    let frame = 0;
    for (const run of this.frames()) {
      for (let slot = 0; slot < table.rows; slot++) {
        if (!series.has(slot) && run.value(table, slot, units) + run.value(table, slot, buildings) > 0) {
          series.set(slot, CHARTS.map(() => new Float64Array(this.ticks.length)));
        }
        series.get(slot)?.forEach((values, chart) => values[frame] = run.value(table, slot, charted[chart]));
      }
      frame++;
    }
    return new Map([...series].sort(([a], [b]) => a - b));
  }

  /** Returns the last frame that is not after the tick, or else the first. @param {number} tick */
  frameOf(tick) {
    return Math.max(countWhile(this.ticks, each => each <= tick) - 1, 0);
  }

  /** @param {number} first @param {number} last */
  eventsBetween(first, last) {
    const events = this.events;
    return events.slice(countWhile(events, e => e.tick < first), countWhile(events, e => e.tick <= last));
  }
}

/** A client of a triage, which the page compares with the reference. */
export class Client {
  #differences;

  /** @param {ClientData} data @param {MatchEvent[]} marks @param {Side} reference */
  static async load(data, marks, reference) {
    const side = data.events === null ? null : await Side.load(data, marks, reference);
    return new Client(data, side?.run ?? await Run.load(data.run), side, await gunzipLines(data.differences));
  }

  /** @param {ClientData} data @param {Run} run @param {Side | null} side @param {string[]} differences */
  constructor(data, run, side, differences) {
    this.slot = data.slot;
    this.name = `Slot ${data.slot}`;
    this.standings = data.standings;
    this.run = run;
    /** Null if only single states of the client are known. */
    this.side = side;
    this.#differences = differences;
  }

  /** Says how its state at a tick is known. @param {number} tick */
  standingAt(tick) {
    return this.standings.findLast(({ first, last }) => tick >= first && tick <= last) ?? this.standings[0];
  }

  /** The differences at the run's present frame. @returns {Differences} */
  get differences() {
    return JSON.parse(this.#differences[this.run.frame]);
  }
}
