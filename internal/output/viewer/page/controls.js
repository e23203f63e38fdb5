// The buttons, boxes and notices around the map and above the timeline.

/** @import { Viewer } from "./viewer.js" */
import { find, findAll, offerChoices, showText } from "./dom.js";
import { matchTime, parseTick } from "./format.js";
import { showHelp } from "./keys.js";

const COPIED_MS = 2000;

export class Controls {
  /** @param {Viewer} viewer */
  constructor(viewer) {
    const { root, match, choices } = viewer;
    this.viewer = viewer;
    this.showFog = offerChoices(find(root, ".fog"), choices.fog, value => viewer.choose("fog", value));
    this.showState = offerChoices(find(root, ".states"), choices.state, value => viewer.choose("state", value));
    this.speed = find(root, ".speed", "select");
    this.speed.append(...choices.speed.map(([value, label]) => new Option(label, value)));
    this.speed.onchange = () => viewer.choose("speed", this.speed.value);
    this.tickInput = find(root, ".tick input", "input");
    this.tickInput.onfocus = () => this.tickInput.select();
    this.tickInput.onkeydown = event => this.#typeTick(event.key);
    this.tickInput.onblur = () => {
      this.tickInput.setCustomValidity("");
      this.tickInput.value = String(viewer.tick);
    };
    find(root, ".states").hidden = match.clients.length === 0;
    root.classList.toggle("still", match.firstTick === match.lastTick);
    this.#connectButtons();
  }

  #connectButtons() {
    const { viewer } = this;
    /** @type {Record<string, () => void>} */
    const actions = {
      zoomIn: () => viewer.zoom(1), zoomOut: () => viewer.zoom(-1), fit: () => viewer.fit(),
      previousMark: () => viewer.previousMark(), nextMark: () => viewer.nextMark(),
      stepBack: () => viewer.step(-1), stepOn: () => viewer.step(1), togglePlay: () => viewer.togglePlay(),
      toggleTimeZoom: () => viewer.chooseNext("timeline"), copyLink: () => this.copyLink(),
      toggleTheme: () => viewer.toggleTheme(), showHelp: () => showHelp(viewer),
      closeHelp: () => find(viewer.root, "dialog", "dialog").close(),
    };
    for (const each of findAll(viewer.root, "[data-action]")) each.onclick = actions[each.dataset.action ?? ""];
    // After a click with the mouse, Space is to play and not to press the same button again.
    viewer.root.onclick = event => {
      if (event.detail > 0) findAll(viewer.root, ":not(dialog) > button:focus")[0]?.blur();
    };
  }

  show() {
    const { root, match, settings, choices, playback, tick } = this.viewer;
    this.showFog(settings.fog);
    this.showState(settings.state);
    if (this.speed.value !== settings.speed) this.speed.value = settings.speed;
    if (document.activeElement !== this.tickInput) this.tickInput.value = String(tick);
    find(root, ".play").ariaLabel = playback.playing ? "Pause" : "Play";
    showText(find(root, ".stretch"), choices.timeline.find(([value]) => value !== settings.timeline)?.[1] ?? "");
    showText(find(root, ".clock b"), matchTime(tick));
    showText(find(root, ".clock span"), " / " + matchTime(match.lastTick));
    showText(find(root, ".notice"), this.#notices().join(" "));
  }

  /** Says where the map shows something other than the plain facts of the tick that was asked for. */
  #notices() {
    const { match, tick, comparison, isUnverified, playback: { nextTick = tick } } = this.viewer;
    return [
      isUnverified && "Unverified: the files do not bear this state out, and it may be one that no client had.",
      nextTick > tick + 1 && `Sampled: this is tick ${tick}, and the next one kept is ${nextTick}.`,
      comparison && `${comparison.client.name}: ${comparison.standing.label}.`,
      comparison && !comparison.scene && `Shown: ${match.reference.name}.`,
    ].filter(Boolean);
  }

  /** @param {string} key */
  #typeTick(key) {
    const input = this.tickInput, tick = parseTick(input.value.trim());
    input.setCustomValidity(key === "Enter" && tick === null ? "Type a tick (1250) or a match time (2:05)." : "");
    const isDone = key === "Enter" && input.reportValidity();
    if (isDone && tick !== null) this.viewer.seek(tick);
    if (isDone || key === "Escape") this.viewer.camera.canvas.focus({ preventScroll: true });
  }

  async copyLink() {
    this.viewer.link.save();
    const copyButton = find(this.viewer.root, ".link");
    try {
      await navigator.clipboard.writeText(location.href);
      copyButton.textContent = "Copied";
    } catch {
      copyButton.textContent = "It is in the address bar";
    }
    setTimeout(() => copyButton.textContent = "Copy link", COPIED_MS);
  }
}
