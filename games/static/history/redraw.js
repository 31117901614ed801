// Brings part of a page up to date without disturbing its reader. Only what differs is changed, so
// what is open stays open, and scrolling, focus and half-typed text stay as they are.
//
// In a template: hx-ext="redraw" hx-swap="redraw", wherever hx-swap="outerHTML" would go.
// An element with another id or data-key is another element, and starts afresh.

const isElement = (node) => node.nodeType === Node.ELEMENT_NODE;
const isTheReaders = (name) => name === "open" || name === "style" || name.startsWith("data-ui-");
const attributes = (node, ...names) => names.map((name) => node.getAttribute?.(name)).join("|");

const identity = (node) => `${node.nodeName}|${attributes(node, "id", "data-key", "name")}`;

/** Tells apart siblings that have no id, such as one panel from the next. */
function likeness(node) {
  const heading = node.querySelector?.("h2, h3, summary, legend")?.textContent;
  return `${identity(node)}|${attributes(node, "class", "action", "href", "aria-label")}|${heading}`;
}

/** For each of the fresh nodes, the old one that it corresponds to, if there is one. */
function counterparts(oldNodes, freshNodes) {
  const found = new Map();
  const spare = new Set(oldNodes);
  for (const describe of [likeness, identity]) {
    const waiting = new Map();
    for (const old of spare) {
      const description = describe(old);
      if (!waiting.has(description)) waiting.set(description, []);
      waiting.get(description).push(old);
    }
    for (const fresh of freshNodes.filter((node) => !found.has(node))) {
      const old = waiting.get(describe(fresh))?.shift();
      if (spare.delete(old)) found.set(fresh, old);
    }
  }
  return found;
}

function redrawChildren(parent, freshParent) {
  const freshNodes = [...freshParent.childNodes];
  const found = counterparts(parent.childNodes, freshNodes);
  const kept = new Set(found.values());
  for (const old of [...parent.childNodes]) {
    if (!kept.has(old)) old.remove();
  }
  let next = parent.firstChild;
  for (const fresh of freshNodes) {
    const node = found.get(fresh) ?? fresh;
    // Moving an element would cost it its focus and its scrolling, so text moves around it.
    const onlyTextBetween = next && !isElement(next) && next.nextElementSibling === node;
    if (node === next || onlyTextBetween) next = node.nextSibling;
    else parent.insertBefore(node, next);
    if (node !== fresh) redraw(node, fresh);
  }
}

/** Makes `old` match `fresh`. The browser itself keeps whatever was typed or ticked in a field. */
export function redraw(old, fresh) {
  if (!isElement(old)) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  // A form on its way keeps its tokens, so that a second tap is still known for a repeat.
  if (old.matches("[data-keep]") || (old.matches("form") && old.querySelector("[aria-busy]")))
    return;
  for (const name of old.getAttributeNames()) {
    if (!fresh.hasAttribute(name) && !isTheReaders(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value && !isTheReaders(name)) old.setAttribute(name, value);
  }
  redrawChildren(old, fresh);
}

htmx.defineExtension("redraw", {
  isInlineSwap: (style) => style === "redraw",
  handleSwap(style, target, fragment) {
    if (style !== "redraw") return false;
    redraw(target, fragment.firstElementChild);
    return [target];
  },
});
