export const byId = (id) => document.getElementById(id);

/** A new element. Strings among the children become text nodes, so nothing here is ever read as HTML. */
export function element(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) node.setAttribute(name, value === true ? "" : value);
  }
  node.append(...children.filter(Boolean));
  return node;
}

export const emoji = (character) => character && element("span", { class: "emoji", "aria-hidden": "true" }, character);
