// Draws the scene, and finds what is under the pointer.

/** @import { Comparison } from "./comparison.js" */
/** @import { Point } from "./data.js" */
/** @import { Entity, Place } from "./scene.js" */
/** @import { Viewer } from "./viewer.js" */
import { identityIn } from "./comparison.js";
import { find, showText } from "./dom.js";
import { Fog } from "./fog.js";
import { CELL, clamp, grouped } from "./format.js";
import { drawEntity, drawField } from "./icons.js";
import { identityOfPacked } from "./identity.js";
import { freshPen, haloText, healthColour, penOf, strokeCircle, strokeCross, strokeLine } from "./pen.js";

const LOSS_TICKS = 8;

export class MapView {
  /** @param {Viewer} viewer */
  constructor(viewer) {
    this.viewer = viewer;
    this.camera = viewer.camera;
    this.pen = penOf(viewer.camera.canvas);
    this.camera.listen({
      zoomed: () => viewer.update(),
      dragged: () => viewer.update({ following: false }),
      clicked: point => viewer.select(this.#entityAt(point)?.identity ?? null),
      pointed: point => this.#showPointed(point),
    });
  }

  get colours() {
    return this.viewer.colours;
  }

  /** The side of an entity's icon in pixels. Units stay large enough to see. @param {Entity} entity */
  sizeOf(entity) {
    const scale = this.camera.scale;
    if (entity.building) return Math.max(this.viewer.match.footprint * scale, 8);
    return Math.max(scale * 1.05, Math.min(scale * 2.4, 17), 9);
  }

  /**
   * Ten ticks a second would jerk, so slow playback glides from the tick before. A paused map is exact.
   * @param {Place} place @returns {Point}
   */
  #positionOf({ identity, x, y }) {
    const { playing, sceneBefore, wanted, tick } = this.viewer.playback;
    const before = playing && sceneBefore?.get(identity);
    if (!before) return [x, y];
    const share = clamp(wanted - tick, 0, 1);
    return [before.x + (x - before.x) * share, before.y + (y - before.y) * share];
  }

  /** Gives the pixel of a place. @param {Place} place */
  placeOf(place) {
    return this.camera.toScreen(...this.#positionOf(place));
  }

  /** Returns the entity at a pixel. A unit wins over the building that it stands beside. @param {Point} point */
  #entityAt([x, y]) {
    let best = null, least = Infinity;
    for (const entity of this.viewer.scene.entities.values()) {
      const [ex, ey] = this.placeOf(entity), distance = Math.max(Math.abs(ex - x), Math.abs(ey - y));
      const rank = distance + (entity.building ? 1000 : 0);
      if (distance <= this.sizeOf(entity) / 2 + 3 && rank < least) [best, least] = [entity, rank];
    }
    return best;
  }

  /** @param {Point | null} point */
  #showPointed(point) {
    const { scene, root } = this.viewer, entity = point && this.#entityAt(point), label = find(root, ".pointed");
    this.camera.canvas.classList.toggle("pointing", Boolean(entity));
    if (!point) return showText(label, "");
    const [x, y] = this.camera.toMap(...point).map(Math.floor);
    const field = scene.fields.find(each => Math.abs(each.x - x) <= 1 && Math.abs(each.y - y) <= 1);
    const fieldName = field && `Field ${field.field_id}, ${grouped(scene.remainingIn(field))} AE`;
    showText(label, [entity ? scene.nameOf(entity.identity) : fieldName, `cell ${x},${y}`].filter(Boolean).join(" · "));
  }

  draw() {
    const { camera, colours, viewer } = this, { match, scene, settings, playback, comparison } = viewer;
    const selected = scene.get(viewer.selected), compared = comparison?.scene ? [comparison] : playback.comparisons;
    camera.measure();
    if (selected && viewer.following) camera.centre(...this.#positionOf(selected));
    const pen = freshPen(camera.canvas);
    this.#drawGround();
    const team = Number(settings.fog), isOneTeam = Number.isInteger(team);
    const teams = isOneTeam ? [team] : Array.from({ length: match.teams }, (_, each) => each);
    const fog = new Fog(scene, teams);
    if (settings.fog !== "off") fog.draw(pen, colours, camera, isOneTeam ? 0.6 : 0.3);
    for (const each of compared) {
      const other = each === comparison ? playback.scene : each.scene;
      if (each.scene && other) fog.drawDifferences(pen, colours, camera, new Fog(other, teams));
    }
    this.#drawFields();
    if (selected) this.#drawOrders(selected);
    const inView = [...scene.entities.values()].filter(each => camera.sees(...this.placeOf(each), this.sizeOf(each)));
    for (const entity of inView.sort((a, b) => Number(b.building) - Number(a.building))) {
      pen.globalAlpha = isOneTeam && entity.owner !== team && fog.hides(entity) ? 0.25 : 1;
      drawEntity(pen, colours, entity, ...this.placeOf(entity), this.sizeOf(entity));
      this.#drawHealth(entity);
    }
    pen.globalAlpha = 1;
    this.#labelFields();
    // The reference's hits are not drawn on a client's state.
    if (!comparison?.scene || comparison.client.side) this.#drawFighting();
    for (const each of compared) this.#drawDifferences(each);
    if (selected) this.#drawSelection(selected);
  }

  #drawGround() {
    const { pen, camera, colours } = this, { width, height } = camera.map;
    const [left, top] = camera.toScreen(0, 0), [right, bottom] = camera.toScreen(width, height);
    pen.fillStyle = colours.outside;
    pen.fillRect(0, 0, camera.width, camera.height);
    pen.fillStyle = colours.ground;
    pen.fillRect(left, top, right - left, bottom - top);
    pen.fillStyle = colours.muted;
    for (const step of [1, 8, 64].filter(cells => cells * camera.scale >= 12)) {
      pen.globalAlpha = 0.1;
      for (let x = 0; x <= width; x += step) pen.fillRect(Math.round(left + x * camera.scale), top, 1, bottom - top);
      for (let y = 0; y <= height; y += step) pen.fillRect(left, Math.round(top + y * camera.scale), right - left, 1);
    }
    pen.globalAlpha = 1;
  }

  #drawFields() {
    const { match, scene } = this.viewer, size = Math.max(this.camera.scale * 1.5, 14);
    for (const field of scene.fields) {
      const [x, y] = this.camera.toScreen(field.x + 0.5, field.y + 0.5);
      const share = Math.min(field.remaining / (match.reserves[field.index] || 1), 1);
      drawField(this.pen, this.colours, share, x, y, size);
    }
  }

  #labelFields() {
    const { scene } = this.viewer;
    for (const field of this.camera.scale >= 16 ? scene.fields : []) {
      const [x, y] = this.camera.toScreen(field.x + 0.5, field.y + 1.25);
      this.#label(grouped(scene.remainingIn(field)), x, y + 9, this.colours.aetherium);
    }
  }

  /** @param {Entity} entity */
  #drawHealth(entity) {
    const { current_health: health, max_health: most } = entity.stored;
    if (health >= most || entity.site) return;
    const { pen, colours } = this, [x, y] = this.placeOf(entity), size = this.sizeOf(entity);
    const share = clamp(health / most, 0, 1), width = size * 0.9, height = clamp(size / 9, 2, 4);
    const top = y - size / 2 - height - 1;
    pen.fillStyle = colours.border;
    pen.fillRect(x - width / 2, top, width, height);
    pen.fillStyle = colours[healthColour(share)];
    pen.fillRect(x - width / 2, top, width * share, height);
  }

  /** Draws a line for each hit of this tick, and a fading ring for each recent loss. */
  #drawFighting() {
    const { pen, colours } = this, { scene, side, tick } = this.viewer;
    for (const event of side.eventsBetween(tick - LOSS_TICKS + 1, tick)) {
      const subject = event.at ?? scene.get(event.about[0]), attacker = scene.get(event.about[1]);
      if (!subject) continue;
      const place = this.placeOf(subject);
      if (event.kind === "removed") {
        const age = (tick - event.tick) / LOSS_TICKS;
        Object.assign(pen, { globalAlpha: 1 - age, lineWidth: 2, strokeStyle: colours.slot(event.slot) });
        strokeCircle(pen, ...place, Math.max(this.camera.scale, 7) * (0.4 + age));
      } else if (event.kind === "hit" && attacker && event.tick === tick) {
        Object.assign(pen, { globalAlpha: 0.8, lineWidth: 1.5, strokeStyle: colours.slot(attacker.owner) });
        strokeLine(pen, ...this.placeOf(attacker), ...place);
      }
    }
    pen.globalAlpha = 1;
  }

  /** Draws a dashed line to each place that the entity has to do with. @param {Entity} entity */
  #drawOrders(entity) {
    const { pen, colours } = this, { scene } = this.viewer;
    const { stored, producer, repair } = entity, owner = colours.slot(entity.owner);
    const middleOf = (/** @type {number} */ x, /** @type {number} */ y) => ({ x: x + 0.5, y: y + 0.5 });
    const field = scene.fields.find(each => each.field_id === stored.harvest_field_id);
    /** @type {[aim: Place | 0 | undefined, colour: string][]} */
    const aims = [
      [stored.is_moving && middleOf(stored["goal_cell.x"], stored["goal_cell.y"]), owner],
      [producer && { x: producer.rally_x / CELL, y: producer.rally_y / CELL }, owner],
      [field && middleOf(field.x, field.y), colours.aetherium],
      [repair && scene.get(identityOfPacked(repair.target)), colours.healthy],
      [scene.attackTargetOf(entity), colours.trouble],
    ];
    pen.lineWidth = 1.5;
    for (const [aim, colour] of aims) {
      if (!aim) continue;
      pen.strokeStyle = colour;
      pen.setLineDash([3, 5]);
      strokeLine(pen, ...this.placeOf(entity), ...this.placeOf(aim));
      pen.setLineDash([]);
      strokeCircle(pen, ...this.placeOf(aim), 4);
    }
  }

  /**
   * Rings each entity that differs. Where the other state has it elsewhere, it is also drawn there, faintly.
   * @param {Comparison} comparison
   */
  #drawDifferences({ scene, differences }) {
    const { pen, colours } = this, { playback, numbering } = this.viewer;
    for (const subject of differences?.subjects ?? []) {
      const both = [playback.scene.get(identityIn(subject, "reference")), scene?.get(identityIn(subject, "client"))];
      const [here, there] = numbering === "client" ? both.reverse() : both, entity = here ?? there;
      if (!entity) continue;
      const place = this.placeOf(entity), size = this.sizeOf(entity);
      Object.assign(pen, { strokeStyle: colours.trouble, lineWidth: 2 });
      if (there) {
        strokeLine(pen, ...place, ...this.placeOf(there));
        pen.globalAlpha = 0.4;
        drawEntity(pen, colours, there, ...this.placeOf(there), size);
        pen.globalAlpha = 1;
      } else {
        strokeCross(pen, ...place, size * 0.4);
      }
      strokeCircle(pen, ...place, size * (entity.building ? 0.72 : 0.58));
    }
  }

  /** @param {Entity} entity */
  #drawSelection(entity) {
    const { pen, colours } = this, [x, y] = this.placeOf(entity);
    const reach = this.sizeOf(entity) / 2 + 6, arm = Math.min(reach / 2, 8);
    Object.assign(pen, { strokeStyle: colours.text, lineWidth: 2 });
    for (const [sx, sy] of [[-1, -1], [1, -1], [1, 1], [-1, 1]]) {
      const cornerX = x + sx * reach, cornerY = y + sy * reach;
      strokeLine(pen, cornerX, cornerY, cornerX - sx * arm, cornerY);
      strokeLine(pen, cornerX, cornerY, cornerX, cornerY - sy * arm);
    }
    this.#label(this.viewer.scene.nameOf(entity.identity), x, y - reach - 7, colours.text);
  }

  /** @param {string} text @param {number} x @param {number} y @param {string} colour */
  #label(text, x, y, colour) {
    Object.assign(this.pen, { font: "600 11px system-ui, sans-serif", textAlign: "center" });
    Object.assign(this.pen, { strokeStyle: this.colours.ground, fillStyle: colour });
    haloText(this.pen, text, x, y);
  }
}
