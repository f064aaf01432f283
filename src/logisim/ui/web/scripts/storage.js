// The browser's storage. Any call may throw: when it is full, or in another site's iframe.

/** @typedef {"localStorage" | "sessionStorage"} Kind */

/** @param {Kind} kind @param {string} key */
export function stored(kind, key) {
  try {
    return window[kind].getItem(key);
  } catch {
    return null;
  }
}

/** Null removes the key. Returns whether it worked. @param {Kind} kind @param {string} key @param {string | null} value */
export function store(kind, key, value) {
  try {
    if (value === null) window[kind].removeItem(key);
    else window[kind].setItem(key, value);
    return true;
  } catch {
    return false;
  }
}
