// The index of a page of many matches, which shows one of them at a time.

/** @import { LinkParts } from "./link.js" */
import { element, find, findAll, showText } from "./dom.js";
import { addressOf } from "./link.js";

export class MatchIndex {
  /** @param {HTMLElement} root @param {HTMLElement[]} articles */
  constructor(root, articles) {
    this.root = root;
    this.articles = articles;
    this.rows = findAll(root, ".matches tbody tr");
    this.filter = find(root, "input", "input");
    this.filter.oninput = () => {
      history.replaceState(null, "", this.#address());
      this.#showRows();
    };
    this.filter.onkeydown = event => {
      if (event.key === "Enter") findAll(root, ".matches tr:not([hidden]) a")[0]?.click();
    };
    this.#linkTotals();
  }

  /** In the totals, a verdict, cause or system leads to the matches that have it, and a name to its match. */
  #linkTotals() {
    const groups = new Set(findAll(this.root, ".matches span").map(group => group.textContent));
    const links = new Map(findAll(this.root, ".matches a").map(link => [link.textContent, link.getAttribute("href")]));
    for (const cell of findAll(this.root, ".totals td")) {
      const text = cell.textContent;
      const href = links.get(text) ?? (groups.has(text) && addressOf({ find: `"${text}"` }));
      if (href) cell.replaceChildren(element("a", { href }, text));
    }
  }

  #address() {
    return addressOf(this.filter.value ? { find: this.filter.value } : {});
  }

  /** Shows the rows that have every word of the filter. A text in quotes must be a whole name, cause or the like. */
  #showRows() {
    const terms = this.filter.value.toLowerCase().match(/"[^"]*"|[^\s"]+/g) ?? [];
    for (const row of this.rows) {
      const cells = findAll(row, "td, span").map(cell => `"${cell.textContent.toLowerCase()}"`);
      row.hidden = !terms.every(term => cells.some(cell => cell.includes(term)));
    }
    const count = this.rows.filter(row => !row.hidden).length;
    find(this.root, ".count").textContent = `${count} of ${this.rows.length}`;
  }

  /**
   * Shows the match that an address names and returns it, or else shows the index.
   * @param {LinkParts} parts @returns {HTMLElement | undefined}
   */
  show({ match, find: filter = "" }) {
    const number = Number(match), article = this.articles[number - 1];
    const isNew = !article?.classList.contains("shown");
    for (const each of this.articles) each.classList.toggle("shown", each === article);
    const wasHidden = this.root.hidden;
    this.root.hidden = Boolean(article);
    if (article) {
      this.#linkNeighbours(article, number);
      if (isNew) scrollTo(0, 0);
      return article;
    }
    this.filter.value = filter;
    this.#showRows();
    const complaint = `The link names match ${match}, and the page has matches 1 to ${this.articles.length}.`;
    showText(find(this.root, ".complaint"), match === undefined ? "" : complaint);
    if (filter && !wasHidden) this.filter.scrollIntoView({ block: "nearest" });
    return undefined;
  }

  /**
   * Previous and Next keep to the matches that the filter leaves.
   * @param {HTMLElement} article @param {number} number
   */
  #linkNeighbours(article, number) {
    const listed = this.rows.flatMap((row, i) => row.hidden ? [] : [i + 1]);
    const neighbours = { previous: listed.findLast(each => each < number), next: listed.find(each => each > number) };
    for (const [name, neighbour] of Object.entries(neighbours)) {
      const link = find(article, `nav .${name}`);
      if (neighbour) link.setAttribute("href", addressOf({ match: String(neighbour) }));
      else link.removeAttribute("href");
    }
    find(article, "nav .all").setAttribute("href", this.#address());
  }
}
