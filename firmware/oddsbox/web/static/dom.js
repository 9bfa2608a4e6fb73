// Building the page. Words only ever go in as text nodes, so no name can become markup.

export const one = (selector) => document.querySelector(selector);
export const all = (selector) => [...document.querySelectorAll(selector)];

/** `el("li.dead", {title: "Ogre"}, ...children)`. Children that are false or empty are left out. */
export function el(name, properties = {}, ...children) {
  const [tag, ...classes] = name.split(".").filter(Boolean);
  const node = Object.assign(document.createElement(tag), properties);
  node.classList.add(...classes);
  node.append(...children.flat().filter((child) => child || child === 0));
  return node;
}

export function svg(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

/** Give a node custom properties for the style sheets. */
export function styled(node, properties) {
  for (const [name, value] of Object.entries(properties)) node.style.setProperty(`--${name}`, value);
  return node;
}

/** Make a graphic speak as a phrase. */
export function labelled(node, words) {
  node.setAttribute("role", "img");
  node.setAttribute("aria-label", words);
  return node;
}

const drawn = new WeakMap();

/** Draw only when the data has changed, so that animations do not start again. */
export function redraw(node, data, draw) {
  const key = JSON.stringify(data);
  if (drawn.get(node) === key) return;
  drawn.set(node, key);
  const controls = () => [...node.querySelectorAll("button, a")];
  const name = (control) => control.ariaLabel ?? control.textContent;
  const focused = controls().find((control) => control === document.activeElement);
  const place = controls().indexOf(focused);
  node.replaceChildren(...draw().filter(Boolean));
  // Whoever uses a keyboard keeps their place.
  if (!focused) return;
  const again = controls().find((control) => name(control) === name(focused));
  (again ?? controls()[place] ?? controls().at(-1))?.focus({ preventScroll: true });
}
