// How each role looks. Paths are in a box from -12 to 12, and units face right.

/** @import { Colours, Pen } from "./pen.js" */
/** @import { Entity } from "./scene.js" */
import { element } from "./dom.js";
import { freshPen } from "./pen.js";

/** What an icon shows of an entity. @typedef {Pick<Entity, "role" | "building" | "owner"> & Partial<Entity>} Looks */

const disc = (/** @type {number} */ r) => `M${-r} 0a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0z`;

/** A unit has a filled body and a stroked detail. @type {Record<string, [body: string, detail: string]>} */
const UNIT_ICONS = {
  Unit: [disc(7), ""],
  Builder: ["M10 0 5 9H-5L-10 0-5-9H5z", "M-4 0h8M0-4v8"],
  Harvester: ["M-11-7H4l7-3V10L4 7H-11z", "M-7 0l4-4 4 4-4 4z"],
  BasicInfantry: [disc(7.5), "M0 0h5"],
  AntiArmorInfantry: ["M11 0 0 9-9 0 0-9z", "M-1-3l3 3-3 3"],
  ScoutVehicle: ["M12 0-10 9-5 0-10-9z", ""],
  LightTank: ["M-10-7H7v5h5v4H7v5H-10z", disc(2.5) + "M3 0h4"],
  BattleTank: ["M-12-10H8v6h4v8H8v6H-12z", "M-7-4h7v8h-7zM0-2h8M0 2h8"],
  Artillery: ["M-11-10-1-6V-2.5H13v5H-1V6L-11 10z", "M-7 0H3"],
};

/** A building has a stroked symbol on its footprint. @type {Record<string, string>} */
const BUILDING_ICONS = {
  HQ: "M0-7 2-2 7-2 3 1.5 4.5 6.5 0 3.5-4.5 6.5-3 1.5-7-2-2-2z",
  Refinery: "M0-7 5-1 0 7-5-1zM-5-1H5",
  Power: "M2-7-5 1H0L-2 7 5-1H0z",
  Storage: "M-6-5H6V5H-6zM-6-1H6M-1.5 2h3",
  Barracks: "M-6-1 0-6 6-1M-6 5 0 0 6 5",
  VehicleFactory: "M-7 6V-2l4 3v-3l4 3V-6H6V6z",
  ResearchLab: "M-3-7h6M-2-7v5L-6 6H6L2-2v-5M-4 2h8",
  Radar: "M-5 5h.1M-5-1a6 6 0 0 1 6 6M-5-6A11 11 0 0 1 6 5",
  DefensePlatform: disc(4.5) + "M0-8v5M0 8v-5M-8 0h5M8 0h-5",
};

const ICON_BOX = 24;
/** @type {Record<string, Path2D>} */
const parsedPaths = {};

/** @param {string} text */
function parsedPath(text) {
  return parsedPaths[text] ??= new Path2D(text);
}

/**
 * Draws an entity around a point, in a square of size pixels.
 * @param {Pen} pen @param {Colours} colours @param {Looks} entity
 * @param {number} x @param {number} y @param {number} size
 */
export function drawEntity(pen, colours, entity, x, y, size) {
  pen.save();
  pen.translate(x, y);
  pen.scale(size / ICON_BOX, size / ICON_BOX);
  if (entity.building) drawBuilding(pen, colours, entity);
  else drawUnit(pen, colours, entity, size);
  pen.restore();
}

/** @param {Pen} pen @param {Colours} colours @param {Looks} entity @param {number} size */
function drawUnit(pen, colours, entity, size) {
  const [body, detail] = UNIT_ICONS[entity.role] ?? UNIT_ICONS.Unit;
  pen.rotate((entity.stored?.rotation ?? 0) / 65536 * 2 * Math.PI);
  pen.fillStyle = colours.slot(entity.owner);
  pen.strokeStyle = colours.ground;
  pen.lineWidth = 2;
  pen.stroke(parsedPath(body));
  pen.fill(parsedPath(body));
  pen.lineWidth = 1.6;
  if (size >= 14) pen.stroke(parsedPath(detail));
}

/** @param {Pen} pen @param {Colours} colours @param {Looks} entity */
function drawBuilding(pen, colours, entity) {
  const owner = colours.slot(entity.owner), footprint = new Path2D();
  footprint.roundRect(-11.5, -11.5, 23, 23, 3);
  pen.fillStyle = pen.strokeStyle = owner;
  pen.lineWidth = 1.4;
  if (entity.built !== undefined) {
    pen.save();
    pen.setLineDash([2, 2.5]);
    pen.lineWidth = 0.9;
    pen.stroke(footprint);
    pen.clip(footprint);
    pen.globalAlpha *= 0.3;
    pen.fillRect(-12, 12, ICON_BOX, -ICON_BOX * entity.built);
    pen.restore();
  } else {
    pen.fill(footprint);
    pen.strokeStyle = colours.ground;
  }
  pen.stroke(parsedPath(BUILDING_ICONS[entity.role] ?? ""));
}

/**
 * Draws an Aetherium field, filled to the share that is left of it.
 * @param {Pen} pen @param {Colours} colours @param {number} share
 * @param {number} x @param {number} y @param {number} size
 */
export function drawField(pen, colours, share, x, y, size) {
  const crystals = parsedPath("M0-12 4.5-4 3 9H-3L-4.5-4zM-11-3-6 0-4.5 9H-8zM11-5 9 9H4.5L6.5-1z");
  pen.save();
  pen.translate(x, y);
  pen.scale(size / ICON_BOX, size / ICON_BOX);
  pen.fillStyle = pen.strokeStyle = share > 0 ? colours.aetherium : colours.muted;
  pen.lineWidth = 1.2;
  pen.stroke(crystals);
  pen.clip(crystals);
  pen.fillRect(-12, 9, ICON_BOX, -21 * share);
  pen.restore();
}

/** Returns an entity's icon as an element, facing right. @param {Colours} colours @param {Looks} entity */
export function iconElement(colours, { role, building, owner }) {
  const canvas = element("canvas", { className: "icon" });
  // A canvas's pixels are not compared by redraw, so this stands for them.
  canvas.dataset.icon = `${role} ${colours.slot(owner)}`;
  drawEntity(freshPen(canvas, 40, 40), colours, { role, building, owner }, 20, 20, 36);
  return canvas;
}
