// The decoded match: its sides, and the names and figures that they share.

/** @import { Column, MatchData } from "./data.js" */
import { CELL, clamp } from "./format.js";
import { identityOfPacked, shortName } from "./identity.js";
import { Client, Side, decodeEvent } from "./side.js";

export class Match {
  /** @param {MatchData} data */
  static async load(data) {
    const marks = data.marks?.map(mark => decodeEvent({ ...mark, notable: true })) ?? [];
    const reference = await Side.load(data.reference, marks);
    return new Match(data, reference, await Promise.all(data.clients.map(each => Client.load(each, marks, reference))));
  }

  /** @param {MatchData} data @param {Side} reference @param {Client[]} clients */
  constructor(data, reference, clients) {
    this.width = data.width;
    this.height = data.height;
    this.footprint = data.footprint;
    this.roles = data.roles;
    this.factions = data.factions;
    this.definitions = data.definitions;
    /** The match itself. In a triage that is the clean run, or else the first client. */
    this.reference = reference;
    this.clients = clients;
    this.focus = data.focus && decodeEvent(data.focus);
    this.firstTick = reference.ticks[0];
    this.lastTick = reference.ticks[reference.ticks.length - 1];
    /** The first tick of the reference that the files do not bear out. */
    this.firstUnverified = data.marks?.find(mark => mark.mark === "unverified")?.range?.[0] ?? Infinity;
    this.slots = [...reference.series.keys()];
    this.teams = reference.run.tables.fog.rows / 2 / data.height;
    this.reserves = reference.run.rows("fields").map(field => field.remaining);
  }

  /** @param {number} role */
  roleName(role) {
    return this.roles[role]?.name ?? `Role(${role})`;
  }

  /** Gives the name of the role that a definition has. @param {number} definition */
  roleNameOf(definition) {
    return this.roleName(this.definitions[definition]?.role);
  }

  /** Gives a stored value, and beside it what it means. @param {Column} column @param {number} value */
  describe(column, value) {
    /** @type {Record<string, () => string | 0 | undefined>} */
    const meanings = {
      fixed: () => (value / CELL).toFixed(5),
      id: () => value && shortName(identityOfPacked(value)),
      role: () => this.roleName(value),
      definition: () => value && this.definitions[value]?.name,
    };
    const meaning = meanings[column.unit]?.();
    return meaning ? `${meaning} (${value})` : String(value);
  }

  /**
   * Returns the share of the work that is done on a site or a queued unit.
   * @param {number} definition @param {number} progress
   */
  share(definition, progress) {
    return clamp(progress / (this.definitions[definition]?.work || Infinity), 0, 1);
  }
}
