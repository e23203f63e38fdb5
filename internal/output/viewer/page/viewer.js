// The viewer: its selection and settings, and every action that changes them.

/** @import { Numbering } from "./comparison.js" */
/** @import { Subject } from "./data.js" */
/** @import { Choice } from "./dom.js" */
/** @import { Identity } from "./identity.js" */
/** @import { Match } from "./match.js" */
/** @import { Place } from "./scene.js" */
/** @import { MatchEvent } from "./side.js" */
import { Camera } from "./camera.js";
import { identityIn } from "./comparison.js";
import { Controls } from "./controls.js";
import { find } from "./dom.js";
import { clamp } from "./format.js";
import { Link } from "./link.js";
import { MapView } from "./map.js";
import { Overview } from "./overview.js";
import { Panels } from "./panels.js";
import { readColours } from "./pen.js";
import { Playback } from "./playback.js";
import { choicesFor, openingSettings } from "./settings.js";
import { Timeline } from "./timeline.js";

const ZOOM_STEP = 1.5;
const CLOSE_UP_CELLS = 22;

export class Viewer {
  /** In the numbering of the state that is shown. @type {Identity | null} */
  selected = null;
  following = false;
  /** The text that the events are searched for. */
  search = "";
  /** The selection's field whose last change is laid open, or "". */
  field = "";
  colours = readColours();
  #sizeWatcher = new ResizeObserver(() => this.render());

  /** @param {HTMLElement} root @param {Match} match */
  constructor(root, match) {
    root.replaceChildren(find(document, "#viewer", "template").content.cloneNode(true));
    this.root = root;
    this.match = match;
    this.choices = choicesFor(match);
    this.settings = openingSettings(match);
    this.playback = new Playback(match);
    this.playback.goTo(match.focus?.tick ?? match.firstTick);
    this.controls = new Controls(this);
    this.camera = new Camera(find(root, ".map", "canvas"), match);
    this.map = new MapView(this);
    this.overview = new Overview(this, find(root, ".overview", "canvas"));
    this.timeline = new Timeline(this, find(root, ".timeline"));
    this.panels = new Panels(this, find(root, "aside"));
    const focused = match.focus && this.#selectSubjectOf(match.focus);
    if (focused) {
      this.camera.showCells(CLOSE_UP_CELLS);
      this.camera.centre(focused.x, focused.y);
      this.following = this.selected !== null;
    }
    this.link = new Link(this);
    this.#sizeWatcher.observe(this.camera.canvas);
  }

  close() {
    this.playback.pause();
    this.link.close();
    this.#sizeWatcher.disconnect();
    this.root.replaceChildren();
  }

  get tick() {
    return this.playback.tick;
  }

  /** The client whose state is chosen, if any. */
  get comparison() {
    return this.playback.comparisons.find(each => String(each.client.slot) === this.settings.state);
  }

  /** What the map and the panels show. */
  get scene() {
    return this.comparison?.scene ?? this.playback.scene;
  }

  /** @returns {Numbering} */
  get numbering() {
    return this.comparison?.scene ? "client" : "reference";
  }

  /** Reports whether the files fail to bear out the state that is shown. */
  get isUnverified() {
    return this.numbering === "reference" && this.tick >= this.match.firstUnverified;
  }

  /** Whose events and charts are shown. */
  get side() {
    return this.comparison?.client.side ?? this.match.reference;
  }

  /**
   * Shows a change, in the address too.
   * @param {Partial<Pick<Viewer, "selected" | "following" | "search" | "field">>} changes
   */
  update(changes = {}) {
    Object.assign(this, changes);
    this.render();
    this.link.saveSoon();
  }

  render() {
    this.controls.show();
    this.map.draw();
    this.overview.draw();
    this.timeline.draw();
    this.panels.show();
  }

  /** @param {keyof Viewer["settings"]} setting @param {string} value */
  choose(setting, value) {
    const before = this.comparison;
    this.settings[setting] = value;
    if (this.selected !== null && before !== this.comparison) {
      // The selection stays on the same entity, which the other state may have under another index.
      let same = before ? before.counterpart(this.selected, "client") : this.selected;
      if (same !== null && this.comparison) same = this.comparison.counterpart(same, "reference");
      this.#selectEither(same, this.selected);
    }
    this.update();
  }

  /**
   * Selects an entity by its identity in the state that is shown. If only another state has the entity, it goes by
   * its identity there, unless that is another entity's here.
   * @param {Identity | null} here @param {Identity | null} elsewhere
   */
  #selectEither(here, elsewhere) {
    this.selected = here ?? (this.scene.get(elsewhere) ? null : elsewhere);
  }

  /** Takes the next choice, or the first after the last. @param {keyof Viewer["settings"]} setting */
  chooseNext(setting) {
    const choices = this.choices[setting];
    this.choose(setting, choices[(this.#chosenAmong(choices, setting) + 1) % choices.length][0]);
  }

  /** @param {number} steps */
  changeSpeed(steps) {
    const speeds = this.choices.speed;
    this.choose("speed", speeds[clamp(this.#chosenAmong(speeds, "speed") + steps, 0, speeds.length - 1)][0]);
  }

  /** @param {Choice[]} choices @param {keyof Viewer["settings"]} setting */
  #chosenAmong(choices, setting) {
    return choices.findIndex(([value]) => value === this.settings[setting]);
  }

  /** @param {number} tick */
  seek(tick) {
    this.playback.goTo(tick);
    this.update();
  }

  /** @param {number} ticks */
  step(ticks) {
    this.playback.pause();
    this.seek(ticks > 0 ? Math.max(this.tick + ticks, this.playback.nextTick ?? 0) : this.tick + ticks);
  }

  togglePlay() {
    if (this.playback.playing) {
      this.playback.pause();
    } else {
      this.playback.play(() => Number(this.settings.speed), isNewTick => {
        if (isNewTick) this.update();
        else if (this.playback.sceneBefore) this.map.draw();
      });
    }
    this.update();
  }

  previousMark() {
    const mark = this.side.marks.findLast(each => each.tick < this.tick);
    if (mark) this.goToEvent(mark);
    else this.step(-Infinity);
  }

  nextMark() {
    const mark = this.side.marks.find(each => each.tick > this.playback.wanted);
    if (mark) this.goToEvent(mark);
    else this.step(Infinity);
  }

  /** Pauses at an event or a mark, with its subject selected and in view. @param {MatchEvent} event */
  goToEvent(event) {
    this.playback.pause();
    this.playback.goTo(event.tick);
    this.bringIntoView(this.#selectSubjectOf(event));
    this.update();
  }

  /** Pauses at a tick, with the selection in view. @param {number} tick */
  visit(tick) {
    this.playback.pause();
    this.playback.goTo(tick);
    this.bringIntoView(this.scene.get(this.selected));
    this.update();
  }

  /**
   * Selects the entity that an event is about, if any, and returns the event's place.
   * @param {{about?: Identity[], subject?: Subject, at?: Place}} event
   */
  #selectSubjectOf({ about = [], subject, at }) {
    if (subject) {
      const other = this.numbering === "client" ? "reference" : "client";
      this.#selectEither(identityIn(subject, this.numbering), identityIn(subject, other));
    } else if (about.length > 0) {
      this.selected = about[0];
    } else {
      this.following &&= !at;
      return at;
    }
    return this.scene.get(this.selected) ?? at;
  }

  /** Selects what differs, and brings it into view. @param {{subject?: Subject, at?: Place}} difference */
  revealDifference(difference) {
    this.bringIntoView(this.#selectSubjectOf(difference));
    if (difference.subject) this.settings.tab = "selection";
    this.update();
  }

  /** @param {Identity | null} identity */
  select(identity) {
    if (identity !== null) this.settings.tab = "selection";
    this.update({ selected: identity, following: false });
  }

  /** @param {Identity} identity */
  reveal(identity) {
    this.bringIntoView(this.scene.get(identity));
    this.select(identity);
  }

  /** @param {1 | -1} direction */
  selectNext(direction) {
    const all = [...this.scene.entities.keys()], at = all.indexOf(this.selected ?? NaN);
    const next = all.at((at < 0 ? Math.min(direction, 0) : at + direction) % all.length);
    if (next !== undefined) this.reveal(next);
  }

  /** @param {Place | undefined} place */
  bringIntoView(place) {
    if (place && !this.camera.showsWell(place)) this.camera.centre(place.x, place.y);
  }

  toggleFollow() {
    this.update({ following: !this.following });
  }

  /** Zooms in or out, on the selection if there is one. @param {1 | -1} direction */
  zoom(direction) {
    const selected = this.scene.get(this.selected);
    this.camera.zoomBy(ZOOM_STEP ** direction);
    if (this.camera.zoom === 1) this.camera.fit();
    else if (selected) this.camera.centre(selected.x, selected.y);
    this.update();
  }

  fit() {
    this.camera.fit();
    this.update({ following: false });
  }

  /** @param {number} x @param {number} y */
  pan(x, y) {
    this.camera.panBy(x, y);
    this.update({ following: false });
  }

  recolour() {
    this.colours = readColours();
    this.render();
  }

  toggleTheme() {
    const page = document.documentElement.dataset;
    const isDark = page.theme ? page.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
    page.theme = isDark ? "light" : "dark";
    this.recolour();
  }
}
