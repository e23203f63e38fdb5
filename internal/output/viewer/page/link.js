// A link to a moment: #tick=1250&entity=17.2&fog=1&view=40.5,30,24&match=2. Every part may be left out.
"use strict";

// Browsers refuse to change the address at every frame of a playback.
const LINK_DELAY = 300;
let linkTimer;

function saveLinkSoon(viewer) {
  clearTimeout(linkTimer);
  linkTimer = setTimeout(() => saveLink(viewer), LINK_DELAY);
}

function saveLink({ tick, selected, fogTeam, camera, number }) {
  const cells = Math.min(camera.width, camera.height) / camera.scale;
  const parts = [
    `tick=${tick}`,
    selected !== null && `entity=${indexOf(selected)}.${generationOf(selected)}`,
    fogTeam !== "all" && `fog=${fogTeam}`,
    camera.zoom > 1 && `view=${[camera.x, camera.y, cells].map(value => Number(value.toFixed(1)))}`,
    number > 1 && `match=${number}`,
  ];
  history.replaceState(null, "", "#" + parts.filter(Boolean).join("&"));
}

function linkParts() {
  return new URLSearchParams(location.hash.slice(1));
}

// Ignores a part that makes no sense.
function followLink(viewer, parts) {
  const tick = parseTick(parts.get("tick") ?? "");
  if (tick !== null) viewer.goTo(tick);
  const [, index, generation] = /^(\d{1,5})(?:\.(\d{1,5}))?$/.exec(parts.get("entity")) ?? [];
  const identity = generation ? identityOf(+index, +generation) : viewer.scene.atIndex(+index)?.identity;
  if (identity !== undefined) viewer.reveal(identity);
  const view = parts.get("view")?.split(",").map(Number) ?? [];
  if (view.length === 3 && view.every(Number.isFinite) && view[2] > 0) {
    viewer.camera.showCells(view[2]);
    viewer.camera.centre(view[0], view[1]);
    viewer.following = false;
  }
  const fog = viewer.fogs.find(([value]) => String(value) === parts.get("fog"));
  viewer.update({ fogTeam: fog?.[0] ?? "all", playing: false });
}
