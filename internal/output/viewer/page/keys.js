// The keyboard, and the help that lists it.
"use strict";

const PAN_PIXELS = 80;

// Each row is a line of the help: its keys as shown, what they do, and the viewer's action for each key.
const KEYS = [
  ["Space", "play or pause", { " ": viewer => viewer.togglePlay() }],
  ["← →", "one tick; with Shift, 100", {
    ArrowLeft: (viewer, shift) => viewer.step(shift ? -100 : -1),
    ArrowRight: (viewer, shift) => viewer.step(shift ? 100 : 1),
  }],
  ["Home End", "first or last tick", { Home: viewer => viewer.seek(0), End: viewer => viewer.seek(Infinity) }],
  ["[ ]", "previous or next mark", { "[": viewer => viewer.previousMark(), "]": viewer => viewer.nextMark() }],
  ["< >", "slower or faster", { "<": viewer => viewer.changeSpeed(-1), ">": viewer => viewer.changeSpeed(1) }],
  ["Z", "zoom the timeline in or out", { z: viewer => viewer.toggleTimeZoom() }],
  ["G", "type a tick or a time", { g: viewer => viewer.tickInput.focus() }],
  ["+ - 0", "zoom in, out, or fit", {
    "+": viewer => viewer.zoomIn(), "=": viewer => viewer.zoomIn(), "-": viewer => viewer.zoomOut(),
    0: viewer => viewer.fit(),
  }],
  ["W A S D", "pan", {
    w: viewer => viewer.pan(0, -PAN_PIXELS), a: viewer => viewer.pan(-PAN_PIXELS, 0),
    s: viewer => viewer.pan(0, PAN_PIXELS), d: viewer => viewer.pan(PAN_PIXELS, 0),
  }],
  ["N P", "next or previous unit", { n: viewer => viewer.selectNext(1), p: viewer => viewer.selectNext(-1) }],
  ["C", "follow the selected unit", { c: viewer => viewer.toggleFollow() }],
  ["Esc", "select nothing", { Escape: viewer => viewer.select(null) }],
  ["F", "whose fog", { f: viewer => viewer.nextFog() }],
  ["V", "whose state, in a triage", { v: viewer => viewer.nextRun() }],
  ["L", "copy a link to this tick", { l: viewer => viewer.copyLink() }],
  ["T", "light or dark", { t: viewer => viewer.toggleTheme() }],
  ["?", "this help", { "?": viewer => viewer.showHelp() }],
];

const ACTION_OF_KEY = Object.assign({}, ...KEYS.map(([, , actions]) => actions));

function pressKey(viewer, event) {
  const { target, key } = event;
  // Many keyboards need AltGr or Option for a bracket.
  const isShortcut = (event.ctrlKey || event.metaKey || event.altKey) && !(event.altKey && "[]".includes(key));
  if (isShortcut || target.closest("input, select, dialog, .scroll")) return;
  // Space presses a button that was reached with Tab.
  if (key === " " && target.matches("button")) return;
  const action = ACTION_OF_KEY[key.length === 1 ? key.toLowerCase() : key];
  if (!action) return;
  event.preventDefault();
  action(viewer, event.shiftKey);
}

function fillHelp(dialog, { match, colours }) {
  dialog.querySelector(".keys").replaceChildren(...KEYS.map(([keys, meaning]) =>
    element("div", {}, element("dt", {}, keys), element("dd", {}, meaning))));
  dialog.querySelector(".legend").replaceChildren(...match.roles.map(({ name, building }) =>
    element("span", {}, iconElement(colours, { role: name, building, owner: 0 }), name)));
}
