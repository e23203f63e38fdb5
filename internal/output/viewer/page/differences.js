// The panel that lists each client's differences at the present tick, as the report's text does at the desync.

/** @import { Comparison } from "./comparison.js" */
/** @import { Viewer } from "./viewer.js" */
import { element, linkButton, ownedBy, redraw, tableRow } from "./dom.js";
import { grouped } from "./format.js";
import { placeOfRaw } from "./side.js";

/** @param {HTMLElement} panel @param {Viewer} viewer */
export function showDifferences(panel, viewer) {
  redraw(panel, ...viewer.playback.comparisons.flatMap(comparison => differenceList(viewer, comparison)));
}

/** @param {Viewer} viewer @param {Comparison} comparison */
function differenceList(viewer, { client, standing, differences }) {
  const label = element("span", { className: `standing ${standing.kind}` }, standing.label);
  /** @type {HTMLElement[]} */
  const parts = [
    ownedBy(client.slot, element("h3", {}, `${client.name} at tick ${viewer.tick} `, label)),
    ...[standing.text, ...differences?.notes ?? []].map(text => element("p", {}, text)),
  ];
  if (!differences) return parts;
  if (differences.count === 0) return [...parts, element("p", {}, "No difference.")];
  const rows = [tableRow("th", ["Field", viewer.match.reference.name, client.name])];
  let lastOwner = "";
  for (const { cells: [path, owner, expected, actual], subject, at } of differences.rows) {
    if (owner !== lastOwner) {
      const reveal = () => viewer.revealDifference({ subject, at: at && placeOfRaw(at) });
      const name = subject || at ? linkButton(`${client.slot} ${path}`, reveal, owner) : owner || "The match";
      rows.push(element("tr", {}, element("th", { className: "subject", colSpan: 3 }, name)));
    }
    lastOwner = owner;
    rows.push(tableRow("td", [breakable(path), expected, actual]));
  }
  parts.push(element("table", {}, ...rows));
  const more = differences.count - differences.rows.length;
  return more > 0 ? [...parts, element("p", {}, `And ${grouped(more)} more.`)] : parts;
}

/** Lets a path wrap after its dots. @param {string} path */
function breakable(path) {
  return element("span", {}, ...path.split(/(?<=\.)/).flatMap(part => [part, element("wbr")]));
}
