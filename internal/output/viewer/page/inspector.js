// The panel of the selected entity: what it is doing, its fields, its orders and its events.

/** @import { Identity } from "./identity.js" */
/** @import { ColourName } from "./pen.js" */
/** @import { Entity, Scene } from "./scene.js" */
/** @import { Viewer } from "./viewer.js" */
import { button, element, find, offerChoices, redraw } from "./dom.js";
import { FieldTable, eventLine } from "./fields.js";
import { clamp, percent } from "./format.js";
import { iconElement } from "./icons.js";
import { identityOfPacked, shortName } from "./identity.js";
import { Log } from "./log.js";
import { healthColour } from "./pen.js";

export class Inspector {
  /** @param {Viewer} viewer @param {HTMLElement} root */
  constructor(viewer, root) {
    this.viewer = viewer;
    this.card = find(root, ".card");
    this.parts = find(root, ".parts");
    this.fields = new FieldTable(viewer, find(root, ".fields"));
    this.log = new Log(viewer, find(root, ".log"), event => viewer.visit(event.tick));
    this.showPart = offerChoices(this.parts, viewer.choices.part, value => viewer.choose("part", value));
  }

  show() {
    const { selected, scene, side, settings: { part } } = this.viewer, entity = scene.get(selected);
    this.showPart(part);
    this.parts.hidden = selected === null;
    this.fields.root.hidden = !entity || part !== "fields";
    this.log.root.hidden = selected === null || part === "fields";
    if (selected === null) {
      redraw(this.card, element("p", { className: "muted" }, "Click a unit or a building, or press N."));
      return;
    }
    redraw(this.card, ...entity ? this.#describe(entity) : this.#describeAbsent(selected));
    if (part !== "fields") {
      this.log.show(part + selected, () => side.events
        .filter(event => (event.kind === "order") === (part === "orders") && event.about.includes(selected)));
    } else if (entity) {
      this.fields.show(entity);
    }
  }

  /** @param {Entity} entity */
  #describe(entity) {
    const { viewer } = this, { scene, match, colours } = viewer, { stored, producer, built } = entity;
    const follow = Object.assign(button("follow", () => viewer.toggleFollow(), "Follow"), {
      ariaPressed: String(viewer.following), title: "Keep it in the middle (C)",
    });
    const name = element("div", {}, element("b", {}, scene.nameOf(entity.identity)),
      element("span", { className: "muted" }, `Slot ${entity.owner}, generation ${stored["id.generation"]}`));
    const health = stored.current_health / stored.max_health;
    /** @type {HTMLElement[]} */
    const parts = [
      element("div", { className: "title" }, iconElement(colours, entity), name, follow),
      gauge("Health", `${stored.current_health} of ${stored.max_health}`, health, healthColour(health)),
    ];
    if (built !== undefined) parts.push(gauge("Being built", percent(built), built, "muted"));
    for (let i = 0; producer && i < producer.entry_count; i++) {
      const entry = (/** @type {string} */ field) => producer[`entries[${i}].${field}`];
      const share = match.share(entry("unit_def_id"), entry("progress"));
      const label = `${entry("remaining_count")} × ${match.roleNameOf(entry("unit_def_id"))}`;
      parts.push(i === 0 ? gauge(`Makes ${label}`, percent(share), share, "muted") : element("p", {}, `Then ${label}`));
    }
    return [...parts, element("p", {}, activityOf(scene, entity))];
  }

  /** @param {Identity} identity */
  #describeAbsent(identity) {
    const { viewer } = this, { side, tick, match, playback } = viewer;
    const isItsOwn = (/** @type {string} */ kind) =>
      side.events.find(event => event.kind === kind && event.about[0] === identity);
    const spawned = isItsOwn("spawned"), removed = isItsOwn("removed");
    const reason = spawned && spawned.tick > tick ? spawned : removed && removed.tick <= tick ? removed : null;
    const holder = playback.scene.get(identity) ? match.reference :
      playback.comparisons.find(each => each.scene?.get(identity))?.client;
    return [
      element("div", { className: "title" }, element("b", {}, `${shortName(identity)} does not exist at this tick`)),
      holder ? element("p", {}, `Another state has it: ${holder.name}.`) : "",
      reason ? eventLine(viewer, reason) : "",
    ];
  }
}

/** @param {string} label @param {string} value @param {number} share @param {ColourName} colour */
function gauge(label, value, share, colour) {
  const bar = element("div");
  bar.style.setProperty("--share", percent(clamp(share || 0, 0, 1)));
  bar.style.setProperty("--fill", `var(--${colour})`);
  return element("div", { className: "gauge" }, element("span", {}, label), element("span", {}, value), bar);
}

/** Says what the entity's standing orders are. @param {Scene} scene @param {Entity} entity */
function activityOf(scene, entity) {
  const { stored, repair, site } = entity, target = scene.attackTargetOf(entity);
  const sites = [...scene.entities.values()]
    .filter(other => other.site && identityOfPacked(other.site.builder) === entity.identity)
    .map(other => scene.nameOf(other.identity));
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
