// The small picture of the whole map that shows, while zoomed in, where the view is.
"use strict";

class Overview {
  constructor(viewer, canvas) {
    this.viewer = viewer;
    this.canvas = canvas;
    canvas.style.aspectRatio = Math.max(viewer.match.width / viewer.match.height, 1);
    canvas.onpointerdown = canvas.onpointermove = event => {
      if (event.buttons === 0) return;
      viewer.camera.centre(event.offsetX / this.scale, event.offsetY / this.scale);
      viewer.update({ following: false });
    };
  }

  // The pixels to a cell.
  get scale() {
    return this.canvas.clientWidth / Math.max(this.viewer.match.width, this.viewer.match.height);
  }

  draw() {
    const { camera, colours, scene } = this.viewer;
    this.canvas.hidden = camera.zoom < 1.4;
    if (this.canvas.hidden) return;
    const pen = freshPen(this.canvas), scale = this.scale;
    const dot = ({ x, y }, size, colour) => {
      pen.fillStyle = colour;
      pen.fillRect(x * scale - size / 2, y * scale - size / 2, size, size);
    };
    pen.fillStyle = colours.surface;
    pen.fillRect(0, 0, this.canvas.clientWidth, this.canvas.clientHeight);
    for (const field of scene.fields) dot(field, 3, colours.aetherium);
    for (const entity of scene.entities.values()) dot(entity, entity.building ? 3.5 : 2, colours.slot(entity.owner));
    const [left, top] = camera.toMap(0, 0), shrink = scale / camera.scale;
    pen.strokeStyle = colours.text;
    pen.strokeRect(left * scale, top * scale, camera.width * shrink, camera.height * shrink);
  }
}
