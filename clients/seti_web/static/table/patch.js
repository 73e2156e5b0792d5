// Redrawing in place. An element that stays keeps its focus and its scroll, and its CSS transitions run.

/**
 * Makes an element's children like those of a freshly drawn one, which is used up.
 * @param {Element} shown
 * @param {Element} drawn
 */
export function patchChildren(shown, drawn) {
  const old = Map.groupBy([...shown.childNodes], identity);
  const next = [...drawn.childNodes].map((node) => {
    const match = old.get(identity(node))?.shift();
    return match ? patched(match, node) : node;
  });
  for (const node of [...old.values()].flat()) node.remove();
  next.forEach((node, index) => {
    const current = shown.childNodes[index] ?? null;
    if (current !== node) shown.insertBefore(node, current);
  });
}

/** @param {ChildNode} node */
function identity(node) {
  if (!(node instanceof Element)) return node.nodeName;
  return `${node.nodeName} ${node.getAttribute("data-key") ?? node.getAttribute("data-thing")}`;
}

/**
 * @param {ChildNode} shown
 * @param {ChildNode} drawn
 */
function patched(shown, drawn) {
  if (shown.isEqualNode(drawn)) return shown;
  if (!isStyled(shown) || !isStyled(drawn)) {
    shown.nodeValue = drawn.nodeValue;
    return shown;
  }
  for (const name of shown.getAttributeNames()) {
    if (!drawn.hasAttribute(name)) shown.removeAttribute(name);
  }
  for (const { name, value } of drawn.attributes) {
    if (shown.getAttribute(name) === value) continue;
    // The content security policy forbids setting the attribute.
    if (name === "style") shown.style.cssText = drawn.style.cssText;
    else shown.setAttribute(name, value);
  }
  patchChildren(shown, drawn);
  return shown;
}

/** @param {Node} node */
const isStyled = (node) => node instanceof HTMLElement || node instanceof SVGElement;
