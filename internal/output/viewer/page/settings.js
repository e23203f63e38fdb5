// The settings of a viewer that are a choice from a list. A link names each by its key here.

/** @import { Choice } from "./dom.js" */
/** @import { Match } from "./match.js" */

/** @typedef {"state" | "fog" | "tab" | "part" | "list" | "speed" | "timeline"} Setting */

const SPEEDS = [0.25, 0.5, 1, 2, 4, 8, 16, 32, 64];

/** @param {Match} match @returns {Record<Setting, Choice[]>} */
export function choicesFor(match) {
  const slotChoice = (/** @type {number} */ slot) => /** @type {Choice} */ ([String(slot), `Slot ${slot}`]);
  /** @type {Choice[]} */
  const differences = match.clients.length > 0 ? [["differences", "Differences"]] : [];
  return {
    state: [["reference", match.reference.name], ...match.clients.map(client => slotChoice(client.slot))],
    fog: [["off", "Off"], ["all", "All"], ...match.slots.filter(slot => slot < match.teams).map(slotChoice)],
    tab: [...differences, ["events", "Events"], ["units", "Units"], ["selection", "Selection"]],
    part: [["fields", "Fields"], ["orders", "Orders"], ["events", "Events"]],
    list: [["notable", "Notable"], ["orders", "Orders"], ["refused", "Refused orders"], ["all", "All"]],
    speed: SPEEDS.map(speed => [String(speed), speed + "×"]),
    timeline: [["whole", "Whole timeline"], ["zoomed", "Zoom timeline"]],
  };
}

/** @param {Match} match @returns {Record<Setting, string>} */
export function openingSettings(match) {
  const compares = match.clients.length > 0;
  return {
    state: "reference", fog: "all", part: "fields", list: "notable",
    tab: compares ? "differences" : match.firstTick < match.lastTick ? "events" : "units",
    speed: match.focus ? "1" : "4",
    timeline: compares ? "zoomed" : "whole",
  };
}
