// An htmx swap that changes only what differs, so that no tap, focus or selection is lost.

import { emit } from "./page.js";

const OURS = ["style", "aria-pressed", "open"];
const isOurs = (name) => OURS.includes(name) || name.startsWith("data-ui-");
const keyOf = (node) => `${node.nodeName} ${node.id ?? ""} ${node.dataset?.key ?? ""}`;

function patchNode(old, fresh) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  for (const name of old.getAttributeNames()) {
    if (!fresh.hasAttribute(name) && !isOurs(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  // An element with an id is the slot of another region, and is patched by that.
  if (!old.id) patchChildren(old, fresh);
}

function patchChildren(parent, fresh) {
  const spare = [...parent.childNodes];
  const pairs = [...fresh.childNodes].map((child) => {
    const index = spare.findIndex((old) => keyOf(old) === keyOf(child));
    return [index < 0 ? null : spare.splice(index, 1)[0], child];
  });
  for (const old of spare) {
    if (old.dataset?.key) emit("table:removing", old);
    old.remove();
  }
  pairs.forEach(([old, child], index) => {
    const node = old ?? child;
    if (parent.childNodes[index] !== node) {
      parent.insertBefore(node, parent.childNodes[index] ?? null);
    }
    if (old) patchNode(old, child);
    else if (child.dataset?.key) emit("table:added", child);
  });
}

export const patchExtension = {
  handleSwap(style, target, fragment) {
    if (style !== "patch") return false;
    patchChildren(target, fragment);
    return true;
  },
};
