// The selected entity's stored fields. Each leads to the tick that last changed it, and to the event behind that.

/** @import { Column } from "./data.js" */
/** @import { Change } from "./history.js" */
/** @import { Row } from "./run.js" */
/** @import { Entity } from "./scene.js" */
/** @import { MatchEvent } from "./side.js" */
/** @import { Viewer } from "./viewer.js" */
import { element, findAll, linkButton, redraw, tableRow } from "./dom.js";
import { ENTITY_TABLES, EntityHistory, fieldPath } from "./history.js";
import { identityOf, identityOfPacked } from "./identity.js";

export class FieldTable {
  /** @type {EntityHistory | null} */
  #history = null;
  /** The table scrolls to its point when this changes. */
  #shownKey = "";

  /** @param {Viewer} viewer @param {HTMLElement} root */
  constructor(viewer, root) {
    this.viewer = viewer;
    this.root = root;
  }

  /** @param {Entity} entity */
  show(entity) {
    const { scene, side, numbering, playback, comparison } = this.viewer;
    // A client of which only single states are known has no history.
    const hasHistory = scene.run === side.run || scene.run === side.before?.run;
    if (!hasHistory) this.#history = null;
    else if (this.#history?.side !== side || this.#history.identity !== entity.identity) {
      this.#history = new EntityHistory(side, entity.identity);
    }
    const compared = comparison?.scene ? [comparison] : playback.comparisons;
    const differing = compared.flatMap(each => each.fieldsThatDiffer(entity.identity, numbering));
    const rows = Object.entries(ENTITY_TABLES).flatMap(([table, part]) => {
      const stored = entity[part];
      const columns = stored ? scene.run.tables[table].columns.slice(1).filter(each => isInUse(each, stored)) : [];
      return columns.flatMap(column => this.#rows(table, column, stored ?? {}, differing.includes(column.name)));
    });
    const header = tableRow("th", ["Field", "Value", hasHistory ? "Since" : ""]);
    redraw(this.root, element("table", {}, header, ...rows));
    const key = `${entity.identity} ${this.viewer.field}`;
    if (key !== this.#shownKey) this.#scrollTo(findAll(this.root, ".cause")[0] ?? findAll(this.root, ".differs")[0]);
    this.#shownKey = key;
  }

  /** Scrolls as little as will show the row, and never the page. @param {HTMLElement | undefined} row */
  #scrollTo(row) {
    if (!row) return;
    const { root } = this, { top, bottom } = row.getBoundingClientRect(), box = root.getBoundingClientRect();
    root.scrollTop += Math.max(bottom - box.bottom, 0) + Math.min(top - box.top, 0);
  }

  /** @param {string} table @param {Column} column @param {Row} stored @param {boolean} differs */
  #rows(table, column, stored, differs) {
    const { viewer } = this, change = this.#history?.lastChange(table, column, viewer.tick);
    const path = fieldPath(table, column);
    let since = /** @type {HTMLElement | string} */ ("");
    if (change?.tickBefore !== undefined) {
      since = linkButton(path, () => {
        viewer.field = path;
        viewer.visit(change.tick);
      }, String(change.tick));
      since.title = "Go to the tick that last changed it";
    }
    const row = tableRow("td", [column.name, this.#value(column, stored), since]);
    row.classList.toggle("differs", differs);
    if (viewer.field !== path || !change) return [row];
    const cause = element("td", { colSpan: 3 }, ...this.#explain(table, column, change));
    return [row, element("tr", { className: "cause" }, cause)];
  }

  /** A value that names another entity leads to it. @param {Column} column @param {Row} stored */
  #value(column, stored) {
    const { viewer } = this, value = stored[column.name], text = viewer.match.describe(column, value);
    const named = column.name === "attack_target.index" ? identityOf([value, stored["attack_target.generation"]]) :
      column.unit === "id" && value !== 0 ? identityOfPacked(value) : null;
    const other = viewer.scene.get(named);
    return other ? linkButton(`${column.name} value`, () => viewer.reveal(other.identity), text) : text;
  }

  /** @param {string} table @param {Column} column @param {Change} change */
  #explain(table, column, { tick, tickBefore, from, to }) {
    const { viewer } = this;
    if (tickBefore === undefined) return [element("p", {}, `It has this value from the page's first tick, ${tick}.`)];
    const [was, now] = [from, to].map(value => value === undefined ? "none" : viewer.match.describe(column, value));
    const when = tickBefore + 1 === tick ? `Tick ${tick}` : `In ticks ${tickBefore + 1} to ${tick}`;
    const parts = [element("p", {}, element("b", {}, `${when}: ${was} → ${now}`))];
    const events = this.#history?.eventsBearingOn(column, tick) ?? [];
    const atChange = events.filter(event => event.tick > tickBefore);
    if (atChange.length === 0) {
      const text = events.length > 0 ? "No event at that tick. The last that bears on it:" : "No event bears on it.";
      parts.push(element("p", { className: "muted" }, text));
    }
    parts.push(...(atChange.length > 0 ? atChange : events.slice(-1)).map(event => eventLine(viewer, event)));
    const earlier = this.#history?.lastChange(table, column, tickBefore);
    if (earlier?.to === undefined) return parts;
    return [...parts, element("p", {}, linkButton("earlier", () => viewer.visit(earlier.tick), "The change before"))];
  }
}

/** A queue has columns for more entries than it holds. @param {Column} column @param {Row} stored */
function isInUse(column, stored) {
  const entry = /^entries\[(\d+)/.exec(column.name);
  return !entry || Number(entry[1]) < stored.entry_count;
}

/**
 * Words an event of the selection, with links to its tick and to the other entities in it.
 * @param {Viewer} viewer @param {MatchEvent} event
 */
export function eventLine(viewer, event) {
  const { tick, about, target, text } = event;
  // The other units of one order have no part in what this one does.
  const others = [...event.kind === "order" ? [] : about, ...target === undefined ? [] : [target]];
  const links = others.filter(identity => identity !== viewer.selected).map(identity =>
    linkButton(`${tick} ${identity}`, () => {
      viewer.field = "";
      viewer.visit(tick);
      viewer.reveal(identity);
    }, `Go to ${viewer.scene.nameOf(identity)}`));
  const when = [linkButton(`${tick} ${text}`, () => viewer.visit(tick), `Tick ${tick}`), ": "];
  return element("p", {}, ...tick === viewer.tick ? [] : when, text, ...links.flatMap(link => [" ", link]));
}
