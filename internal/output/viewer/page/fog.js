// Reads and draws the fog of war. fog.go describes its table.
"use strict";

const UNEXPLORED = 0, EXPLORED = 1, VISIBLE = 2;
const CELLS_PER_NUMBER = 16;

// Returns a team's stored value of each cell, row by row.
function fogCells({ width, height }, run, team) {
  const { start, row_size: rowSize } = run.tables.fog, cells = new Uint8Array(width * height);
  for (let y = 0; y < height; y++) {
    const seen = start + (2 * team * height + y) * rowSize, now = seen + height * rowSize;
    for (let x = 0; x < width; x++) {
      const number = Math.floor(x / CELLS_PER_NUMBER), bit = x % CELLS_PER_NUMBER;
      cells[y * width + x] = (run.vector[seen + number] >> bit & 1) + (run.vector[now + number] >> bit & 1);
    }
  }
  return cells;
}

// The fog that is left where several teams look together. What only one of them sees has a tint of its colour.
class Fog {
  static layer = element("canvas");

  constructor(match, run, teams) {
    this.width = match.width;
    this.height = match.height;
    this.teams = teams.map(team => ({ team, cells: fogCells(match, run, team) }));
  }

  storedAt(cell) {
    return this.teams.reduce((most, { cells }) => Math.max(most, cells[cell]), UNEXPLORED);
  }

  at(x, y) {
    const row = clamp(Math.floor(y), 0, this.height - 1), column = clamp(Math.floor(x), 0, this.width - 1);
    return this.storedAt(row * this.width + column);
  }

  draw(pen, colours, camera, strength) {
    const opacity = { [UNEXPLORED]: strength, [EXPLORED]: strength / 2, [VISIBLE]: 0 };
    this.paint(pen, camera, colours.fog, cell => opacity[this.storedAt(cell)]);
    for (const { team, cells } of this.teams) {
      const seesAlone = cell => this.teams.every(each => (each.cells[cell] === VISIBLE) === (each.cells === cells));
      this.paint(pen, camera, colours.slot(team), cell => seesAlone(cell) ? 0.07 : 0);
    }
  }

  // Covers each cell with the colour, at the opacity that opacityOf gives it.
  paint(pen, camera, colour, opacityOf) {
    const { width, height } = this, image = new ImageData(width, height);
    for (let cell = 0; cell < width * height; cell++) image.data[4 * cell + 3] = 255 * opacityOf(cell);
    const layer = Object.assign(Fog.layer, { width, height }).getContext("2d");
    layer.putImageData(image, 0, 0);
    layer.globalCompositeOperation = "source-in";
    layer.fillStyle = colour;
    layer.fillRect(0, 0, width, height);
    pen.imageSmoothingEnabled = false;
    pen.drawImage(Fog.layer, ...camera.toScreen(0, 0), width * camera.scale, height * camera.scale);
  }
}
