// What the browser remembers between visits. Where storage is refused, it lasts for this visit.

const unsaved = new Map();

export function recall(key) {
  try {
    return unsaved.get(key) ?? JSON.parse(localStorage.getItem(`rommi.${key}`));
  } catch {
    return null;
  }
}

export function remember(key, value) {
  try {
    localStorage.setItem(`rommi.${key}`, JSON.stringify(value));
    unsaved.delete(key);
  } catch {
    unsaved.set(key, value);
  }
}

/** Calls `listener` when another tab changes what is stored under `key`. */
export function onChangeElsewhere(key, listener) {
  addEventListener("storage", (event) => event.key === `rommi.${key}` && listener());
}
