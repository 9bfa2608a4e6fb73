// Building the page. Words only ever go in as text nodes, so no name can become markup.

const SHRINK = 0.94;
const SMALLEST = 0.4;

/**
 * @typedef {Node | string | number | false | null | undefined} Child
 * @typedef {HTMLElementTagNameMap} Tags
 */

/**
 * The first match, which must be there, and be of that `kind`.
 * @template {Element} [E=HTMLElement]
 * @param {string} selector
 * @param {new () => E} [kind]
 * @param {ParentNode} [within]
 * @returns {E}
 */
export function one(selector, kind, within = document) {
  const found = within.querySelector(selector);
  if (!(found instanceof (kind ?? HTMLElement))) throw new Error(`The page has no ${selector}`);
  return /** @type {E} */ (found);
}

/** @param {string} selector @param {ParentNode} [within] @returns {HTMLElement[]} */
export const all = (selector, within = document) => Array.from(within.querySelectorAll(selector));

/** @param {string} selector @returns {HTMLElement | undefined} */
export const first = (selector) => all(selector)[0];

/** @param {(Child | Child[])[]} children */
const present = (children) =>
  children.flat().flatMap((child) => (typeof child === "number" ? String(child) : child || []));

/**
 * `el("li.dead", {title: "Ogre"}, ...children)`. Children that are false or empty are left out.
 * @template {keyof Tags} Tag
 * @param {Tag | `${Tag}.${string}`} name
 * @param {Partial<Tags[Tag]>} [properties]
 * @param {(Child | Child[])[]} children
 */
export function el(name, properties = {}, ...children) {
  const [tag, ...classes] = name.split(".").filter(Boolean);
  const node = document.createElement(/** @type {Tag} */ (tag));
  Object.assign(node, properties);
  node.classList.add(...classes);
  node.append(...present(children));
  return node;
}

/** @param {string} tag @param {Record<string, string | number>} attributes @param {(Child | Child[])[]} children */
export function svg(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
  node.append(...present(children));
  return node;
}

/**
 * Give a node custom properties for the style sheets.
 * @type {<E extends ElementCSSInlineStyle>(node: E, properties: Record<string, number>) => E}
 */
export function styled(node, properties) {
  for (const [name, value] of Object.entries(properties)) node.style.setProperty(`--${name}`, String(value));
  return node;
}

/**
 * Make a graphic speak as a phrase.
 * @type {<E extends Element>(node: E, words: string) => E}
 */
export function labelled(node, words) {
  node.setAttribute("role", "img");
  node.setAttribute("aria-label", words);
  return node;
}

/** @param {Child[]} parts The words, less any that are false or empty. */
export const joined = (parts, joint = " · ") => parts.filter(Boolean).join(joint);

/** @type {WeakMap<Element, string>} */
const drawn = new WeakMap();

/**
 * Draw only when the data has changed, so that animations do not start again.
 * @param {Element} node @param {unknown} data @param {() => Child[]} draw
 */
export function redraw(node, data, draw) {
  const key = JSON.stringify(data);
  if (drawn.get(node) === key) return;
  drawn.set(node, key);
  const controls = () => all("button, a", node);
  const name = (/** @type {Element} */ control) => control.ariaLabel ?? control.textContent;
  const before = controls();
  const focused = before.find((control) => control === document.activeElement);
  node.replaceChildren(...present(draw()));
  // Whoever uses a keyboard keeps their place.
  if (!focused) return;
  const again = controls().find((control) => name(control) === name(focused));
  (again ?? controls()[before.indexOf(focused)] ?? controls().at(-1))?.focus({ preventScroll: true });
}

/** @param {HTMLElement} node Nothing in it is cut off: the type gives way until it all fits. */
export function fit(node) {
  const isOver = () => node.scrollHeight > node.clientHeight + 1 || node.scrollWidth > node.clientWidth + 1;
  let size = 1;
  do {
    styled(node, { fit: size });
    size *= SHRINK;
  } while (isOver() && size > SMALLEST);
}

/**
 * One that does not submit its form.
 * @param {string} words @param {() => void} onclick
 */
export const button = (words, onclick) => el("button", { type: "button", onclick }, words);
