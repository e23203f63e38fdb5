// The timeline: marks, charts and the playhead over one axis of time.

/** @import { Pen } from "./pen.js" */
/** @import { MatchEvent } from "./side.js" */
/** @import { Viewer } from "./viewer.js" */
import { element, find } from "./dom.js";
import { TICKS_PER_SECOND, clamp, grouped, matchTime } from "./format.js";
import { freshPen, haloText, strokeCircle, strokeCross, strokeLine } from "./pen.js";
import { CHARTS } from "./side.js";

// The places of its parts, in pixels.
const AXIS = { left: 66, right: 16, marksY: 12, chartsTop: 26, chartHeight: 40, chartGap: 6, labelsY: 129 };
const MARK_REACH = 6;
const ZOOMED_TICKS = 100;
const LABEL_SECONDS = [1, 5, 10, 15, 30, 60, 120, 300, 600, 1800, 3600];

export class Timeline {
  /** The ticks in view are those from first to first + span. */
  first = 0;
  span = 0;
  /** The axis's length in pixels. */
  length = 1;
  /** The backdrop has all that does not move during playback, and is drawn again only when its key changes. */
  #backdrop = element("canvas");
  #backdropKey = "";

  /** @param {Viewer} viewer @param {HTMLElement} root */
  constructor(viewer, root) {
    this.viewer = viewer;
    this.canvas = find(root, "canvas", "canvas");
    this.tip = find(root, ".tip");
    Object.assign(this.canvas, { ariaValueMin: viewer.match.firstTick, ariaValueMax: viewer.match.lastTick });
    let scrubs = false;
    this.canvas.onpointerdown = event => {
      this.canvas.setPointerCapture(event.pointerId);
      const mark = this.#markAt(event);
      scrubs = !mark; // a hand that shakes must not slip off the mark
      if (mark) viewer.goToEvent(mark);
      else viewer.seek(this.#tickAt(event.offsetX));
    };
    this.canvas.onpointermove = event => {
      if (scrubs && this.canvas.hasPointerCapture(event.pointerId)) viewer.seek(this.#tickAt(event.offsetX));
      this.#showTip(event);
    };
    this.canvas.onpointerleave = () => this.tip.hidden = true;
  }

  /** @param {number} tick */
  isInView(tick) {
    return tick >= this.first && tick <= this.first + this.span;
  }

  /** @param {number} tick */
  xOf(tick) {
    return AXIS.left + (tick - this.first) / this.span * this.length;
  }

  /** @param {number} x */
  #tickAt(x) {
    const tick = Math.round(this.first + (x - AXIS.left) / this.length * this.span);
    return clamp(tick, this.first, this.first + this.span);
  }

  /** Finds the nearest mark, or else one whose range is under the pointer. @param {PointerEvent} event */
  #markAt({ offsetX, offsetY }) {
    if (offsetY > AXIS.chartsTop) return undefined;
    const { marks } = this.viewer.side, tick = this.#tickAt(offsetX);
    const distance = (/** @type {MatchEvent} */ mark) => Math.abs(this.xOf(mark.tick) - offsetX);
    return marks.filter(mark => distance(mark) <= MARK_REACH).sort((a, b) => distance(a) - distance(b))[0] ??
      marks.find(({ mark, range }) => mark === "trouble" && range && tick >= range[0] && tick <= range[1]);
  }

  /** @param {PointerEvent} event */
  #showTip(event) {
    const { side, match } = this.viewer, mark = this.#markAt(event);
    const frame = side.frameOf(this.#tickAt(event.offsetX)), tick = mark?.tick ?? side.ticks[frame];
    const lines = mark ? [mark.text] : CHARTS.map(({ title }, chart) =>
      `${title}: ${[...side.series.values()].map(charts => grouped(charts[chart][frame])).join(" · ")}`);
    const whose = mark ? [] : [side.name, tick >= match.firstUnverified && "Unverified"];
    const when = !mark?.range && `${matchTime(tick)}, tick ${tick}`;
    this.tip.textContent = [when, ...whose, ...lines].filter(Boolean).join("\n");
    this.tip.hidden = false;
    const width = this.tip.offsetWidth;
    this.tip.style.left = clamp(event.offsetX - width / 2, 0, this.canvas.clientWidth - width) + "px";
  }

  /** Sets the ticks in view. They stay as they are until the zoom changes or the playhead leaves them. */
  #frame() {
    const { match: { firstTick, lastTick }, settings, tick } = this.viewer, whole = Math.max(lastTick - firstTick, 1);
    const span = settings.timeline === "zoomed" ? Math.min(ZOOMED_TICKS, whole) : whole;
    if (span === this.span && this.isInView(tick)) return;
    this.span = span;
    this.first = clamp(Math.round(tick - span / 2), firstTick, firstTick + whole - span);
  }

  draw() {
    const { canvas } = this, { colours, tick, side } = this.viewer;
    this.#frame();
    const key = [canvas.clientWidth, devicePixelRatio, colours.text, this.first, this.span, side.name].join();
    if (key !== this.#backdropKey) this.#drawBackdrop();
    this.#backdropKey = key;
    const pen = freshPen(canvas), x = this.xOf(tick);
    pen.drawImage(this.#backdrop, 0, 0, canvas.clientWidth, canvas.clientHeight);
    Object.assign(pen, { strokeStyle: colours.text, lineWidth: 1.5 });
    strokeLine(pen, x, AXIS.chartsTop - 4, x, AXIS.labelsY - 13);
    pen.lineWidth = 4;
    strokeCircle(pen, x, AXIS.chartsTop - 3, 2);
    Object.assign(canvas, { ariaValueNow: tick, ariaValueText: `tick ${tick}, ${matchTime(tick)}` });
    canvas.ariaLabel = ["Timeline, with charts of credits and army", side.name].filter(Boolean).join(": ");
  }

  #drawBackdrop() {
    const { clientWidth, clientHeight } = this.canvas, { side } = this.viewer;
    this.length = Math.max(clientWidth - AXIS.left - AXIS.right, 1);
    const pen = freshPen(this.#backdrop, Math.max(clientWidth, 1), Math.max(clientHeight, 1));
    CHARTS.forEach((_, chart) => this.#drawChart(pen, chart));
    for (const mark of side.marks) this.#drawRange(pen, mark);
    if (side.name) this.#drawCaption(pen, side.name);
    this.#drawTimes(pen);
    const inView = side.marks.filter(mark => this.isInView(mark.tick)), flags = inView.filter(isFlag);
    for (const mark of [...inView.filter(each => !isFlag(each)), ...flags]) this.#drawMark(pen, mark);
    this.#labelFlags(pen, flags);
  }

  /** Says whose the charts are, on the gap between them. @param {Pen} pen @param {string} text */
  #drawCaption(pen, text) {
    const { colours } = this.viewer, middle = AXIS.chartsTop + AXIS.chartHeight + AXIS.chartGap / 2;
    pen.fillStyle = colours.surface;
    pen.fillRect(AXIS.left + 8, middle - 7, pen.measureText(text).width + 10, 14);
    Object.assign(pen, { textAlign: "left", fillStyle: colours.text });
    pen.fillText(text, AXIS.left + 13, middle + 4);
  }

  /** @param {Pen} pen @param {number} chart */
  #drawChart(pen, chart) {
    const { side, colours } = this.viewer;
    const top = AXIS.chartsTop + chart * (AXIS.chartHeight + AXIS.chartGap), bottom = top + AXIS.chartHeight;
    const first = side.frameOf(this.first), end = side.frameOf(this.first + this.span) + 1;
    const peak = [...side.series.values()]
      .reduce((most, charts) => charts[chart].subarray(first, end).reduce((a, b) => Math.max(a, b), most), 0);
    pen.fillStyle = colours.raised;
    pen.beginPath();
    pen.roundRect(AXIS.left, top, this.length, AXIS.chartHeight, 4);
    pen.fill();
    Object.assign(pen, { textAlign: "right", fillStyle: colours.text });
    pen.fillText(CHARTS[chart].title, AXIS.left - 8, top + 17);
    pen.fillStyle = colours.muted;
    pen.fillText("≤ " + grouped(peak), AXIS.left - 8, top + 31, AXIS.left - 12);
    for (const [slot, charts] of side.series) {
      const line = this.#stepLine(charts[chart], value =>
        bottom - 1 - Math.max(value, 0) / (peak || 1) * (AXIS.chartHeight - 4));
      Object.assign(pen, { strokeStyle: colours.slot(slot), fillStyle: colours.slot(slot), lineWidth: 1.25 });
      pen.stroke(line);
      line.lineTo(AXIS.left + this.length, bottom);
      line.lineTo(AXIS.left, bottom);
      pen.globalAlpha = 0.07;
      pen.fill(line);
      pen.globalAlpha = 1;
    }
  }

  /**
   * Returns a line through every change of the values, so that no peak is lost.
   * @param {Float64Array} values @param {(value: number) => number} yOf
   */
  #stepLine(values, yOf) {
    const line = new Path2D(), { side } = this.viewer;
    const first = side.frameOf(this.first), last = side.frameOf(this.first + this.span);
    line.moveTo(AXIS.left, yOf(values[first]));
    for (let frame = first + 1; frame <= last; frame++) {
      if (values[frame] === values[frame - 1]) continue;
      line.lineTo(this.xOf(side.ticks[frame]), yOf(values[frame - 1]));
      line.lineTo(this.xOf(side.ticks[frame]), yOf(values[frame]));
    }
    line.lineTo(AXIS.left + this.length, yOf(values[last]));
    return line;
  }

  /** @param {Pen} pen */
  #drawTimes(pen) {
    const least = this.span / TICKS_PER_SECOND * 64 / this.length;
    const step = (LABEL_SECONDS.find(each => each >= least) ?? Math.ceil(least / 3600) * 3600) * TICKS_PER_SECOND;
    Object.assign(pen, { textAlign: "center", fillStyle: this.viewer.colours.muted });
    for (let tick = Math.ceil(this.first / step) * step; this.isInView(tick); tick += step) {
      pen.fillRect(this.xOf(tick), AXIS.labelsY - 16, 1, 4);
      pen.fillText(matchTime(tick).slice(0, -2), this.xOf(tick), AXIS.labelsY);
    }
  }

  /** @param {MatchEvent} mark */
  #colourOf({ mark, slot }) {
    const { colours } = this.viewer;
    /** @type {Record<string, string>} */
    const byKind = { trouble: colours.trouble, agreed: colours.healthy, unverified: colours.hurt };
    return byKind[mark ?? ""] ?? colours.slot(slot);
  }

  /** Shades the ticks of a mark that stands for several. @param {Pen} pen @param {MatchEvent} mark */
  #drawRange(pen, mark) {
    if (!mark.range || mark.range[1] < this.first || mark.range[0] > this.first + this.span) return;
    const [left, right] = mark.range.map(tick => this.xOf(clamp(tick, this.first, this.first + this.span)));
    const width = Math.max(right - left, 2), top = AXIS.chartsTop - 5;
    Object.assign(pen, { fillStyle: this.#colourOf(mark), globalAlpha: 0.16 });
    pen.fillRect(left, top, width, AXIS.labelsY - 17 - top);
    pen.globalAlpha = 1;
    pen.fillRect(left, top, width, 3);
  }

  /** A mark whose tick is not known has its range in place of a flag. @param {Pen} pen @param {MatchEvent} mark */
  #drawMark(pen, mark) {
    const x = this.xOf(mark.tick), y = AXIS.marksY, colour = this.#colourOf(mark);
    Object.assign(pen, { strokeStyle: colour, fillStyle: colour, lineWidth: 1.75 });
    if (mark.mark === "lost") {
      strokeCross(pen, x, y, 3.5);
    } else if (mark.mark === "built") {
      pen.fillRect(x - 2.5, y - 2.5, 5, 5);
    } else if (!mark.range) {
      strokeLine(pen, x, y - 9, x, y + 9);
      pen.fill(new Path2D(`M${x} ${y - 10}l10 4.5-10 4.5z`));
    }
  }

  /**
   * A label stands in the middle of its range, or left of its flag, or right of it. Trouble has the first pick of the
   * room, and a label that finds none is left out.
   * @param {Pen} pen @param {MatchEvent[]} flags
   */
  #labelFlags(pen, flags) {
    const { colours } = this.viewer, middle = (/** @type {number[]} */ range) =>
      range.reduce((sum, tick) => sum + this.xOf(clamp(tick, this.first, this.first + this.span)), 0) / 2;
    Object.assign(pen, { textAlign: "left", fillStyle: colours.text, strokeStyle: colours.surface });
    const taken = flags.filter(flag => !flag.range).map(({ tick }) => [this.xOf(tick) - 2, this.xOf(tick) + 11]);
    const rank = (/** @type {MatchEvent} */ flag) => flag.mark === "trouble" ? 0 : 1;
    for (const { tick, range, label = "" } of flags.toSorted((a, b) => rank(a) - rank(b))) {
      const x = this.xOf(tick), width = pen.measureText(label).width;
      const starts = [...range ? [middle(range) - width / 2] : [], x - 6 - width, x + 14];
      const left = starts.find(start => start > 0 && start + width < this.canvas.clientWidth &&
        taken.every(([from, to]) => start + width < from || start > to));
      if (left === undefined) continue;
      taken.push([left - 4, left + width + 4]);
      haloText(pen, label, left, AXIS.marksY + 1);
    }
  }
}

/** @param {MatchEvent} mark */
function isFlag({ mark }) {
  return mark !== "lost" && mark !== "built";
}
