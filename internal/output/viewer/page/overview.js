// The small picture of the whole map that shows, while zoomed in, where the view is.

/** @import { Viewer } from "./viewer.js" */
import { freshPen } from "./pen.js";

export class Overview {
  /** @param {Viewer} viewer @param {HTMLCanvasElement} canvas */
  constructor(viewer, canvas) {
    this.viewer = viewer;
    this.canvas = canvas;
    canvas.style.aspectRatio = String(Math.max(viewer.match.width / viewer.match.height, 1));
    canvas.onpointerdown = canvas.onpointermove = event => {
      if (event.buttons === 0) return;
      viewer.camera.centre(event.offsetX / this.scale, event.offsetY / this.scale);
      viewer.update({ following: false });
    };
  }

  /** The pixels to a cell. */
  get scale() {
    return this.canvas.clientWidth / Math.max(this.viewer.match.width, this.viewer.match.height);
  }

  draw() {
    const { camera, colours, scene } = this.viewer;
    this.canvas.hidden = camera.zoom < 1.4;
    if (this.canvas.hidden) return;
    const pen = freshPen(this.canvas), scale = this.scale;
    /** @param {number} x @param {number} y @param {number} size @param {string} colour */
    const dot = (x, y, size, colour) => {
      pen.fillStyle = colour;
      pen.fillRect(x * scale - size / 2, y * scale - size / 2, size, size);
    };
    pen.fillStyle = colours.surface;
    pen.fillRect(0, 0, this.canvas.clientWidth, this.canvas.clientHeight);
    for (const { x, y } of scene.fields) dot(x, y, 3, colours.aetherium);
    for (const { x, y, building, owner } of scene.entities.values()) dot(x, y, building ? 3.5 : 2, colours.slot(owner));
    const [left, top] = camera.toMap(0, 0), shrink = scale / camera.scale;
    pen.strokeStyle = colours.text;
    pen.strokeRect(left * scale, top * scale, camera.width * shrink, camera.height * shrink);
  }
}
