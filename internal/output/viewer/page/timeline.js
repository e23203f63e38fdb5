// The timeline: marks, charts and the playhead over one axis of time.
"use strict";

// The places of its parts, in pixels.
const AXIS = { left: 66, right: 16, marksY: 12, chartsTop: 26, chartHeight: 40, chartGap: 6, labelsY: 129 };
const MARK_REACH = 6;
const ZOOMED_TICKS = 100;
const LABEL_SECONDS = [1, 5, 10, 15, 30, 60, 120, 300, 600, 1800, 3600];

class Timeline {
  constructor(viewer, root) {
    this.viewer = viewer;
    this.match = viewer.match;
    this.canvas = root.querySelector("canvas");
    this.tip = root.querySelector(".tip");
    this.backdrop = element("canvas");
    // The ticks in view are those from first to first + span.
    this.first = this.match.firstTick;
    this.span = this.wholeSpan = Math.max(this.match.lastTick - this.match.firstTick, 1);
    Object.assign(this.canvas, { ariaValueMin: this.match.firstTick, ariaValueMax: this.match.lastTick });
    this.canvas.onpointerdown = event => {
      this.canvas.setPointerCapture(event.pointerId);
      const mark = this.markAt(event);
      if (mark) viewer.goToEvent(mark);
      else viewer.seek(this.tickAt(event.offsetX));
    };
    this.canvas.onpointermove = event => {
      if (this.canvas.hasPointerCapture(event.pointerId)) viewer.seek(this.tickAt(event.offsetX));
      this.showTip(event);
    };
    this.canvas.onpointerleave = () => this.tip.hidden = true;
  }

  get isZoomed() {
    return this.span < this.wholeSpan;
  }

  toggleZoom() {
    this.span = this.isZoomed ? this.wholeSpan : Math.min(ZOOMED_TICKS, this.wholeSpan);
    this.centre(this.viewer.tick);
  }

  centre(tick) {
    const { firstTick } = this.match;
    this.first = clamp(Math.round(tick - this.span / 2), firstTick, firstTick + this.wholeSpan - this.span);
  }

  isInView(tick) {
    return tick >= this.first && tick <= this.first + this.span;
  }

  xOf(tick) {
    return AXIS.left + (tick - this.first) / this.span * this.length;
  }

  tickAt(x) {
    const tick = Math.round(this.first + (x - AXIS.left) / this.length * this.span);
    return clamp(tick, this.first, this.first + this.span);
  }

  markAt({ offsetX, offsetY }) {
    if (offsetY > AXIS.chartsTop) return null;
    const distance = mark => Math.abs(this.xOf(mark.tick) - offsetX);
    return this.match.marks.filter(mark => distance(mark) <= MARK_REACH).sort((a, b) => distance(a) - distance(b))[0];
  }

  showTip(event) {
    const match = this.match, mark = this.markAt(event);
    const frame = match.run.frameOf(this.tickAt(event.offsetX)), tick = mark?.tick ?? match.run.ticks[frame];
    const values = chart => match.slots.map(slot => grouped(match.series[chart][slot][frame])).join(" · ");
    const lines = mark ? [mark.text] : CHARTS.map(({ title }, chart) => `${title}: ${values(chart)}`);
    this.tip.textContent = [`${matchTime(tick)}, tick ${tick}`, ...lines].join("\n");
    this.tip.hidden = false;
    const width = this.tip.offsetWidth;
    this.tip.style.left = clamp(event.offsetX - width / 2, 0, this.canvas.clientWidth - width) + "px";
  }

  draw() {
    const { canvas, viewer } = this, { colours, tick } = viewer;
    if (!this.isInView(tick)) this.centre(tick);
    const look = [canvas.clientWidth, devicePixelRatio, colours.text, this.first, this.span].join();
    if (look !== this.look) this.drawBackdrop(colours);
    this.look = look;
    const pen = freshPen(canvas), x = this.xOf(tick);
    pen.drawImage(this.backdrop, 0, 0, canvas.clientWidth, canvas.clientHeight);
    Object.assign(pen, { strokeStyle: colours.text, lineWidth: 1.5 });
    strokeLine(pen, x, AXIS.chartsTop - 4, x, AXIS.labelsY - 13);
    pen.lineWidth = 4;
    strokeCircle(pen, x, AXIS.chartsTop - 3, 2);
    Object.assign(canvas, { ariaValueNow: tick, ariaValueText: `tick ${tick}, ${matchTime(tick)}` });
  }

  // Draws all that does not move during playback.
  drawBackdrop(colours) {
    this.length = Math.max(this.canvas.clientWidth - AXIS.left - AXIS.right, 1);
    const pen = freshPen(this.backdrop, Math.max(this.canvas.clientWidth, 1), Math.max(this.canvas.clientHeight, 1));
    CHARTS.forEach((_, chart) => this.drawChart(pen, colours, chart));
    this.drawLabels(pen, colours);
    const flagsLast = this.match.marks.filter(mark => this.isInView(mark.tick)).sort((a, b) => isFlag(a) - isFlag(b));
    for (const mark of flagsLast) this.drawMark(pen, colours, mark);
    this.labelFlags(pen, colours, flagsLast.filter(isFlag));
  }

  // A label stands left of its flag, or else right of it, or is left out for lack of room.
  labelFlags(pen, colours, flags) {
    Object.assign(pen, { textAlign: "left", fillStyle: colours.text, strokeStyle: colours.surface, lineWidth: 5 });
    let free = 0;
    flags.forEach(({ tick, label = "" }, i) => {
      const x = this.xOf(tick), width = pen.measureText(label).width;
      const next = i + 1 < flags.length ? this.xOf(flags[i + 1].tick) : this.canvas.clientWidth;
      const left = [x - 5 - width, x + 14].find(start => start > free && start + width < next);
      free = Math.max(x + 12, (left ?? 0) + width);
      if (left === undefined) return;
      pen.strokeText(label, left, AXIS.marksY + 1);
      pen.fillText(label, left, AXIS.marksY + 1);
    });
  }

  drawChart(pen, colours, chart) {
    const series = this.match.series[chart], top = AXIS.chartsTop + chart * (AXIS.chartHeight + AXIS.chartGap);
    const bottom = top + AXIS.chartHeight;
    const peak = series.reduce((most, values) => values.reduce((a, b) => Math.max(a, b), most), 0);
    pen.fillStyle = colours.raised;
    pen.beginPath();
    pen.roundRect(AXIS.left, top, this.length, AXIS.chartHeight, 4);
    pen.fill();
    Object.assign(pen, { textAlign: "right", fillStyle: colours.text });
    pen.fillText(CHARTS[chart].title, AXIS.left - 8, top + 17);
    pen.fillStyle = colours.muted;
    pen.fillText("≤ " + grouped(peak), AXIS.left - 8, top + 31, AXIS.left - 12);
    const yOf = value => bottom - 1 - Math.max(value, 0) / (peak || 1) * (AXIS.chartHeight - 4);
    series.forEach((values, slot) => {
      const line = this.stepLine(values, yOf);
      Object.assign(pen, { strokeStyle: colours.slot(slot), fillStyle: colours.slot(slot), lineWidth: 1.25 });
      pen.stroke(line);
      line.lineTo(AXIS.left + this.length, bottom);
      line.lineTo(AXIS.left, bottom);
      pen.globalAlpha = 0.07;
      pen.fill(line);
      pen.globalAlpha = 1;
    });
  }

  // Returns a line through every change of the values, so that no peak is lost.
  stepLine(values, yOf) {
    const line = new Path2D(), run = this.match.run, ticks = run.ticks;
    const first = run.frameOf(this.first), last = run.frameOf(this.first + this.span);
    line.moveTo(AXIS.left, yOf(values[first]));
    for (let frame = first + 1; frame <= last; frame++) {
      if (values[frame] === values[frame - 1]) continue;
      line.lineTo(this.xOf(ticks[frame]), yOf(values[frame - 1]));
      line.lineTo(this.xOf(ticks[frame]), yOf(values[frame]));
    }
    line.lineTo(AXIS.left + this.length, yOf(values[last]));
    return line;
  }

  drawLabels(pen, colours) {
    const least = this.span / TICKS_PER_SECOND * 64 / this.length;
    const step = (LABEL_SECONDS.find(each => each >= least) ?? Math.ceil(least / 3600) * 3600) * TICKS_PER_SECOND;
    Object.assign(pen, { textAlign: "center", fillStyle: colours.muted });
    for (let tick = Math.ceil(this.first / step) * step; this.isInView(tick); tick += step) {
      pen.fillRect(this.xOf(tick), AXIS.labelsY - 16, 1, 4);
      pen.fillText(matchTime(tick).slice(0, -2), this.xOf(tick), AXIS.labelsY);
    }
  }

  drawMark(pen, colours, mark) {
    const x = this.xOf(mark.tick), y = AXIS.marksY;
    const colour = { trouble: colours.trouble, agreed: colours.healthy }[mark.mark] ?? colours.slot(mark.slot);
    Object.assign(pen, { strokeStyle: colour, fillStyle: colour, lineWidth: 1.75 });
    if (isFlag(mark)) {
      strokeLine(pen, x, y - 9, x, y + 9);
      pen.fill(new Path2D(`M${x} ${y - 10}l10 4.5-10 4.5z`));
    } else if (mark.mark === "lost") {
      strokeCross(pen, x, y, 3.5);
    } else {
      pen.fillRect(x - 2.5, y - 2.5, 5, 5);
    }
  }
}

function isFlag(mark) {
  return mark.mark !== "lost" && mark.mark !== "built";
}
