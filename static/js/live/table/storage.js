// The browser's storage, shared by its tabs. What it refuses is kept until the page closes.

const PREFIX = "clubscore.table.";
const unstored = new Map();

export const isFragile = (name) => unstored.has(name);

export function read(name) {
  try {
    return JSON.parse(unstored.get(name) || localStorage.getItem(PREFIX + name));
  } catch (error) {
    return null;
  }
}

/** Null removes it. */
export function write(name, value) {
  unstored.set(name, JSON.stringify(value));
  try {
    if (value === null) localStorage.removeItem(PREFIX + name);
    else localStorage.setItem(PREFIX + name, unstored.get(name));
    unstored.delete(name);
  } catch (error) {
    // Private browsing, or no room.
  }
  return value;
}

export function readAll(start) {
  const names = new Set(unstored.keys());
  try {
    for (const name of Object.keys(localStorage)) names.add(name.replace(PREFIX, ""));
  } catch (error) {
    // Storage is switched off.
  }
  return [...names].filter((name) => name.startsWith(start)).map(read).filter(Boolean);
}

export const randomId = () =>
  [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, "0")).join("");
