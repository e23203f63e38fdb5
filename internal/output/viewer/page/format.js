// Numbers as text, and text as elements. Nothing on the page is ever parsed as HTML.
"use strict";

const CELL = 65536;
const TICKS_PER_SECOND = 10;

function clamp(value, low, high) {
  return Math.min(Math.max(value, low), high);
}

// Returns how many items at the start of a list pass a test that the rest all fail.
function countWhile(list, test) {
  let low = 0, high = list.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (test(list[middle])) low = middle + 1;
    else high = middle;
  }
  return low;
}

// Gives "2:05.0".
function matchTime(tick) {
  const seconds = Math.floor(tick / TICKS_PER_SECOND);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}.${tick % TICKS_PER_SECOND}`;
}

// Reads "1250", "2:05", "2:05.3" or "1:02:05", and gives null for anything else.
function parseTick(text) {
  if (/^\d+$/.test(text)) return Number(text);
  const time = /^(\d+(?::[0-5]\d){1,2})(?:\.(\d))?$/.exec(text);
  if (!time) return null;
  const seconds = time[1].split(":").reduce((sum, part) => sum * 60 + Number(part), 0);
  return seconds * TICKS_PER_SECOND + Number(time[2] ?? 0);
}

function grouped(number) {
  return number.toLocaleString("en-US");
}

// Makes an element. A child may be an element, or a string that stays text.
function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function tableRow(tag, cells) {
  return element("tr", {}, ...cells.map(cell => element(tag, {}, cell)));
}

// Gives the element's style the variable --owner, which is the slot's colour.
function ownedBy(slot, target) {
  target.style.setProperty("--owner", `var(--slot${slot}, var(--muted))`);
  return target;
}

// Fills a group with buttons that each stand for one value, and returns a function that shows which is chosen.
function offerChoices(group, choices, choose) {
  const buttons = choices.map(([value, label]) => element("button", { onclick: () => choose(value) }, label));
  group.append(...buttons);
  return chosen => buttons.forEach((button, i) => button.ariaPressed = choices[i][0] === chosen);
}

// Replaces the children only if they would change, so that focus and a click in progress survive playback.
function redraw(parent, ...children) {
  if (!element("div", {}, ...children).isEqualNode(element("div", {}, ...parent.cloneNode(true).childNodes))) {
    parent.replaceChildren(...children);
  }
}

// Resolves the colours of page.css, which a canvas cannot do for itself.
function readColours() {
  const probe = document.body.appendChild(element("i"));
  const read = name => {
    probe.style.color = `var(--${name})`;
    return getComputedStyle(probe).color;
  };
  const names = "surface raised border text muted outside ground fog aetherium healthy hurt trouble".split(" ");
  const colours = Object.fromEntries(names.map(name => [name, read(name)]));
  const slots = Array.from({ length: 8 }, (_, slot) => read("slot" + slot));
  probe.remove();
  return { ...colours, slot: slot => slots[slot] ?? colours.muted };
}

// Sizes a canvas for the screen, and returns a cleared pen that draws in CSS pixels.
function freshPen(canvas, width = canvas.clientWidth, height = canvas.clientHeight) {
  canvas.width = Math.round(width * devicePixelRatio);
  canvas.height = Math.round(height * devicePixelRatio);
  const pen = canvas.getContext("2d");
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.lineCap = pen.lineJoin = "round";
  pen.font = "11px system-ui, sans-serif";
  return pen;
}

function strokeLine(pen, x1, y1, x2, y2) {
  pen.beginPath();
  pen.moveTo(x1, y1);
  pen.lineTo(x2, y2);
  pen.stroke();
}

function strokeCircle(pen, x, y, radius) {
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.stroke();
}

function strokeCross(pen, x, y, radius) {
  strokeLine(pen, x - radius, y - radius, x + radius, y + radius);
  strokeLine(pen, x - radius, y + radius, x + radius, y - radius);
}
