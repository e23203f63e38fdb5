// Making and updating elements. Nothing on the page is ever parsed as HTML.

/** @typedef {[value: string, label: string]} Choice */

/**
 * Makes an element. A child may be an element, or a string that stays text.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Partial<HTMLElementTagNameMap[Tag]>} properties @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/**
 * Makes a button. Its key says what it stands for, so that the focus can follow it through a redraw.
 * @param {string} key @param {() => void} onclick @param {(Node | string)[]} children
 */
export function button(key, onclick, ...children) {
  const made = element("button", { onclick }, ...children);
  made.dataset.key = key;
  return made;
}

/** Makes a button that looks like a link. @type {typeof button} */
export function linkButton(key, onclick, ...children) {
  return Object.assign(button(key, onclick, ...children), { className: "leads" });
}

/**
 * Finds an element that the page's templates always have.
 * @template {keyof HTMLElementTagNameMap} [Tag="div"]
 * @param {ParentNode} parent @param {string} selector @param {Tag} [tag] The element's tag, where its type matters.
 */
export function find(parent, selector, tag) {
  const found = parent.querySelector(selector);
  if (!found || tag && found.localName !== tag) throw new Error(`The page lacks ${selector}`);
  return /** @type {HTMLElementTagNameMap[Tag]} */ (found);
}

/** @param {ParentNode} parent @param {string} selector */
export function findAll(parent, selector) {
  return /** @type {HTMLElement[]} */ ([...parent.querySelectorAll(selector)]);
}

/** @param {"td" | "th"} tag @param {(Node | string)[]} cells */
export function tableRow(tag, cells) {
  return element("tr", {}, ...cells.map(cell => element(tag, {}, cell)));
}

/**
 * Gives the element's style the variable --owner, which is the slot's colour.
 * @template {HTMLElement} T
 * @param {number | undefined} slot @param {T} target
 */
export function ownedBy(slot, target) {
  target.style.setProperty("--owner", `var(--slot${slot}, var(--muted))`);
  return target;
}

/**
 * Shows the text in the element, or hides the element if there is none.
 * @param {HTMLElement} target @param {string} text
 */
export function showText(target, text) {
  if (target.textContent !== text) target.textContent = text;
  target.hidden = !text;
}

/**
 * Fills a group with a button for each choice, and returns a function that shows which is chosen.
 * @param {Element} group @param {Choice[]} choices @param {(value: string) => void} choose
 */
export function offerChoices(group, choices, choose) {
  const buttons = choices.map(([value, label]) => button(label, () => choose(value), label));
  group.append(...buttons);
  return (/** @type {string} */ chosen) => {
    buttons.forEach((each, i) => each.ariaPressed = String(choices[i][0] === chosen));
  };
}

/**
 * Makes an element's children equal to the given ones. It changes the old ones in place where it can, and the focus
 * stays on the button with the same key.
 * @param {HTMLElement} parent @param {(Node | string)[]} children
 */
export function redraw(parent, ...children) {
  const focused = document.activeElement;
  const key = focused instanceof HTMLElement && parent.contains(focused) ? focused.dataset.key : undefined;
  patchChildren(parent, element("div", {}, ...children));
  if (key === undefined) return;
  findAll(parent, "button").find(each => each.dataset.key === key)?.focus({ preventScroll: true });
}

/** @param {Node} old @param {Node} fresh */
function patchChildren(old, fresh) {
  const wanted = [...fresh.childNodes];
  while (old.childNodes.length > wanted.length) old.lastChild?.remove();
  wanted.forEach((child, i) => {
    if (i < old.childNodes.length) patch(old.childNodes[i], child);
    else old.appendChild(child);
  });
}

/** @param {ChildNode} old @param {ChildNode} fresh */
function patch(old, fresh) {
  const areAlike = old instanceof HTMLElement && fresh instanceof HTMLElement && old.localName === fresh.localName;
  // A canvas's pixels cannot be patched.
  if (!areAlike || old.localName === "canvas") {
    if (!old.isEqualNode(fresh)) old.replaceWith(fresh);
    return;
  }
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (value === old.getAttribute(name)) continue;
    if (value === null) old.removeAttribute(name);
    else if (name === "style") old.style.cssText = value; // the page's policy forbids setting the attribute
    else old.setAttribute(name, value);
  }
  old.onclick = fresh.onclick;
  patchChildren(old, fresh);
}
