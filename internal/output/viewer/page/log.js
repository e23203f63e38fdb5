// A list of events that keeps the present tick in view.
"use strict";

// A list may have a million events, so only this many on each side of the present are elements.
const LOG_REACH = 60;

class Log {
  constructor(viewer, root) {
    this.viewer = viewer;
    this.root = root;
  }

  // The list is found again only when the key changes.
  show(key, findEvents) {
    const tick = this.viewer.tick, changed = key !== this.key;
    if (changed) Object.assign(this, { key, events: findEvents() });
    const past = countWhile(this.events, event => event.tick <= tick);
    const present = this.events[past - 1]?.tick === tick ? tick : null;
    if (!changed && past === this.past && present === this.present) return;
    Object.assign(this, { past, present });
    this.fill(past);
  }

  // Lists the events around the one with this number.
  fill(middle) {
    const { events, root, past } = this;
    const first = Math.max(middle - LOG_REACH, 0), end = Math.min(middle + LOG_REACH, events.length);
    const rows = events.slice(first, end).map(event => this.row(event));
    const focused = [...root.children].find(row => row === document.activeElement)?.event;
    const now = element("hr"), anchor = middle === past ? now : rows[middle - first];
    if (past >= first && past <= end) rows.splice(past - first, 0, now);
    const more = (text, at) => element("button", { className: "more", onclick: () => this.fill(at) }, text);
    if (first > 0) rows.unshift(more(`${grouped(first)} earlier`, first));
    if (end < events.length) rows.push(more(`${grouped(events.length - end)} later`, end));
    root.replaceChildren(...events.length > 0 ? rows : [element("p", {}, "None.")]);
    root.scrollTop = anchor.offsetTop - root.clientHeight * 0.6;
    if (focused) rows.find(row => row.event === focused)?.focus({ preventScroll: true });
  }

  row(event) {
    const tick = this.viewer.tick;
    const row = element("button", { event, title: `Go to tick ${event.tick}` },
      element("time", {}, matchTime(event.tick)), element("span", {}, event.text));
    row.onclick = () => this.viewer.goToEvent(event);
    row.classList.toggle("future", event.tick > tick);
    row.classList.toggle("now", event.tick === tick);
    row.classList.toggle("refused", Boolean(event.refused) || event.mark === "trouble");
    return ownedBy(event.slot, row);
  }
}
