// The panel of events, with its lists and its search.

/** @import { MatchEvent } from "./side.js" */
/** @import { Viewer } from "./viewer.js" */
import { element, find, linkButton, redraw } from "./dom.js";
import { containing, grouped } from "./format.js";
import { shortName } from "./identity.js";
import { Log } from "./log.js";

/** @type {Record<string, (event: MatchEvent) => boolean | undefined>} */
const EVENT_LISTS = {
  notable: event => event.notable,
  orders: event => event.kind === "order",
  refused: event => event.refused,
  all: () => true,
};

export class EventsPanel {
  /** @param {Viewer} viewer @param {HTMLElement} root */
  constructor(viewer, root) {
    this.viewer = viewer;
    this.log = new Log(viewer, find(root, ".log"), event => viewer.goToEvent(event));
    this.elsewhere = find(root, ".elsewhere");
    this.list = find(root, "select", "select");
    this.list.append(...viewer.choices.list.map(([value, label]) => new Option(label, value)));
    this.list.onchange = () => viewer.choose("list", this.list.value);
    this.search = find(root, "input", "input");
    this.search.oninput = () => viewer.update({ search: this.search.value });
  }

  show() {
    const { settings: { list }, search, side } = this.viewer;
    if (this.list.value !== list) this.list.value = list;
    if (this.search.value !== search) this.search.value = search;
    this.log.show(`${list} ${search}`, () => {
      const found = side.events.filter(mentions(search.trim())), listed = found.filter(EVENT_LISTS[list]);
      this.#showElsewhere(search.trim() ? found.length - listed.length : 0);
      return listed;
    });
  }

  /** Offers what the search finds outside the chosen list. @param {number} count */
  #showElsewhere(count) {
    this.elsewhere.hidden = count === 0;
    redraw(this.elsewhere, element("span", {}, `${grouped(count)} more outside this list. `),
      linkButton("all", () => this.viewer.choose("list", "all"), "Search all events"));
  }
}

/**
 * Returns a test for events that have a phrase. An entity's name also finds the orders whose text only counts it.
 * @param {string} phrase
 */
function mentions(phrase) {
  const hasPhrase = containing(phrase), isName = phrase.startsWith("#");
  return (/** @type {MatchEvent} */ event) =>
    hasPhrase(event.text) || isName && event.about.some(identity => shortName(identity) === phrase);
}
