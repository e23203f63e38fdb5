// What one run has at one tick, joined up for drawing.

/** @import { Identity } from "./identity.js" */
/** @import { Match } from "./match.js" */
/** @import { Row, Run } from "./run.js" */
import { CELL } from "./format.js";
import { identityOf, identityOfPacked, shortName } from "./identity.js";

/** A place on the map, in cells. @typedef {{x: number, y: number, identity?: Identity}} Place */

/**
 * @typedef {object} Entity
 * @property {Identity} identity
 * @property {number} x
 * @property {number} y
 * @property {number} owner
 * @property {string} role A site has that of its building.
 * @property {boolean} building
 * @property {Row} stored
 * @property {Row} [site]
 * @property {number} [built] The share of a site's work that is done.
 * @property {Row} [producer]
 * @property {Row} [repair]
 */

const CELLS_PER_NUMBER = 16;

/** A scene holds only until its run moves on, but for its entities. */
export class Scene {
  /** @type {Map<Identity, Entity>} */
  entities = new Map();

  /** @param {Match} match @param {Run} run */
  constructor(match, run) {
    this.match = match;
    this.run = run;
    this.fields = run.rows("fields");
    for (const stored of run.rows("entities")) {
      const identity = identityOf([stored.index, stored["id.generation"]]);
      this.entities.set(identity, {
        identity, stored, owner: stored.player_id, role: match.roleName(stored.role),
        building: match.roles[stored.role]?.building ?? false,
        x: stored.position_x / CELL, y: stored.position_y / CELL,
      });
    }
    /** @param {number} id @param {Partial<Entity>} parts */
    const attach = (id, parts) => Object.assign(this.get(identityOfPacked(id)) ?? {}, parts);
    for (const site of run.rows("sites")) {
      const role = match.roleNameOf(site.definition_id);
      attach(site.entity, { site, role, building: true, built: match.share(site.definition_id, site.progress) });
    }
    for (const producer of run.rows("producers")) attach(producer.entity, { producer });
    for (const repair of run.rows("repairs")) attach(repair.builder, { repair });
    // A building's entity stands on the corner of a cell, and is drawn in the middle of its footprint.
    const shift = match.footprint % 2 / 2;
    for (const entity of this.entities.values()) {
      if (entity.building) Object.assign(entity, { x: entity.x + shift, y: entity.y + shift });
    }
  }

  /** @param {Identity | null | undefined} identity */
  get(identity) {
    return this.entities.get(identity ?? NaN);
  }

  /** @param {number} index */
  atIndex(index) {
    return [...this.entities.values()].find(entity => entity.stored.index === index);
  }

  /** @param {Entity} entity */
  attackTargetOf({ stored }) {
    return this.get(identityOf([stored["attack_target.index"], stored["attack_target.generation"]]));
  }

  /** Gives "Harvester #17". @param {Identity} identity */
  nameOf(identity) {
    return `${this.get(identity)?.role ?? ""} ${shortName(identity)}`.trim();
  }

  /** Returns a team's stored fog, cell by cell. fog.go describes the table. @param {number} team */
  fogCells(team) {
    const { width, height } = this.match, { vector, tables } = this.run, { start, row_size: rowSize } = tables.fog;
    const cells = new Uint8Array(width * height);
    for (let y = 0; y < height; y++) {
      const seen = start + (2 * team * height + y) * rowSize, now = seen + height * rowSize;
      for (let x = 0; x < width; x++) {
        const number = Math.floor(x / CELLS_PER_NUMBER), bit = x % CELLS_PER_NUMBER;
        cells[y * width + x] = (vector[seen + number] >> bit & 1) + (vector[now + number] >> bit & 1);
      }
    }
    return cells;
  }

  /** Gives what is left in an Aetherium field. @param {Row} field */
  remainingIn(field) {
    return this.run.exact("fields", field.index, "remaining");
  }
}
