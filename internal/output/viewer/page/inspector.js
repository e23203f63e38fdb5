// The panel of the selected entity: what it is doing, its fields, its orders and its events.
"use strict";

class Inspector {
  constructor(viewer, root) {
    this.viewer = viewer;
    this.card = root.querySelector(".card");
    this.fields = root.querySelector(".fields");
    this.parts = root.querySelector(".parts");
    this.log = new Log(viewer, root.querySelector(".log"));
    this.part = "fields";
    const parts = [["fields", "Fields"], ["orders", "Orders"], ["events", "Events"]];
    this.showPart = offerChoices(this.parts, parts, part => {
      this.part = part;
      viewer.render();
    });
  }

  show() {
    const { selected, scene, match } = this.viewer, entity = scene.entities.get(selected), part = this.part;
    this.showPart(part);
    this.parts.hidden = selected === null;
    this.fields.hidden = selected === null || part !== "fields";
    this.log.root.hidden = selected === null || part === "fields";
    if (selected === null) {
      redraw(this.card, element("p", { className: "muted" }, "Click a unit or a building, or press N."));
      return;
    }
    redraw(this.card, ...entity ? this.describe(entity) : this.describeAbsent(selected));
    if (part === "fields") {
      redraw(this.fields, element("table", {}, ...entity ? this.fieldRows(entity) : []));
    } else {
      const isListed = event => (event.kind === "order") === (part === "orders") && event.about.includes(selected);
      this.log.show(part + selected, () => match.events.filter(isListed));
    }
  }

  describe(entity) {
    const { scene, match, colours, following } = this.viewer, { stored } = entity;
    const follow = element("button", { ariaPressed: following, title: "Keep it in the middle (C)" }, "Follow");
    follow.dataset.action = "toggleFollow";
    const name = element("div", {}, element("b", {}, scene.nameOf(entity.identity)),
      element("span", { className: "muted" }, `Slot ${entity.owner}, generation ${stored["id.generation"]}`));
    const health = stored.current_health / stored.max_health;
    const parts = [
      element("div", { className: "title" }, iconElement(colours, entity), name, follow),
      gauge("Health", `${stored.current_health} of ${stored.max_health}`, health, healthColour(health)),
    ];
    if (entity.site) parts.push(gauge("Being built", percent(entity.built), entity.built, "muted"));
    for (let i = 0; i < (entity.producer?.entry_count ?? 0); i++) {
      const entry = field => entity.producer[`entries[${i}].${field}`];
      const share = match.share(entry("unit_def_id"), entry("progress"));
      const label = `${entry("remaining_count")} × ${match.roleName(match.definitions[entry("unit_def_id")]?.role)}`;
      parts.push(i === 0 ? gauge(`Makes ${label}`, percent(share), share, "muted") : element("p", {}, `Then ${label}`));
    }
    return [...parts, element("p", {}, activityOf(scene, entity))];
  }

  describeAbsent(identity) {
    const { match, tick } = this.viewer;
    const find = kind => match.events.find(event => event.kind === kind && event.about[0] === identity);
    const spawned = find("spawned"), removed = find("removed");
    const reason = spawned?.tick > tick ? spawned : removed?.tick <= tick ? removed : null;
    return [
      element("div", { className: "title" }, element("b", {}, `${shortName(identity)} does not exist at this tick`)),
      element("p", {}, reason ? `Tick ${reason.tick} (${matchTime(reason.tick)}): ${reason.text}` : ""),
    ];
  }

  fieldRows(entity) {
    const { match, scene, comparisons } = this.viewer;
    const differing = comparisons.flatMap(each => each.differences?.get(entity.identity) ?? []).map(([name]) => name);
    const parts = { entities: entity.stored, sites: entity.site, repairs: entity.repair, producers: entity.producer };
    return Object.entries(parts).filter(([, stored]) => stored).flatMap(([table, stored]) => {
      const isUnusedEntry = column => /^entries\[(\d+)/.exec(column.name)?.[1] >= stored.entry_count;
      return scene.run.tables[table].columns.slice(1).filter(column => !isUnusedEntry(column)).map(column => {
        const row = tableRow("td", [column.name, match.describe(column, stored[column.name])]);
        row.classList.toggle("differs", differing.includes(column.name));
        return row;
      });
    });
  }
}

function percent(share) {
  return Math.floor(share * 100) + "%";
}

function gauge(label, value, share, colour) {
  const bar = element("div");
  bar.style.setProperty("--share", percent(clamp(share || 0, 0, 1)));
  bar.style.setProperty("--fill", `var(--${colour})`);
  return element("div", { className: "gauge" }, element("span", {}, label), element("span", {}, value), bar);
}

// Says what the entity's standing orders are.
function activityOf(scene, entity) {
  const { stored, repair, site } = entity, target = scene.attackTargetOf(entity);
  const isItsSite = other => other.site && identityOfPacked(other.site.builder) === entity.identity;
  const sites = [...scene.entities.values()].filter(isItsSite).map(other => scene.nameOf(other.identity));
  const sentences = [
    stored.is_moving && `Moves to ${stored["goal_cell.x"]},${stored["goal_cell.y"]}.`,
    target && `Its target is ${scene.nameOf(target.identity)}.`,
    stored.harvest_field_id && `Its field is ${stored.harvest_field_id}.`,
    stored.cargo_ae && `${stored.is_returning_cargo ? "Returns with" : "Carries"} ${stored.cargo_ae} AE.`,
    repair && `Is to repair ${scene.nameOf(identityOfPacked(repair.target))}.`,
    sites.length && `Is to build ${sites.join(", ")}.`,
    site && (site.builder ? `Its builder is ${shortName(identityOfPacked(site.builder))}.` : "It has no builder."),
  ];
  return sentences.filter(Boolean).join(" ") || (entity.building ? "" : "It has no order.");
}
