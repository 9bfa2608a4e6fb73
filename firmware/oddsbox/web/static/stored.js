// What the browser remembers. Where storage is turned off or full, it lasts as long as the page.

/** @type {Map<string, string | null>} */
const fallback = new Map();

/** @param {string} key */
export function recall(key) {
  try {
    return fallback.get(key) ?? localStorage.getItem(key);
  } catch {
    return null;
  }
}

/** @param {string} key @param {string | null} text Null forgets it. */
export function store(key, text) {
  fallback.delete(key);
  try {
    if (text === null) localStorage.removeItem(key);
    else localStorage.setItem(key, text);
  } catch {
    fallback.set(key, text);
  }
}
