// Which part of the map is in view, and the gestures that change it.

/** @import { Point } from "./data.js" */
/** @import { Place } from "./scene.js" */
import { clamp } from "./format.js";

const MOST_PIXELS_PER_CELL = 160;
const CLICK_SLACK = 4;

// The overlays lie along the edges, so a place within this share of an edge may be covered.
const EDGE_SHARE = 0.12;

export class Camera {
  /** The place in the middle, in cells. */
  x = 0;
  y = 0;
  /** A zoom of 1 shows the whole map. */
  zoom = 1;
  /** The canvas's size in pixels. */
  width = 0;
  height = 0;
  #scaleOfWholeMap = 1;

  /** @param {HTMLCanvasElement} canvas @param {{width: number, height: number}} map */
  constructor(canvas, map) {
    this.canvas = canvas;
    this.map = map;
    this.fit();
  }

  /** Takes the canvas's present size. */
  measure() {
    this.width = Math.max(this.canvas.clientWidth, 40);
    this.height = Math.max(this.canvas.clientHeight, 40);
    this.#scaleOfWholeMap = Math.min((this.width - 24) / this.map.width, (this.height - 24) / this.map.height);
  }

  /** The pixels to a cell. */
  get scale() {
    return this.#scaleOfWholeMap * this.zoom;
  }

  /** The cells across the shorter side. */
  get cells() {
    return Math.min(this.width, this.height) / this.scale;
  }

  get isFitted() {
    return this.zoom === 1 && this.x === this.map.width / 2 && this.y === this.map.height / 2;
  }

  fit() {
    this.measure();
    this.zoom = 1;
    this.centre(this.map.width / 2, this.map.height / 2);
  }

  /** @param {number} x @param {number} y */
  centre(x, y) {
    this.x = clamp(x, 0, this.map.width);
    this.y = clamp(y, 0, this.map.height);
  }

  /** Zooms so that about this many cells fit the shorter side. @param {number} cells */
  showCells(cells) {
    this.zoomBy(this.cells / cells);
  }

  /** @param {number} x @param {number} y @returns {Point} */
  toScreen(x, y) {
    return [this.width / 2 + (x - this.x) * this.scale, this.height / 2 + (y - this.y) * this.scale];
  }

  /** @param {number} x @param {number} y @returns {Point} */
  toMap(x, y) {
    return [this.x + (x - this.width / 2) / this.scale, this.y + (y - this.height / 2) / this.scale];
  }

  /** Reports whether a pixel is on the canvas, or near. @param {number} x @param {number} y @param {number} margin */
  sees(x, y, margin) {
    return x > -margin && y > -margin && x < this.width + margin && y < this.height + margin;
  }

  /** @param {Place} place */
  showsWell({ x, y }) {
    return this.isFitted || this.sees(...this.toScreen(x, y), -EDGE_SHARE * Math.min(this.width, this.height));
  }

  /** @param {number} pixelsX @param {number} pixelsY */
  panBy(pixelsX, pixelsY) {
    this.centre(this.x + pixelsX / this.scale, this.y + pixelsY / this.scale);
  }

  /** Keeps the point of the map that is under the given pixel there. @param {number} factor */
  zoomBy(factor, x = this.width / 2, y = this.height / 2) {
    const anchor = this.toMap(x, y);
    this.zoom = clamp(this.zoom * factor, 1, Math.max(MOST_PIXELS_PER_CELL / this.#scaleOfWholeMap, 1));
    const [movedX, movedY] = this.toScreen(...anchor);
    this.panBy(movedX - x, movedY - y);
  }

  /**
   * Drag pans, and the wheel or two fingers zoom. A press that hardly moves is a click.
   * @param {object} listeners
   * @param {() => void} listeners.zoomed
   * @param {() => void} listeners.dragged
   * @param {(point: Point) => void} listeners.clicked
   * @param {(point: Point | null) => void} listeners.pointed
   */
  listen({ zoomed, dragged, clicked, pointed }) {
    const canvas = this.canvas, pointers = /** @type {Map<number, Point>} */ (new Map());
    let travelled = 0;
    canvas.onpointerdown = event => {
      canvas.setPointerCapture(event.pointerId);
      pointers.set(event.pointerId, [event.offsetX, event.offsetY]);
      travelled = pointers.size > 1 ? Infinity : 0;
    };
    canvas.onpointermove = event => {
      const now = /** @type {Point} */ ([event.offsetX, event.offsetY]), before = pointers.get(event.pointerId);
      if (!before) return pointed(now);
      pointers.set(event.pointerId, now);
      travelled += Math.hypot(now[0] - before[0], now[1] - before[1]);
      if (travelled <= CLICK_SLACK) return;
      const other = [...pointers.values()].find(point => point !== now);
      if (other) this.zoomBy(spanOf(now, other) / spanOf(before, other), ...other);
      else this.panBy(before[0] - now[0], before[1] - now[1]);
      dragged();
    };
    canvas.onpointerup = event => {
      if (pointers.delete(event.pointerId) && travelled <= CLICK_SLACK) clicked([event.offsetX, event.offsetY]);
    };
    canvas.onpointercancel = event => pointers.delete(event.pointerId);
    canvas.onpointerleave = () => pointed(null);
    canvas.addEventListener("wheel", event => {
      // On a page that scrolls, the wheel is left to the page until the map has been clicked.
      const scrolls = document.documentElement.scrollHeight > innerHeight;
      if (scrolls && document.activeElement !== canvas && !event.ctrlKey) return;
      event.preventDefault();
      const pixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? event.deltaY : event.deltaY * 30;
      this.zoomBy(Math.exp(-pixels * (event.ctrlKey ? 0.01 : 0.002)), event.offsetX, event.offsetY);
      zoomed();
    }, { passive: false });
  }
}

/** @param {Point} a @param {Point} b */
function spanOf(a, b) {
  return Math.max(Math.hypot(a[0] - b[0], a[1] - b[1]), 1);
}
