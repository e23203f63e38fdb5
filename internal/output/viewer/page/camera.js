// Which part of the map is in view, and the gestures that change it.
"use strict";

const MOST_PIXELS_PER_CELL = 160;
const CLICK_SLACK = 4;

class Camera {
  constructor(canvas, match) {
    this.canvas = canvas;
    this.match = match;
    this.fit();
  }

  // Takes the canvas's present size. A zoom of 1 always shows the whole map.
  measure() {
    this.width = Math.max(this.canvas.clientWidth, 40);
    this.height = Math.max(this.canvas.clientHeight, 40);
    this.fitted = Math.min((this.width - 24) / this.match.width, (this.height - 24) / this.match.height);
  }

  // The pixels to a cell.
  get scale() {
    return this.fitted * this.zoom;
  }

  fit() {
    this.measure();
    this.zoom = 1;
    this.centre(this.match.width / 2, this.match.height / 2);
  }

  centre(x, y) {
    this.x = clamp(x, 0, this.match.width);
    this.y = clamp(y, 0, this.match.height);
  }

  // Zooms so that about this many cells fit the shorter side.
  showCells(cells) {
    this.zoomBy(Math.min(this.width, this.height) / cells / this.scale);
  }

  toScreen(x, y) {
    return [this.width / 2 + (x - this.x) * this.scale, this.height / 2 + (y - this.y) * this.scale];
  }

  toMap(x, y) {
    return [this.x + (x - this.width / 2) / this.scale, this.y + (y - this.height / 2) / this.scale];
  }

  sees(x, y, margin) {
    return x > -margin && y > -margin && x < this.width + margin && y < this.height + margin;
  }

  panBy(pixelsX, pixelsY) {
    this.centre(this.x + pixelsX / this.scale, this.y + pixelsY / this.scale);
  }

  // Keeps the point of the map that is under the given pixel there.
  zoomBy(factor, x = this.width / 2, y = this.height / 2) {
    const anchor = this.toMap(x, y);
    this.zoom = clamp(this.zoom * factor, 1, Math.max(MOST_PIXELS_PER_CELL / this.fitted, 1));
    const [movedX, movedY] = this.toScreen(...anchor);
    this.panBy(movedX - x, movedY - y);
  }

  // Drag pans, and the wheel or two fingers zoom. A press that hardly moves is a click.
  listen({ moved, dragged, clicked, pointed }) {
    const canvas = this.canvas, pointers = new Map();
    let travelled = 0;
    canvas.onpointerdown = event => {
      canvas.setPointerCapture(event.pointerId);
      pointers.set(event.pointerId, [event.offsetX, event.offsetY]);
      travelled = pointers.size > 1 ? Infinity : 0;
    };
    canvas.onpointermove = event => {
      const now = [event.offsetX, event.offsetY], before = pointers.get(event.pointerId);
      if (!before) return pointed(now);
      pointers.set(event.pointerId, now);
      travelled += Math.hypot(now[0] - before[0], now[1] - before[1]);
      if (travelled <= CLICK_SLACK) return;
      const other = [...pointers.values()].find(point => point !== now);
      const span = point => Math.max(Math.hypot(point[0] - other[0], point[1] - other[1]), 1);
      if (other) this.zoomBy(span(now) / span(before), ...other);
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
      moved();
    }, { passive: false });
  }
}
