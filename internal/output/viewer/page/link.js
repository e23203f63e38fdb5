// The address, which leads back to what is on the screen: #tick=1250&entity=17.2&state=1&tab=events.
// It has the tick, and every other part that differs from how the viewer opens.

/** @import { Setting } from "./settings.js" */
/** @import { Viewer } from "./viewer.js" */
import { find, showText } from "./dom.js";
import { parseTick } from "./format.js";
import { isFieldPath } from "./history.js";
import { generationOf, identityOf, indexOf } from "./identity.js";

// Browsers refuse to change the address at every frame of a playback.
const SAVE_INTERVAL_MS = 400;

/** @typedef {Record<string, string>} LinkParts */

/** @returns {LinkParts} */
export function addressParts() {
  return Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
}

/** @param {LinkParts} parts */
export function addressOf(parts) {
  return "#" + new URLSearchParams(parts).toString().replaceAll("%2C", ",");
}

export class Link {
  #timer = 0;
  /** The address as it was last read or written here. */
  #known = location.hash;

  /** @param {Viewer} viewer */
  constructor(viewer) {
    this.viewer = viewer;
    this.complaint = find(viewer.root, ".complaint");
    this.complaint.onclick = () => showText(this.complaint, "");
    this.opening = this.#parts();
  }

  close() {
    clearTimeout(this.#timer);
  }

  /** @returns {LinkParts} */
  #parts() {
    const { tick, selected, following, camera, settings, search, field } = this.viewer;
    const view = [camera.x, camera.y, camera.cells].map(value => Number(value.toFixed(2)));
    return {
      tick: String(tick), entity: selected === null ? "none" : `${indexOf(selected)}.${generationOf(selected)}`,
      follow: following ? "on" : "off", view: camera.isFitted ? "all" : view.join(), ...settings, search, field,
    };
  }

  saveSoon() {
    this.#timer ||= setTimeout(() => this.save(), SAVE_INTERVAL_MS);
  }

  save() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    if (location.hash !== this.#known) return; // the user has just gone elsewhere
    const { match } = addressParts();
    const changed = Object.entries(this.#parts())
      .filter(([key, value]) => key === "tick" || value !== this.opening[key]);
    history.replaceState(null, "", addressOf({ ...match && { match }, ...Object.fromEntries(changed) }));
    this.#known = location.hash;
  }

  /** Shows what the address says, and tells the user of each part that cannot be met. @param {string[]} unmet */
  follow(unmet) {
    const { viewer } = this, given = addressParts(), parts = { ...this.opening, ...given };
    this.#known = location.hash;
    viewer.playback.pause();
    const unknown = Object.keys(given).filter(key => key !== "match" && !Object.hasOwn(this.opening, key));
    const complaints = [
      ...unmet, this.#goTo(parts.tick), ...this.#choose(parts), this.#select(parts.entity), this.#look(parts.view),
      !["on", "off"].includes(parts.follow) && `follow is on or off, not "${parts.follow}"`,
      parts.field && !isFieldPath(viewer.playback.run, parts.field) && `there is no field "${parts.field}"`,
      ...unknown.map(key => `a link has no part "${key}"`),
    ].filter(Boolean);
    Object.assign(viewer, { following: parts.follow === "on", search: parts.search, field: parts.field });
    if (given.entity && !given.view && !given.follow) viewer.bringIntoView(viewer.scene.get(viewer.selected));
    showText(this.complaint, complaints.length > 0 ? `The link cannot be met in full: ${complaints.join("; ")}.` : "");
    viewer.render();
  }

  /** @param {string} text */
  #goTo(text) {
    const { playback, match } = this.viewer, tick = parseTick(text);
    playback.goTo(tick ?? Number(this.opening.tick));
    if (tick === null) return `"${text}" is no tick`;
    if (tick === playback.tick) return "";
    const isOutside = tick < match.firstTick || tick > match.lastTick;
    return isOutside ? `the page has ticks ${match.firstTick} to ${match.lastTick}, not ${tick}` :
      `the page is sampled, and leaves out tick ${tick}`;
  }

  /** @param {LinkParts} parts */
  #choose(parts) {
    const { choices, settings } = this.viewer;
    return /** @type {Setting[]} */ (Object.keys(choices)).map(setting => {
      const isOffered = choices[setting].some(([value]) => value === parts[setting]);
      settings[setting] = isOffered ? parts[setting] : this.opening[setting];
      return isOffered ? "" : `this page has no ${setting} "${parts[setting]}"`;
    });
  }

  /** @param {string} text */
  #select(text) {
    const { viewer } = this, [, index, generation] = /^(\d{1,5})(?:\.(\d{1,5}))?$/.exec(text) ?? [];
    viewer.selected = generation ? identityOf([+index, +generation]) : viewer.scene.atIndex(+index)?.identity ?? null;
    const { selected, playback, scene, side } = viewer;
    const scenes = [scene, playback.scene, ...playback.comparisons.map(each => each.scene)];
    const isKnown = selected !== null &&
      (scenes.some(each => each?.get(selected)) || side.events.some(event => event.about.includes(selected)));
    return isKnown || ["none", this.opening.entity].includes(text) ? "" : `there is no entity "${text}" at this tick`;
  }

  /** @param {string} text */
  #look(text) {
    const { camera } = this.viewer, view = text.split(",").map(Number), [x, y, cells] = view;
    camera.fit();
    if (text === "all") return "";
    if (view.length !== 3 || !view.every(Number.isFinite) || cells <= 0) return `"${text}" is no view`;
    camera.showCells(cells);
    camera.centre(x, y);
    return "";
  }
}
