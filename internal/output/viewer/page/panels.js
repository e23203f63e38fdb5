// The column beside the map: the players' standings, and one of the panels.
"use strict";

const EVENT_FILTERS = {
  notable: event => event.notable,
  orders: event => event.kind === "order",
  refused: event => event.refused,
  all: () => true,
};

// The viewer selects the entity when the button is clicked.
function entityButton(identity, label) {
  const button = element("button", {}, label);
  button.dataset.entity = identity;
  return button;
}

class Panels {
  constructor(viewer, root) {
    this.viewer = viewer;
    this.root = root;
    this.log = new Log(viewer, root.querySelector(".events .log"));
    this.inspector = new Inspector(viewer, root.querySelector(".selection"));
    this.filter = root.querySelector(".filters select");
    this.search = root.querySelector(".filters input");
    this.filter.oninput = this.search.oninput = () => viewer.render();
    const compares = viewer.match.clients.length > 0;
    root.querySelector("[data-tab=differences]").hidden = !compares;
    this.tab = compares ? "differences" : viewer.match.run.ticks.length > 1 ? "events" : "units";
    for (const button of root.querySelectorAll("[data-tab]")) {
      button.onclick = () => {
        this.tab = button.dataset.tab;
        viewer.render();
      };
    }
  }

  show() {
    const { root, tab } = this;
    for (const button of root.querySelectorAll("[data-tab]")) button.ariaPressed = button.dataset.tab === tab;
    for (const panel of root.querySelectorAll("[data-panel]")) panel.hidden = panel.dataset.panel !== tab;
    this.showPlayers(root.querySelector(".players"));
    if (tab === "events") this.showEvents();
    if (tab === "units") this.showUnits(root.querySelector(".units"));
    if (tab === "selection") this.inspector.show();
    if (tab === "differences") showDifferences(root.querySelector(".differences"), this.viewer);
  }

  showPlayers(parent) {
    const { match, scene } = this.viewer;
    const rows = match.slots.map(slot => {
      const stored = scene.run.row("slots", slot);
      const { power_required: used, power_provided: provided } = stored;
      const power = element("span", { title: "Used, of provided" }, `${used}/${provided}`);
      power.classList.toggle("low", used > provided);
      const name = `${slot} ${match.factions[stored.faction] ?? ""}`;
      const cells = [name, grouped(stored.credits), power, stored.units, stored.army, stored.buildings];
      return ownedBy(slot, tableRow("td", cells));
    });
    const header = tableRow("th", ["Slot", "Credits", "Power", "Units", "Army", "Buildings"]);
    redraw(parent, element("table", {}, header, ...rows));
  }

  showEvents() {
    const filter = this.filter.value, wanted = this.search.value.trim().toLowerCase();
    const isListed = event => EVENT_FILTERS[filter](event) && event.text.toLowerCase().includes(wanted);
    this.log.show(`${filter} ${wanted}`, () => this.viewer.match.events.filter(isListed));
  }

  showUnits(parent) {
    const { scene, colours } = this.viewer;
    const entities = [...scene.entities.values()].sort((a, b) => a.owner - b.owner || a.stored.role - b.stored.role);
    // A list of hundreds is too slow to build at every tick.
    const key = [colours.text, ...entities.map(entity => entity.identity)].join();
    if (key === this.unitsKey) return;
    this.unitsKey = key;
    parent.replaceChildren();
    for (const [owner, owned] of Map.groupBy(entities, entity => entity.owner)) {
      parent.append(ownedBy(owner, element("h3", {}, `Slot ${owner}`)));
      for (const [role, alike] of Map.groupBy(owned, entity => entity.role)) {
        const buttons = alike.map(entity => entityButton(entity.identity, shortName(entity.identity)));
        parent.append(element("div", { className: "role" },
          iconElement(colours, alike[0]), element("span", {}, role), element("div", {}, ...buttons)));
      }
    }
  }
}
