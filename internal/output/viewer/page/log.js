// A list of events that keeps the present tick in view.

/** @import { MatchEvent, Side } from "./side.js" */
/** @import { Viewer } from "./viewer.js" */
import { button, element, find, ownedBy, redraw, showText } from "./dom.js";
import { countWhile, grouped, matchTime } from "./format.js";

// A list may have a million events, so only this many on each side of the present are elements.
const LOG_REACH = 60;

export class Log {
  /** @type {MatchEvent[]} */
  #events = [];
  #key = "";
  /** @type {Side | null} */
  #side = null;
  /** Counts the events up to the present tick, and tells whether the last of them is of that very tick. */
  #past = 0;
  #endsNow = false;
  /**
   * The row that was just clicked, and its distance from the list's top.
   * @type {{number: number, top: number} | null}
   */
  #clicked = null;

  /** @param {Viewer} viewer @param {HTMLElement} root @param {(event: MatchEvent) => void} goTo */
  constructor(viewer, root, goTo) {
    this.viewer = viewer;
    this.root = root;
    this.goTo = goTo;
    this.caption = root.appendChild(element("p", { className: "caption" }));
    this.rows = root.appendChild(element("div", { className: "rows" }));
  }

  /**
   * The events are found again only when the key or the side changes.
   * @param {string} key @param {() => MatchEvent[]} findEvents
   */
  show(key, findEvents) {
    const { tick, side } = this.viewer, changed = key !== this.#key || side !== this.#side;
    if (changed) [this.#key, this.#side, this.#events] = [key, side, findEvents()];
    showText(this.caption, side.name && `Events: ${side.name}`);
    const past = countWhile(this.#events, event => event.tick <= tick), endsNow = this.#events[past - 1]?.tick === tick;
    if (!changed && past === this.#past && endsNow === this.#endsNow) return;
    [this.#past, this.#endsNow] = [past, endsNow];
    this.#fill(this.#clicked?.number ?? past, this.#clicked?.top);
  }

  /**
   * Lists the events around the one with this number, and scrolls to it.
   * @param {number} middle @param {number} [top] Where its row is to stand.
   */
  #fill(middle, top) {
    const events = this.#events, past = this.#past;
    const first = Math.max(middle - LOG_REACH, 0), end = Math.min(middle + LOG_REACH, events.length);
    /** @type {HTMLElement[]} */
    const rows = events.slice(first, end).map((event, i) => this.#row(event, first + i));
    if (past >= first && past <= end) rows.splice(past - first, 0, element("hr"));
    if (first > 0) rows.unshift(this.#more("earlier", first, first));
    if (end < events.length) rows.push(this.#more("later", events.length - end, end));
    redraw(this.rows, ...events.length > 0 ? rows : [element("p", {}, "None in this list.")]);
    if (events.length === 0) return;
    const anchor = middle === past && top === undefined ? find(this.rows, "hr") : this.#rowOf(middle);
    this.rows.scrollTop = anchor.offsetTop - (top ?? this.rows.clientHeight * 0.6);
  }

  /** @param {string} which @param {number} count @param {number} number */
  #more(which, count, number) {
    return Object.assign(button(which, () => this.#fill(number), `${grouped(count)} ${which}`), { className: "more" });
  }

  /** @param {number} number */
  #rowOf(number) {
    return find(this.rows, `[data-key="${number}"]`);
  }

  /** @param {MatchEvent} event @param {number} number */
  #row(event, number) {
    const { tick, match } = this.viewer;
    const text = element("span", {}, event.text);
    if (event.kind && event.tick >= match.firstUnverified) text.append(element("i", {}, " (unverified)"));
    const row = button(String(number), () => {
      // The row stays under the pointer.
      this.#clicked = { number, top: this.#rowOf(number).offsetTop - this.rows.scrollTop };
      this.goTo(event);
      this.#clicked = null;
    }, element("time", {}, matchTime(event.tick)), text);
    row.title = `Go to tick ${event.tick}`;
    row.classList.toggle("future", event.tick > tick);
    row.classList.toggle("now", event.tick === tick);
    row.classList.toggle("refused", Boolean(event.refused) || event.mark === "trouble");
    return ownedBy(event.slot, row);
  }
}
