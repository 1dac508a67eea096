// Making elements, and changing them in place so that a finger or the focus keeps its key.

const unbroken = (textContent) => Object.assign(document.createElement("span"), { className: "side", textContent });

/** `el("p.quiet", {id: "x"}, "words", child)`. Text stays text. False and null are left out. */
export function el(name, ...parts) {
  const [tag, ...classes] = name.split(".");
  const node = document.createElement(tag);
  if (classes.length) node.className = classes.join(" ").trim();
  const add = (part) => {
    if (Array.isArray(part)) part.forEach(add);
    else if (part && part.constructor === Object) {
      for (const [key, value] of Object.entries(part)) {
        if (key.startsWith("on")) node[key] = value;
        else if (value !== false) node.setAttribute(key, value);
      }
    } else if (typeof part === "string") {
      // A line never breaks inside a side's name, or a table's.
      part.split(/(North-South|East-West|table \d+)/).forEach((words, index) => node.append(index % 2 ? unbroken(words) : words));
    } else if (part) node.append(part);
  };
  add(parts);
  return node;
}

export const key = (label, onclick, ...more) => el("button", { type: "button", onclick }, label, more);
export const mainKey = (label, onclick) => key(label, onclick, { class: "primary" });
export const screen = (name, body, ...keys) =>
  el("div.screen", { "data-screen": name }, el("div.body", { tabindex: 0 }, body), el("div.foot", keys));

export function patch(old, next) {
  if (old.nodeName !== next.nodeName) return old.replaceWith(next);
  if (!old.attributes) return old.data === next.data || (old.data = next.data);
  for (const { name } of [...old.attributes]) if (!next.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of next.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  old.onclick = next.onclick;
  const had = [...old.childNodes];
  [...next.childNodes].forEach((child) => (had.length ? patch(had.shift(), child) : old.append(child)));
  had.forEach((child) => child.remove());
}

export const title = (...words) => el("h1", { tabindex: -1 }, words);
export const note = (tone, ...words) => el(`p.note.${tone}`, words);
export const row = (...keys) => el("div.row", keys);
export const centre = (...parts) => el("div.centre", parts);
