// Starts each viewer when it comes into sight, and hands it the keys, the link and the colours.
"use strict";

const viewerRoots = [...document.querySelectorAll(".viewer")];
// The viewers that have started, and the promise of each that was asked for, by its element.
const viewers = new Map(), starting = new Map();
const prefersDark = matchMedia("(prefers-color-scheme: dark)");

async function loadViewer(root) {
  try {
    const match = await Match.load(JSON.parse(root.querySelector("script").textContent));
    viewers.set(root, new Viewer(root, match, viewerRoots.indexOf(root) + 1));
    return viewers.get(root);
  } catch (error) {
    root.replaceChildren(element("p", { className: "status" },
      `The match cannot be shown. The page may be cut short, or the browser too old. (${error})`));
    throw error;
  }
}

function startViewer(root) {
  if (!starting.has(root)) starting.set(root, loadViewer(root));
  return starting.get(root);
}

async function openLink() {
  const parts = linkParts(), root = viewerRoots[(parts.get("match") ?? 1) - 1];
  if (!root || !location.hash) return;
  followLink(await startViewer(root), parts);
  if (viewerRoots.length > 1) root.parentElement.scrollIntoView();
}

// Keys go to the viewer of which most is on the screen.
function viewerInSight() {
  const pixelsInSight = ({ root }) => {
    const { top, bottom } = root.getBoundingClientRect();
    return Math.min(bottom, innerHeight) - Math.max(top, 0);
  };
  return [...viewers.values()].filter(viewer => pixelsInSight(viewer) > 0)
    .sort((a, b) => pixelsInSight(b) - pixelsInSight(a))[0];
}

function recolour() {
  for (const viewer of viewers.values()) {
    viewer.colours = readColours();
    viewer.render();
  }
}

function switchTheme() {
  const settings = document.documentElement.dataset;
  const dark = settings.theme ? settings.theme === "dark" : prefersDark.matches;
  settings.theme = dark ? "light" : "dark";
  recolour();
}

const sightWatcher = new IntersectionObserver(entries => {
  entries.filter(entry => entry.isIntersecting).forEach(entry => startViewer(entry.target));
}, { rootMargin: "100%" });
viewerRoots.forEach(root => sightWatcher.observe(root));
if (viewerRoots.length > 0) startViewer(viewerRoots[0]);
prefersDark.onchange = recolour;
addEventListener("hashchange", openLink);
addEventListener("keydown", event => {
  const viewer = viewerInSight();
  if (viewer) pressKey(viewer, event);
});
openLink();
