// Draws the fog of war.

/** @import { Camera } from "./camera.js" */
/** @import { Colours, Pen } from "./pen.js" */
/** @import { Place, Scene } from "./scene.js" */
import { element } from "./dom.js";
import { clamp } from "./format.js";
import { penOf } from "./pen.js";

const UNEXPLORED = 0, EXPLORED = 1, VISIBLE = 2;

const cellLayer = element("canvas");

/**
 * Covers each cell of the map with a colour, at the opacity that opacityOf gives it.
 * @param {Pen} pen @param {Camera} camera @param {string} colour @param {(cell: number) => number} opacityOf
 */
function paintCells(pen, camera, colour, opacityOf) {
  const { width, height } = camera.map, image = new ImageData(width, height);
  for (let cell = 0; cell < width * height; cell++) image.data[4 * cell + 3] = 255 * opacityOf(cell);
  const layer = penOf(Object.assign(cellLayer, { width, height }));
  layer.putImageData(image, 0, 0);
  layer.globalCompositeOperation = "source-in";
  layer.fillStyle = colour;
  layer.fillRect(0, 0, width, height);
  pen.imageSmoothingEnabled = false;
  pen.drawImage(cellLayer, ...camera.toScreen(0, 0), width * camera.scale, height * camera.scale);
}

/** The fog that is left where some teams look together. What only one of them sees has a tint of its colour. */
export class Fog {
  /** @param {Scene} scene @param {number[]} teams */
  constructor(scene, teams) {
    this.width = scene.match.width;
    this.height = scene.match.height;
    this.teams = teams.map(team => ({ team, cells: scene.fogCells(team) }));
  }

  /** @param {number} cell */
  #storedAt(cell) {
    return this.teams.reduce((most, { cells }) => Math.max(most, cells[cell]), UNEXPLORED);
  }

  /** @param {Place} place */
  hides({ x, y }) {
    const row = clamp(Math.floor(y), 0, this.height - 1), column = clamp(Math.floor(x), 0, this.width - 1);
    return this.#storedAt(row * this.width + column) !== VISIBLE;
  }

  /** @param {Pen} pen @param {Colours} colours @param {Camera} camera @param {number} strength */
  draw(pen, colours, camera, strength) {
    /** @type {Record<number, number>} */
    const opacity = { [UNEXPLORED]: strength, [EXPLORED]: strength / 2, [VISIBLE]: 0 };
    paintCells(pen, camera, colours.fog, cell => opacity[this.#storedAt(cell)]);
    for (const { team, cells } of this.teams) {
      paintCells(pen, camera, colours.slot(team), cell =>
        this.teams.every(each => (each.cells[cell] === VISIBLE) === (each.cells === cells)) ? 0.07 : 0);
    }
  }

  /**
   * Marks each cell that one of the teams has otherwise in another fog of the same teams.
   * @param {Pen} pen @param {Colours} colours @param {Camera} camera @param {Fog} other
   */
  drawDifferences(pen, colours, camera, other) {
    paintCells(pen, camera, colours.trouble, cell =>
      this.teams.some(({ cells }, i) => cells[cell] !== other.teams[i].cells[cell]) ? 0.45 : 0);
  }
}
