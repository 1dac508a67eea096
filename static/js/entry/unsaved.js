// What counts as unsaved, for the entry screen and the Publish page alike.

export const storagePrefix = (address) => `clubscore:${address}:`;

/** Pair numbers alone on a new line, as after copying them, are nothing to save yet. */
export const isHalfTyped = ({ id, typing }) => Boolean(typing.text?.trim() || (id && ("ns" in typing || "ew" in typing)));

export const isUnsaved = (edit) => Boolean(edit.queue.length || edit.problem) || isHalfTyped(edit);

export const storedEdits = (storage, address) =>
  Object.keys(storage)
    .filter((name) => name.startsWith(storagePrefix(address)))
    .sort()
    .map((name) => JSON.parse(storage.getItem(name)));
