// Draws the scene, and finds what is under the pointer.
"use strict";

const LOSS_TICKS = 8;

class MapView {
  constructor(viewer, canvas) {
    this.viewer = viewer;
    this.canvas = canvas;
    this.camera = new Camera(canvas, viewer.match);
  }

  // The side of an entity's icon in pixels. Units stay large enough to see.
  sizeOf(entity) {
    const scale = this.camera.scale;
    if (entity.building) return Math.max(this.viewer.match.footprint * scale, 8);
    return Math.max(scale * 1.05, Math.min(scale * 2.4, 17), 9);
  }

  // Ten ticks a second would jerk, so slow playback glides from the tick before. A paused map is exact.
  positionOf({ identity, x, y }) {
    const { playing, sceneBefore, wanted, tick } = this.viewer;
    const before = playing && sceneBefore?.entities.get(identity);
    if (!before) return [x, y];
    const share = clamp(wanted - tick, 0, 1);
    return [before.x + (x - before.x) * share, before.y + (y - before.y) * share];
  }

  placeOf(place) {
    return this.camera.toScreen(...this.positionOf(place));
  }

  // Returns the entity at a pixel. A unit wins over the building that it stands beside.
  entityAt([x, y]) {
    let best = null, least = Infinity;
    for (const entity of this.viewer.scene.entities.values()) {
      const [ex, ey] = this.placeOf(entity), distance = Math.max(Math.abs(ex - x), Math.abs(ey - y));
      const rank = distance + (entity.building ? 1000 : 0);
      if (distance <= this.sizeOf(entity) / 2 + 3 && rank < least) [best, least] = [entity, rank];
    }
    return best;
  }

  draw() {
    const { match, scene, colours, fogTeam } = this.viewer;
    const selected = scene.entities.get(this.viewer.selected);
    this.camera.measure();
    if (selected && this.viewer.following) this.camera.centre(...this.positionOf(selected));
    this.pen = freshPen(this.canvas);
    this.colours = colours;
    this.drawGround(match);
    const everyone = Array.from({ length: match.teams }, (_, team) => team);
    const fog = fogTeam === "off" ? null : new Fog(match, scene.run, fogTeam === "all" ? everyone : [fogTeam]);
    fog?.draw(this.pen, colours, this.camera, fogTeam === "all" ? 0.3 : 0.6);
    this.drawFields(match, scene);
    if (selected) this.drawOrders(scene, selected);
    const inView = [...scene.entities.values()].filter(e => this.camera.sees(...this.placeOf(e), this.sizeOf(e)));
    inView.sort((a, b) => b.building - a.building);
    for (const entity of inView) {
      const unseen = fog && fogTeam !== "all" && entity.owner !== fogTeam && fog.at(entity.x, entity.y) !== VISIBLE;
      this.pen.globalAlpha = unseen ? 0.25 : 1;
      drawEntity(this.pen, colours, entity, ...this.placeOf(entity), this.sizeOf(entity));
      this.drawHealth(entity);
    }
    this.pen.globalAlpha = 1;
    this.labelFields(scene);
    if (scene.run === match.run) this.drawFighting(match, scene);
    this.viewer.comparisons.forEach(comparison => this.drawDifferences(comparison));
    if (selected) this.drawSelection(selected);
  }

  drawGround({ width, height }) {
    const { pen, camera, colours } = this;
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

  drawFields(match, scene) {
    const size = Math.max(this.camera.scale * 1.5, 14);
    for (const field of scene.fields) {
      const [x, y] = this.camera.toScreen(field.x + 0.5, field.y + 0.5);
      const share = Math.min(Number(field.remaining) / (match.reserves[field.index] || 1), 1);
      drawField(this.pen, this.colours, share, x, y, size);
    }
  }

  labelFields(scene) {
    for (const field of this.camera.scale >= 16 ? scene.fields : []) {
      const [x, y] = this.camera.toScreen(field.x + 0.5, field.y + 1.25);
      this.label(grouped(field.remaining), x, y + 9, this.colours.aetherium);
    }
  }

  drawHealth(entity) {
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

  // Draws a line for each hit of this tick, and a fading ring for each recent loss.
  drawFighting(match, scene) {
    const { pen, colours } = this, tick = scene.run.tick;
    for (const event of match.eventsBetween(tick - LOSS_TICKS + 1, tick)) {
      const subject = event.at ?? scene.entities.get(event.about[0]), attacker = scene.entities.get(event.about[1]);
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

  // Draws a dashed line to each place that the entity has to do with.
  drawOrders(scene, entity) {
    const { pen, colours } = this, { stored, producer, repair } = entity, owner = colours.slot(entity.owner);
    const middleOf = (x, y) => ({ x: x + 0.5, y: y + 0.5 });
    const field = scene.fields.find(each => each.field_id === stored.harvest_field_id);
    const aims = [
      [stored.is_moving && middleOf(stored["goal_cell.x"], stored["goal_cell.y"]), owner],
      [producer && { x: producer.rally_x / CELL, y: producer.rally_y / CELL }, owner],
      [field && middleOf(field.x, field.y), colours.aetherium],
      [repair && scene.entities.get(identityOfPacked(repair.target)), colours.healthy],
      [scene.attackTargetOf(entity), colours.trouble],
    ];
    pen.lineWidth = 1.5;
    for (const [aim, colour] of aims.filter(([each]) => each)) {
      pen.strokeStyle = colour;
      pen.setLineDash([3, 5]);
      strokeLine(pen, ...this.placeOf(entity), ...this.placeOf(aim));
      pen.setLineDash([]);
      strokeCircle(pen, ...this.placeOf(aim), 4);
    }
  }

  // Rings each entity that differs. Where the other run has it elsewhere, it is also drawn there, faintly.
  drawDifferences({ scene: clientScene, differences }) {
    const { pen, colours } = this, { scene, ownScene } = this.viewer;
    if (!clientScene || scene !== ownScene && scene !== clientScene) return;
    const otherScene = scene === ownScene ? clientScene : ownScene;
    for (const subject of differences.keys()) {
      const here = scene.entities.get(subject), there = otherScene.entities.get(subject), entity = here ?? there;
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

  drawSelection(entity) {
    const { pen, colours } = this, [x, y] = this.placeOf(entity);
    const reach = this.sizeOf(entity) / 2 + 6, arm = Math.min(reach / 2, 8);
    Object.assign(pen, { strokeStyle: colours.text, lineWidth: 2 });
    for (const [sx, sy] of [[-1, -1], [1, -1], [1, 1], [-1, 1]]) {
      const cornerX = x + sx * reach, cornerY = y + sy * reach;
      strokeLine(pen, cornerX, cornerY, cornerX - sx * arm, cornerY);
      strokeLine(pen, cornerX, cornerY, cornerX, cornerY - sy * arm);
    }
    this.label(this.viewer.scene.nameOf(entity.identity), x, y - reach - 7, colours.text);
  }

  label(text, x, y, colour) {
    const pen = this.pen;
    Object.assign(pen, { font: "600 11px system-ui, sans-serif", textAlign: "center", lineWidth: 4 });
    Object.assign(pen, { strokeStyle: this.colours.ground, fillStyle: colour });
    pen.strokeText(text, x, y);
    pen.fillText(text, x, y);
  }
}

function healthColour(share) {
  if (share > 0.6) return "healthy";
  return share > 0.3 ? "hurt" : "trouble";
}
