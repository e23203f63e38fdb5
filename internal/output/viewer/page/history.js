// When each field of one entity changed, and the events that may account for it.

/** @import { Column, Table } from "./data.js" */
/** @import { Identity } from "./identity.js" */
/** @import { Run } from "./run.js" */
/** @import { Side } from "./side.js" */
import { countWhile } from "./format.js";
import { generationOf, identityOfPacked, indexOf } from "./identity.js";

/**
 * A value is undefined while the field does not exist.
 * @typedef {object} Change
 * @property {number} tick
 * @property {number | undefined} tickBefore The tick of the frame before. The page's first frame has none.
 * @property {number | undefined} from
 * @property {number | undefined} to
 */

/** The tables that have fields of an entity. All but the first name it by the packed id in their first column. */
export const ENTITY_TABLES = /** @type {const} */ ({
  entities: "stored", sites: "site", repairs: "repair", producers: "producer",
});

/** Names a field of an entity, as in "position_x" or "sites.progress". @param {string} table @param {Column} column */
export function fieldPath(table, column) {
  return table === "entities" ? column.name : `${table}.${column.name}`;
}

/** @param {Run} run @param {string} path */
export function isFieldPath({ tables }, path) {
  return Object.keys(ENTITY_TABLES).some(name => tables[name].columns.some(each => fieldPath(name, each) === path));
}

export class EntityHistory {
  /** By the name of the table, and then by the column's offset. @type {Record<string, Change[][]>} */
  #changes = {};

  /** Goes once through all of the side's frames. @param {Side} side @param {Identity} identity */
  constructor(side, identity) {
    this.side = side;
    this.identity = identity;
    this.events = side.events.filter(event => event.about.includes(identity) && !event.refused);
    for (const name of Object.keys(ENTITY_TABLES)) this.#changes[name] = side.run.tables[name].columns.map(() => []);
    let tickBefore;
    for (const run of side.frames()) {
      for (const name in ENTITY_TABLES) this.#noteChanges(run, run.tables[name], tickBefore);
      tickBefore = run.tick;
    }
  }

  /** @param {Run} run @param {Table} table @param {number | undefined} tickBefore */
  #noteChanges(run, table, tickBefore) {
    const row = this.#rowIn(run, table);
    for (const column of table.columns) {
      const changes = this.#changes[table.name][column.offset], from = changes.at(-1)?.to;
      const to = row === undefined ? undefined : run.value(table, row, column);
      if (to !== from) changes.push({ tick: run.tick, tickBefore, from, to });
    }
  }

  /** @param {Run} run @param {Table} table */
  #rowIn(run, table) {
    const index = indexOf(this.identity);
    if (table.name === "entities") {
      const generation = run.value(table, index, run.column("entities", "id.generation"));
      return run.uses(table, index) && generation === generationOf(this.identity) ? index : undefined;
    }
    for (let row = 0; run.uses(table, row); row++) {
      if (identityOfPacked(run.value(table, row, table.columns[0])) === this.identity) return row;
    }
    return undefined;
  }

  /**
   * Returns a field's last change up to a tick.
   * @param {string} table @param {Column} column @param {number} tick @returns {Change | undefined}
   */
  lastChange(table, column, tick) {
    const changes = this.#changes[table][column.offset];
    return changes[countWhile(changes, change => change.tick <= tick) - 1];
  }

  /**
   * Lists the entity's events, up to a tick, of the kinds that bear on a field.
   * @param {Column} column @param {number} tick
   */
  eventsBearingOn({ causes = [] }, tick) {
    return this.events.filter(event => {
      const isSubject = event.kind === "order" || event.about[0] === this.identity;
      const cause = isSubject ? `${event.kind}` : `actor of ${event.kind}`;
      return event.tick <= tick && (cause === "spawned" || causes.includes(cause));
    });
  }
}
