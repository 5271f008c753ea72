// Updates markup in place, so that text, focus, caret, scroll and open menus survive.
import { subjectOf } from "./forms.js";

export function parse(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return template.content.firstElementChild;
}

/** With `picked`, the viewer's own pick caused the change, so a form stays theirs though its subject moves. */
export function morph(live, wanted, picked = false) {
  if (live.nodeType !== Node.ELEMENT_NODE) {
    if (live.nodeValue !== wanted.nodeValue) live.nodeValue = wanted.nodeValue;
    return;
  }
  morphAttributes(live, wanted);
  if (live.hasAttribute("data-load")) return; // its content comes by a request of its own
  morphChildren(live, wanted, picked);
  if (live.matches("select[data-look], input[data-look]")) followServer(live);
}

function morphAttributes(live, wanted) {
  const theirs = (name) => name === "open" || name === "aria-invalid" || name === "data-loaded";
  for (const { name } of [...live.attributes]) {
    if (!theirs(name) && !wanted.hasAttribute(name)) live.removeAttribute(name);
  }
  // A field that was typed in ignores its `value` attribute, which is just what is wanted.
  for (const { name, value } of wanted.attributes) {
    if (!theirs(name) && live.getAttribute(name) !== value) live.setAttribute(name, value);
  }
}

/** What makes two nodes the same thing, so that a half-typed text never changes hands. */
function identity(node, picked) {
  if (node.nodeType !== Node.ELEMENT_NODE) return node.nodeName;
  const isBlock = node.matches("div, p, ul, form, details");
  const about = node.matches("form") && !picked ? subjectOf(node) : node.dataset.act;
  const kind = isBlock ? `${node.classList[0]} ${about}` : node.getAttribute("name");
  return `${node.nodeName} ${node.getAttribute("id") || (node.matches("button") ? "" : kind)}`;
}

function morphChildren(live, wanted, picked) {
  const spare = new Map();
  for (const child of live.childNodes) {
    if (child.dataset?.client !== undefined) continue;
    const key = identity(child, picked);
    spare.set(key, [...(spare.get(key) ?? []), child]);
  }
  const children = [...wanted.childNodes].map((child) => {
    const match = spare.get(identity(child, picked))?.shift();
    if (match) morph(match, child, picked);
    return match ?? child;
  });
  [...spare.values()].flat().forEach((child) => child.remove());
  arrange(live, children);
}

/** Put children in order, moving as few as can be and never the one that holds the focus. */
export function arrange(parent, children) {
  let spot = parent.firstChild;
  for (const child of children) {
    while (spot?.dataset?.client !== undefined) spot = spot.nextSibling;
    const staysPut = child === spot || (child.parentNode === parent && child.contains(document.activeElement));
    // Any that this skips come later in `children`, and are moved when their turn comes.
    if (staysPut) spot = child.nextSibling;
    else parent.insertBefore(child, spot);
  }
}

function followServer(field) {
  if (field.matches("select")) {
    field.selectedIndex = Math.max(0, [...field.options].findIndex((option) => option.defaultSelected));
  } else if (field.matches("[type=checkbox], [type=radio]")) {
    field.checked = field.defaultChecked;
  } else if (field !== document.activeElement) {
    field.value = field.defaultValue;
  }
}
