// Shows what the address names: the index of the matches, or one match with its viewer.

import { element, find, findAll } from "./dom.js";
import { MatchIndex } from "./index.js";
import { pressKey } from "./keys.js";
import { addressParts } from "./link.js";
import { Match } from "./match.js";
import { Viewer } from "./viewer.js";

const articles = findAll(document, "article");
const matchIndex = document.querySelector(".index") && new MatchIndex(find(document, ".index"), articles);

/** The page's state, which the tests and the browser's console reach as novarec. */
const novarec = {
  /** @type {Viewer | null} */
  viewer: null,
  /** Settles once the screen shows what the address names. */
  shown: Promise.resolve(),
};
Object.assign(window, { novarec });

async function followAddress() {
  const parts = addressParts(), article = matchIndex ? matchIndex.show(parts) : articles[0];
  const root = article && findAll(article, ".viewer")[0];
  if (novarec.viewer?.root !== root) {
    novarec.viewer?.close();
    novarec.viewer = null;
    if (article && root) novarec.viewer = await startViewer(article, root);
  }
  const isOtherMatch = !matchIndex && (parts.match ?? "1") !== "1";
  novarec.viewer?.link.follow(isOtherMatch ? [`the page has one match, and no match ${parts.match}`] : []);
}

/** @param {HTMLElement} article @param {HTMLElement} root */
async function startViewer(article, root) {
  try {
    return new Viewer(root, await Match.load(JSON.parse(find(article, "script").textContent)));
  } catch (error) {
    root.replaceChildren(element("p", { className: "status" },
      `The match cannot be shown. The page may be cut short, or the browser too old. (${error})`));
    reportError(error);
    return null;
  }
}

// One address waits for the one before, so that two viewers never load at once.
function followAddressInTurn() {
  novarec.shown = novarec.shown.then(followAddress).catch(reportError);
}

addEventListener("hashchange", followAddressInTurn);
addEventListener("keydown", event => {
  // While the viewer is out of sight, the keys are to scroll.
  const { viewer } = novarec, box = viewer?.root.getBoundingClientRect();
  if (viewer && box && box.bottom > 0 && box.top < innerHeight) pressKey(viewer, event);
});
matchMedia("(prefers-color-scheme: dark)").onchange = () => novarec.viewer?.recolour();
followAddressInTurn();
