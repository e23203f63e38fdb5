// The present tick, what each side has there, and the clock that moves it on.

/** @import { Match } from "./match.js" */
import { Comparison } from "./comparison.js";
import { TICKS_PER_SECOND, clamp } from "./format.js";
import { Scene } from "./scene.js";

// A tab that was hidden must not jump ahead.
const LONGEST_FRAME_MS = 500;

export class Playback {
  playing = false;
  /** The scene of the tick before, if units may glide from there. @type {Scene | null} */
  sceneBefore = null;
  /** @type {Comparison[]} */
  comparisons = [];
  #animation = 0;

  /** @param {Match} match */
  constructor(match) {
    this.match = match;
    this.run = match.reference.run;
    this.scene = new Scene(match, this.run);
    /** The time that was asked for. It may lie between two ticks, or between the frames of a sampled page. */
    this.wanted = match.firstTick;
  }

  /** The state shown is always exactly that of this tick. */
  get tick() {
    return this.run.tick;
  }

  /** The next tick that the page has. @returns {number | undefined} */
  get nextTick() {
    return this.run.ticks[this.run.frame + 1];
  }

  /** Moves to a tick, or on a sampled page to the last one kept before it. @param {number} tick */
  goTo(tick) {
    const { match, run } = this, before = this.tick;
    this.wanted = clamp(tick, match.firstTick, match.lastTick);
    run.seek(this.wanted);
    this.sceneBefore = this.tick === before + 1 && match.clients.length === 0 ? this.scene : null;
    this.scene = new Scene(match, run);
    this.comparisons = match.clients.map(client => new Comparison(match, client, this.tick));
  }

  pause() {
    this.playing = false;
    cancelAnimationFrame(this.#animation);
  }

  /**
   * Plays until the last tick or a pause.
   * @param {() => number} speed @param {(isNewTick: boolean) => void} show Is called for each frame of the screen.
   */
  play(speed, show) {
    if (this.tick === this.match.lastTick) this.goTo(0);
    this.playing = true;
    this.sceneBefore = null;
    let before = performance.now();
    const advance = (/** @type {number} */ now) => {
      this.wanted += clamp(now - before, 0, LONGEST_FRAME_MS) / 1000 * TICKS_PER_SECOND * speed();
      before = now;
      const isNewTick = this.run.frameOf(this.wanted) !== this.run.frame;
      if (isNewTick) this.goTo(this.wanted);
      this.playing = this.tick < this.match.lastTick;
      if (this.playing) this.#animation = requestAnimationFrame(advance);
      show(isNewTick || !this.playing);
    };
    this.#animation = requestAnimationFrame(advance);
  }
}
