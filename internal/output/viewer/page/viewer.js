// One viewer: its tick, selection and settings, and every action that changes them.
"use strict";

const SPEEDS = [0.25, 0.5, 1, 2, 4, 8, 16, 32, 64];
const ZOOM_STEP = 1.5;
const CLOSE_UP_CELLS = 22;

class Viewer {
  // number counts the viewers on the page from 1.
  constructor(root, match, number) {
    Object.assign(this, { root, match, number, selected: null, following: false, playing: false });
    Object.assign(this, { fogTeam: "all", shownSlot: null, colours: readColours() });
    root.replaceChildren(document.getElementById("viewer").content.cloneNode(true));
    this.map = new MapView(this, this.find(".map"));
    this.camera = this.map.camera;
    this.overview = new Overview(this, this.find(".overview"));
    this.timeline = new Timeline(this, this.find(".timeline"));
    this.panels = new Panels(this, this.find("aside"));
    this.setUpControls();
    this.setUpMap();
    this.goTo(match.focus?.tick ?? match.firstTick);
    const focused = this.ownScene.atIndex(match.focus?.entity) ??
      this.comparisons.map(each => each.scene?.atIndex(match.focus?.entity)).find(Boolean);
    if (focused) this.closeUp(focused);
    if (match.clients.length > 0) this.timeline.toggleZoom();
    this.render();
    new ResizeObserver(() => this.render()).observe(this.map.canvas);
  }

  find(selector) {
    return this.root.querySelector(selector);
  }

  setUpControls() {
    const { match } = this;
    this.root.onclick = event => {
      const { action, entity } = event.target.closest("button")?.dataset ?? {};
      if (action) this[action]();
      if (entity) this.reveal(Number(entity));
      // After a click with the mouse, Space is to play and not to press the same button again.
      if (event.detail > 0 && document.activeElement.matches(":not(dialog) > button")) document.activeElement.blur();
    };
    this.speed = this.find(".speed");
    this.speed.append(...SPEEDS.map(speed => new Option(speed + "×", speed, false, speed === (match.focus ? 1 : 4))));
    this.tickInput = this.find(".tick input");
    this.tickInput.onfocus = () => this.tickInput.select();
    this.tickInput.onkeydown = event => this.typeTick(event.key);
    this.tickInput.onblur = () => {
      this.tickInput.setCustomValidity("");
      this.render();
    };
    const teams = match.slots.filter(slot => slot < match.teams).map(slot => [slot, `Slot ${slot}`]);
    this.fogs = [["off", "Off"], ["all", "All"], ...teams];
    this.showFog = offerChoices(this.find(".fog"), this.fogs, fogTeam => this.update({ fogTeam }));
    this.runs = [[null, match.name], ...match.clients.map(client => [client.slot, `Slot ${client.slot}`])];
    this.showRun = offerChoices(this.find(".runs"), this.runs, shownSlot => this.update({ shownSlot }));
    this.find(".runs").hidden = match.clients.length === 0;
    this.root.classList.toggle("still", match.firstTick === match.lastTick);
  }

  setUpMap() {
    this.camera.listen({
      moved: () => this.render(),
      dragged: () => this.update({ following: false }),
      clicked: point => this.select(this.map.entityAt(point)?.identity ?? null),
      pointed: point => this.showPointed(point),
    });
  }

  // The state shown is always exactly that of this tick.
  get tick() {
    return this.match.run.tick;
  }

  get scene() {
    return this.comparisons.find(each => each.client.slot === this.shownSlot)?.scene ?? this.ownScene;
  }

  // Moves to a tick, or on a sampled page to the last one kept before it.
  goTo(tick) {
    const match = this.match, before = this.tick;
    this.wanted = clamp(tick, match.firstTick, match.lastTick);
    match.run.seek(this.wanted);
    const glides = this.tick === before + 1 && match.clients.length === 0;
    this.sceneBefore = glides ? this.ownScene : null;
    this.ownScene = new Scene(match, match.run);
    this.comparisons = match.clients.map(client => compareClient(match, client));
  }

  update(changes) {
    Object.assign(this, changes);
    this.render();
    saveLinkSoon(this);
  }

  render() {
    this.map.draw();
    this.overview.draw();
    this.timeline.draw();
    this.panels.show();
    this.showFog(this.fogTeam);
    this.showRun(this.shownSlot);
    this.find(".play").ariaLabel = this.playing ? "Pause" : "Play";
    this.find(".stretch").textContent = this.timeline.isZoomed ? "Whole timeline" : "Zoom timeline";
    this.find(".clock b").textContent = matchTime(this.tick);
    this.find(".clock span").textContent = " / " + matchTime(this.match.lastTick);
    if (document.activeElement !== this.tickInput) this.tickInput.value = this.tick;
    const notice = this.notice();
    Object.assign(this.find(".notice"), { textContent: notice, hidden: !notice });
  }

  // Says where the map shows something other than what was asked for.
  notice() {
    const { run, name } = this.match, next = run.ticks[run.frame + 1];
    if (next > this.tick + 1) return `Sampled: this is tick ${this.tick}, and the next one kept is ${next}.`;
    const shown = this.comparisons.find(each => each.client.slot === this.shownSlot);
    if (shown && !shown.differences) return `Slot ${this.shownSlot} is not on the page at this tick. Shown: ${name}.`;
    return "";
  }

  showPointed(point) {
    const entity = point && this.map.entityAt(point), label = this.find(".pointed");
    this.map.canvas.classList.toggle("pointing", Boolean(entity));
    label.hidden = !point;
    if (!point) return;
    const [x, y] = this.camera.toMap(...point).map(Math.floor);
    const field = this.scene.fields.find(each => Math.abs(each.x - x) <= 1 && Math.abs(each.y - y) <= 1);
    const fieldName = field && `Field ${field.field_id}, ${grouped(field.remaining)} AE`;
    const name = entity ? this.scene.nameOf(entity.identity) : fieldName;
    label.textContent = [name, `cell ${x},${y}`].filter(Boolean).join(" · ");
  }

  seek(tick) {
    this.goTo(tick);
    this.update({});
  }

  step(ticks) {
    const run = this.match.run;
    this.playing = false;
    this.seek(ticks > 0 ? Math.max(this.tick + ticks, run.ticks[run.frame + 1] ?? 0) : this.tick + ticks);
  }

  stepBack() {
    this.step(-1);
  }

  stepOn() {
    this.step(1);
  }

  typeTick(key) {
    const input = this.tickInput, tick = parseTick(input.value.trim());
    input.setCustomValidity(key === "Enter" && tick === null ? "Type a tick (1250) or a match time (2:05)." : "");
    if (key === "Enter" && input.reportValidity()) this.seek(tick);
    if (key === "Escape" || key === "Enter" && tick !== null) this.map.canvas.focus({ preventScroll: true });
  }

  previousMark() {
    this.goToEvent(this.match.marks.findLast(mark => mark.tick < this.tick) ?? { tick: 0, about: [] });
  }

  nextMark() {
    this.goToEvent(this.match.marks.find(mark => mark.tick > this.wanted) ?? { tick: Infinity, about: [] });
  }

  // Pauses at an event, with its subject in view. The Selection panel keeps its own entity.
  goToEvent(event) {
    this.goTo(event.tick);
    if (event.about.length > 0 && this.panels.tab !== "selection") this.selected = event.about[0];
    this.bringIntoView(this.scene.entities.get(this.selected) ?? event.at);
    this.update({ playing: false });
  }

  togglePlay() {
    if (!this.playing && this.tick === this.match.lastTick) this.goTo(0);
    this.update({ playing: !this.playing, sceneBefore: null });
    cancelAnimationFrame(this.animation);
    let before = performance.now();
    const advance = now => {
      if (!this.playing) return;
      // The cap keeps a tab that was hidden from jumping ahead.
      const seconds = clamp(now - before, 0, 500) / 1000;
      before = now;
      this.wanted += seconds * TICKS_PER_SECOND * this.speed.value;
      if (this.match.run.frameOf(this.wanted) !== this.match.run.frame) this.seek(this.wanted);
      else if (this.sceneBefore) this.map.draw();
      if (this.tick === this.match.lastTick) this.update({ playing: false });
      this.animation = requestAnimationFrame(advance);
    };
    this.animation = requestAnimationFrame(advance);
  }

  changeSpeed(steps) {
    this.speed.selectedIndex = clamp(this.speed.selectedIndex + steps, 0, SPEEDS.length - 1);
  }

  select(identity) {
    if (identity !== null) this.panels.tab = "selection";
    this.update({ selected: identity, following: false });
  }

  reveal(identity) {
    this.bringIntoView(this.scene.entities.get(identity));
    this.select(identity);
  }

  selectNext(direction) {
    const all = [...this.scene.entities.keys()], at = all.indexOf(this.selected);
    if (all.length > 0) this.reveal(all.at((at < 0 ? Math.min(direction, 0) : at + direction) % all.length));
  }

  bringIntoView(place) {
    if (place && !this.camera.sees(...this.map.placeOf(place), 0)) this.camera.centre(place.x, place.y);
  }

  closeUp(entity) {
    this.camera.showCells(CLOSE_UP_CELLS);
    this.camera.centre(entity.x, entity.y);
    Object.assign(this, { selected: entity.identity, following: true });
  }

  toggleFollow() {
    this.update({ following: !this.following });
  }

  zoomIn() {
    this.camera.zoomBy(ZOOM_STEP);
    this.update({});
  }

  zoomOut() {
    this.camera.zoomBy(1 / ZOOM_STEP);
    this.update({});
  }

  toggleTimeZoom() {
    this.timeline.toggleZoom();
    this.render();
  }

  fit() {
    this.camera.fit();
    this.update({ following: false });
  }

  pan(x, y) {
    this.camera.panBy(x, y);
    this.update({ following: false });
  }

  nextFog() {
    this.update({ fogTeam: choiceAfter(this.fogs, this.fogTeam) });
  }

  nextRun() {
    this.update({ shownSlot: choiceAfter(this.runs, this.shownSlot) });
  }

  async copyLink() {
    saveLink(this);
    const button = this.find(".link");
    try {
      await navigator.clipboard.writeText(location.href);
      button.textContent = "Copied";
    } catch {
      button.textContent = "It is in the address bar";
    }
    setTimeout(() => button.textContent = "Copy link", 2000);
  }

  toggleTheme() {
    switchTheme();
  }

  showHelp() {
    fillHelp(this.find("dialog"), this);
    this.find("dialog").showModal();
  }

  closeHelp() {
    this.find("dialog").close();
  }
}

function choiceAfter(choices, value) {
  return choices[(choices.findIndex(([each]) => each === value) + 1) % choices.length][0];
}
