// Compares a client's run with the match's own, for a triage.
"use strict";

const LISTED_DIFFERENCES = 60;

// Returns the rows of a table by what they are about, so that a missing row shifts no others.
function rowsBySubject(run, name) {
  if (name === "slots") {
    return new Map(Array.from({ length: run.tables.slots.rows }, (_, slot) => [`Slot ${slot}`, run.row(name, slot)]));
  }
  return new Map(run.rows(name).map(row => {
    if (name === "fields") return [`Aetherium field ${row.field_id}`, row];
    if (name === "entities") return [identityOf(row.index, row["id.generation"]), row];
    return [identityOfPacked(name === "repairs" ? row.builder : row.entity), row];
  }));
}

// Returns a map from each subject, which is an identity or a name, to its fields that differ.
function compareRuns(match, expected, actual) {
  const found = new Map();
  const add = (subject, ...cells) => found.set(subject, [...found.get(subject) ?? [], cells]);
  for (const table of Object.values(expected.tables).filter(each => each.columns)) {
    const ours = rowsBySubject(expected, table.name), theirs = rowsBySubject(actual, table.name);
    for (const subject of new Set([...ours.keys(), ...theirs.keys()])) {
      const a = ours.get(subject), b = theirs.get(subject);
      if (!a || !b) {
        add(subject, `in ${table.name}`, a ? "yes" : "no", b ? "yes" : "no");
        continue;
      }
      for (const column of table.columns.filter(each => each.unit !== "counted" && a[each.name] !== b[each.name])) {
        add(subject, column.name, match.describe(column, a[column.name]), match.describe(column, b[column.name]));
      }
    }
  }
  for (let team = 0; team < match.teams; team++) {
    const ours = fogCells(match, expected, team), theirs = fogCells(match, actual, team);
    const count = ours.reduce((sum, cell, i) => sum + (cell !== theirs[i]), 0);
    if (count > 0) add(`Slot ${team}`, "fog cells that differ", "", String(count));
  }
  return found;
}

// Returns a client's differences at the match's present tick. They are null if its state there is unknown.
function compareClient(match, client) {
  const tick = match.run.tick;
  if (client.run.seek(tick)) {
    return { client, scene: new Scene(match, client.run), differences: compareRuns(match, match.run, client.run) };
  }
  return { client, scene: null, differences: null };
}

// Lists each client's differences at the present tick.
function showDifferences(panel, viewer) {
  redraw(panel, ...viewer.comparisons.flatMap(comparison => differenceList(viewer, comparison)));
}

function differenceList(viewer, { client, scene, differences }) {
  const heading = ownedBy(client.slot, element("h3", {}, `Slot ${client.slot} at tick ${viewer.tick}`));
  if (!differences) {
    const { agreed, lastTick } = viewer.match;
    const reason = agreed !== null && viewer.tick <= agreed ?
      `Not compared: the clients still agreed at tick ${agreed}.` :
      `Unknown: with no proven cause, its state is known only at tick ${lastTick}.`;
    return [heading, element("p", {}, reason)];
  }
  if (differences.size === 0) {
    const text = "No difference in the entities, economy, sites, queues or fog. The viewer holds no other fields.";
    return [heading, element("p", {}, text)];
  }
  const rows = [tableRow("th", ["Field", viewer.match.name, `Slot ${client.slot}`])];
  const selectedFirst = [...differences].sort(([a], [b]) => (b === viewer.selected) - (a === viewer.selected));
  for (const [subject, fields] of selectedFirst.slice(0, LISTED_DIFFERENCES)) {
    const named = scene.entities.has(subject) ? scene : viewer.ownScene;
    const label = typeof subject === "string" ? subject : entityButton(subject, named.nameOf(subject));
    rows.push(element("tr", {}, element("th", { className: "subject", colSpan: 3 }, label)));
    rows.push(...fields.map(cells => tableRow("td", cells)));
  }
  const more = differences.size - LISTED_DIFFERENCES;
  return [heading, element("table", {}, ...rows), more > 0 ? element("p", {}, `And ${more} more.`) : ""];
}
