// Building elements, and bringing the page in line with newly built ones.
// Text only ever becomes a text node, so nothing that a player types is read as markup.

import { restoreFocus } from "./focus.js";

const HANDLERS = ["onclick", "onchange", "oninput", "onkeydown", "onsubmit"];

/** `h("button.primary", { onclick }, "Draw")`. The attributes may be left out. */
export const h = builder("http://www.w3.org/1999/xhtml");
export const svg = builder("http://www.w3.org/2000/svg");

/** A drawing from the artwork in index.html. */
export function icon(name) {
  return svg("svg.icon", { "aria-hidden": true }, svg("use", { href: `#${name}` }));
}

/**
 * Gives `parent` these children, but keeps each element that is there already, so that focus, a
 * click in progress and a screen reader's place survive. `data-key` tells siblings apart.
 */
export function patch(parent, ...children) {
  const focused = document.activeElement;
  reconcile(parent, nodesOf(children));
  if (focused === document.activeElement) return;
  focused.focus({ preventScroll: true });
  restoreFocus();
}

function builder(namespace) {
  return (selector, ...children) => {
    const [tag, ...classes] = selector.split(".");
    const { class: more, ...attributes } =
      children[0]?.constructor === Object ? children.shift() : {};
    const element = document.createElementNS(namespace, tag);
    const names = [classes, more].flat().filter(Boolean);
    if (names.length) element.classList.add(...names);
    for (const [name, value] of Object.entries(attributes)) setAttribute(element, name, value);
    element.append(...nodesOf(children));
    return element;
  };
}

function setAttribute(element, name, value) {
  if (value == null) return;
  if (HANDLERS.includes(name)) element[name] = value;
  else if (typeof value === "boolean" && !name.startsWith("aria-")) {
    element.toggleAttribute(name, value);
  } else element.setAttribute(name, value);
}

function nodesOf(children) {
  return children
    .flat(Infinity)
    .filter((child) => child != null && child !== false)
    .map((child) => (child instanceof Node ? child : new Text(child)));
}

function reconcile(parent, wanted) {
  const spare = new Map();
  for (const node of parent.childNodes) {
    spare.set(identity(node), [...(spare.get(identity(node)) ?? []), node]);
  }
  const nodes = wanted.map((node) => update(spare.get(identity(node))?.shift(), node));
  for (const node of [...spare.values()].flat()) node.remove();
  nodes.forEach((node, index) => {
    const there = parent.childNodes[index] ?? null;
    if (there !== node) parent.insertBefore(node, there);
  });
}

const identity = (node) => `${node.nodeName} ${node.classList?.[0]} ${node.dataset?.key}`;

function update(old, node) {
  if (!old || old === node) return node;
  // SVG is most of the page and has no handlers, so skipping an equal one saves time.
  if (old instanceof SVGElement && old.isEqualNode(node)) return old;
  if (old instanceof Text) {
    if (old.data !== node.data) old.data = node.data;
    return old;
  }
  for (const name of old.getAttributeNames()) {
    if (!node.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of node.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  // Once a field has been touched, its attribute no longer sets its value.
  if (node.hasAttribute("value") && old.value !== node.value) old.value = node.value;
  for (const name of HANDLERS) old[name] = node[name];
  reconcile(old, [...node.childNodes]);
  return old;
}
