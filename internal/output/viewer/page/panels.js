// The column beside the map: the players' standings, and one of the panels.

/** @import { Viewer } from "./viewer.js" */
import { showDifferences } from "./differences.js";
import { button, element, find, findAll, offerChoices, ownedBy, redraw, showText, tableRow } from "./dom.js";
import { EventsPanel } from "./events.js";
import { grouped } from "./format.js";
import { iconElement } from "./icons.js";
import { shortName } from "./identity.js";
import { Inspector } from "./inspector.js";

export class Panels {
  /** The panels stand still while one of their buttons is held down, so that playback cannot move it away. */
  #isPressed = false;
  #unitsKey = "";

  /** @param {Viewer} viewer @param {HTMLElement} root */
  constructor(viewer, root) {
    this.viewer = viewer;
    this.root = root;
    this.events = new EventsPanel(viewer, find(root, ".events"));
    this.inspector = new Inspector(viewer, find(root, ".selection"));
    this.showTab = offerChoices(find(root, ".tabs"), viewer.choices.tab, value => viewer.choose("tab", value));
    this.#guardClicks();
  }

  #guardClicks() {
    const buttonOf = (/** @type {Event} */ event) => /** @type {Element} */ (event.target).closest("button");
    this.root.onpointerdown = event => {
      if (event.button !== 0 || !buttonOf(event)) return;
      this.#isPressed = true;
      const watch = new AbortController(), release = () => {
        watch.abort();
        this.#isPressed = false;
        setTimeout(() => this.root.isConnected && this.show()); // after the click
      };
      for (const type of ["pointerup", "pointercancel"]) addEventListener(type, release, { signal: watch.signal });
    };
    // The first click of a double click may put another button under the pointer, which the second must not press.
    let clicked = "";
    this.root.addEventListener("click", event => {
      const key = buttonOf(event)?.dataset.key ?? "";
      if (event.detail > 1 && key !== clicked) event.stopPropagation();
      else clicked = key;
    }, { capture: true });
  }

  show() {
    if (this.#isPressed) return;
    const { root, viewer } = this, { tab } = viewer.settings;
    this.showTab(tab);
    for (const panel of findAll(root, ".panel")) panel.hidden = !panel.classList.contains(tab);
    this.#showWhose(find(root, ".whose"));
    this.#showPlayers(find(root, ".players"));
    if (tab === "events") this.events.show();
    if (tab === "units") this.#showUnits(find(root, ".units"));
    if (tab === "selection") this.inspector.show();
    if (tab === "differences") showDifferences(find(root, ".differences"), viewer);
  }

  /**
   * Says whose state the figures are, if the page has several, and whether it is unverified.
   * @param {HTMLElement} line
   */
  #showWhose(line) {
    const { match, comparison, isUnverified } = this.viewer;
    const name = comparison?.scene ? `${comparison.client.name}, ${comparison.standing.label}` : match.reference.name;
    showText(line, [name, isUnverified && "Unverified"].filter(Boolean).join(" · "));
  }

  /** @param {HTMLElement} parent */
  #showPlayers(parent) {
    const { match, scene: { run } } = this.viewer;
    const rows = match.slots.map(slot => {
      const stored = run.row("slots", slot), { power_required: used, power_provided: provided } = stored;
      const power = element("span", { title: "Used, of provided" }, `${used}/${provided}`);
      power.classList.toggle("low", used > provided);
      const name = `${slot} ${match.factions[stored.faction] ?? ""}`;
      const counts = [stored.units, stored.army, stored.buildings].map(String);
      return ownedBy(slot, tableRow("td", [name, grouped(run.exact("slots", slot, "credits")), power, ...counts]));
    });
    const header = tableRow("th", ["Slot", "Credits", "Power", "Units", "Army", "Buildings"]);
    redraw(parent, element("table", {}, header, ...rows));
  }

  /** @param {HTMLElement} parent */
  #showUnits(parent) {
    const { viewer } = this, { scene, colours } = viewer;
    const entities = [...scene.entities.values()].sort((a, b) => a.owner - b.owner || a.stored.role - b.stored.role);
    // A list of hundreds is too slow to build at every tick.
    const key = [colours.text, ...entities.map(({ identity, owner, role }) => [identity, owner, role])].join();
    if (key === this.#unitsKey) return;
    this.#unitsKey = key;
    const parts = [];
    for (const [owner, owned] of Map.groupBy(entities, entity => entity.owner)) {
      parts.push(ownedBy(owner, element("h3", {}, `Slot ${owner}`)));
      for (const [role, alike] of Map.groupBy(owned, entity => entity.role)) {
        const buttons = alike.map(({ identity }) =>
          button(shortName(identity), () => viewer.reveal(identity), shortName(identity)));
        parts.push(element("div", { className: "role" },
          iconElement(colours, alike[0]), element("span", {}, role), element("div", {}, ...buttons)));
      }
    }
    redraw(parent, ...parts);
  }
}
