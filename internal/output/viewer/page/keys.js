// The keyboard, and the help that lists it.

/** @import { Viewer } from "./viewer.js" */
import { element, find } from "./dom.js";
import { iconElement } from "./icons.js";

const PAN_PIXELS = 80;

/**
 * Each row is a line of the help: its keys as shown, what they do, and the action of each key.
 * @type {[shown: string, meaning: string, actions: Record<string, (viewer: Viewer, shift: boolean) => void>][]}
 */
const KEYS = [
  ["Space", "play or pause", { " ": viewer => viewer.togglePlay() }],
  ["← →", "one tick; with Shift, 100", {
    ArrowLeft: (viewer, shift) => viewer.step(shift ? -100 : -1),
    ArrowRight: (viewer, shift) => viewer.step(shift ? 100 : 1),
  }],
  ["Home End", "first or last tick", { Home: viewer => viewer.seek(0), End: viewer => viewer.seek(Infinity) }],
  ["[ ]", "previous or next mark", { "[": viewer => viewer.previousMark(), "]": viewer => viewer.nextMark() }],
  ["< >", "slower or faster", { "<": viewer => viewer.changeSpeed(-1), ">": viewer => viewer.changeSpeed(1) }],
  ["Z", "zoom the timeline in or out", { z: viewer => viewer.chooseNext("timeline") }],
  ["G", "type a tick or a time", { g: viewer => viewer.controls.tickInput.focus() }],
  ["+ - 0", "zoom in, out, or fit", {
    "+": viewer => viewer.zoom(1), "=": viewer => viewer.zoom(1), "-": viewer => viewer.zoom(-1),
    0: viewer => viewer.fit(),
  }],
  ["W A S D", "pan", {
    w: viewer => viewer.pan(0, -PAN_PIXELS), a: viewer => viewer.pan(-PAN_PIXELS, 0),
    s: viewer => viewer.pan(0, PAN_PIXELS), d: viewer => viewer.pan(PAN_PIXELS, 0),
  }],
  ["N P", "next or previous unit", { n: viewer => viewer.selectNext(1), p: viewer => viewer.selectNext(-1) }],
  ["C", "follow the selected unit", { c: viewer => viewer.toggleFollow() }],
  ["Esc", "select nothing", { Escape: viewer => viewer.select(null) }],
  ["F", "whose fog", { f: viewer => viewer.chooseNext("fog") }],
  ["V", "whose state, in a triage", { v: viewer => viewer.chooseNext("state") }],
  ["L", "copy a link to this screen", { l: viewer => viewer.controls.copyLink() }],
  ["T", "light or dark", { t: viewer => viewer.toggleTheme() }],
  ["?", "this help", { "?": viewer => showHelp(viewer) }],
];

/** @param {Viewer} viewer @param {KeyboardEvent} event */
export function pressKey(viewer, event) {
  const { key } = event, target = /** @type {HTMLElement} */ (event.target);
  // Many keyboards need AltGr or Option for a bracket.
  const isShortcut = (event.ctrlKey || event.metaKey || event.altKey) && !(event.altKey && "[]".includes(key));
  // A closed list to choose from keeps only Up, Down and Enter, which are no keys of ours.
  if (isShortcut || target.closest("input, dialog, .scroll")) return;
  // Space presses a button that was reached with Tab.
  if (key === " " && target.matches("button")) return;
  const name = key.length === 1 ? key.toLowerCase() : key;
  const action = KEYS.find(([, , actions]) => Object.hasOwn(actions, name))?.[2][name];
  if (!action) return;
  event.preventDefault();
  action(viewer, event.shiftKey);
}

/** @param {Viewer} viewer */
export function showHelp({ root, match, colours }) {
  find(root, ".keys").replaceChildren(...KEYS.map(([keys, meaning]) =>
    element("div", {}, element("dt", {}, keys), element("dd", {}, meaning))));
  find(root, ".legend").replaceChildren(...match.roles.map(({ name, building }) =>
    element("span", {}, iconElement(colours, { role: name, building, owner: 0 }), name)));
  find(root, "dialog", "dialog").showModal();
}
