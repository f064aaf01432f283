// The tab's copy of a visitor's files, so that a reload loses nothing.
//
// Browsers write all their storage to disk, and leave traces there of what was deleted. So the copy
// is encrypted, and its key stays in this page's memory, except while one page hands it to the next.
import { store, stored } from "./storage.js";

const HANDED = "logisim-key";
const STORE = "files";
// How long a key waits for its page. After that, whoever is at the computer may be someone else.
const WAITS_MS = { reload: 60_000, back: 300_000 };
const SWEPT_AFTER_MS = 24 * 3_600_000; // the copy of a closed tab, which no page will ask for
const IV_BYTES = 12;
// Chromium gives a record this large a file of its own. A smaller one would stay in a log once deleted.
const PADDING_BYTES = 128 * 1024;

/** @typedef {{ name: string, key: number[] }} Secret */
/** @typedef {Secret & { at: number, how: "offline" | "frozen" | "navigated" | "unknown" }} Handed */

export class Vault {
  /** Browsers offer encryption only on https and localhost. */
  static isPossible = Boolean(globalThis.crypto?.subtle);

  /** @type {Secret | null} */
  #secret = null;

  /** @param {() => boolean} isOffline @param {() => void} onExpired */
  constructor(isOffline, onExpired) {
    this.#takeKey(/** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"))[0]?.type);
    transact((files) => files.delete(IDBKeyRange.upperBound([Date.now() - SWEPT_AFTER_MS]))).catch(() => {});

    let navigated = false; // as a tab that is being closed has not
    addEventListener("pageswap", () => (navigated = true));
    addEventListener("pagehide", ({ persisted }) => this.#handKey(isOffline() ? "offline" : navigated || persisted ? "navigated" : "unknown"));
    addEventListener("pageshow", ({ persisted }) => {
      navigated = false;
      if (persisted && this.#secret && !this.#takeKey("back_forward")) onExpired();
    });
    // A tab in the background is frozen before it is discarded, which it is never told.
    document.addEventListener("freeze", () => stored("sessionStorage", HANDED) || this.#handKey("frozen"));
    document.addEventListener("resume", () => stored("sessionStorage", HANDED)?.includes('"frozen"') && store("sessionStorage", HANDED, null));
  }

  get isEmpty() {
    return this.#secret === null;
  }

  /** @param {string} id @param {Blob} content */
  async put(id, content) {
    const secret = (this.#secret ??= { name: `${Date.now()} ${crypto.randomUUID()}`, key: [...randomBytes(32)] });
    const iv = randomBytes(IV_BYTES);
    const padded = await new Blob([new Uint8Array(PADDING_BYTES), content]).arrayBuffer();
    const sealed = await crypto.subtle.encrypt({ name: "AES-GCM", iv }, await keyOf(secret), padded);
    if (secret === this.#secret) await transact((files) => files.put({ iv, sealed }, [...place(secret), id]));
  }

  /** Rejects if it is not there. @param {string} id */
  async get(id) {
    const secret = /** @type {Secret} */ (this.#secret);
    const { iv, sealed } = await transact((files) => files.get([...place(secret), id]));
    return new Blob([await crypto.subtle.decrypt({ name: "AES-GCM", iv }, await keyOf(secret), sealed)]).slice(PADDING_BYTES);
  }

  /** @param {string} id */
  async delete(id) {
    const secret = this.#secret;
    if (secret) await transact((files) => files.delete([...place(secret), id]));
  }

  /** The key goes too, so whatever stays on the disk is unreadable. */
  clear() {
    const secret = this.#secret;
    this.#secret = null;
    if (secret) transact((files) => files.delete(IDBKeyRange.bound(place(secret), [...place(secret), []]))).catch(() => {});
  }

  /** @param {Handed["how"]} how */
  #handKey(how) {
    if (this.#secret) store("sessionStorage", HANDED, JSON.stringify({ ...this.#secret, at: Date.now(), how }));
  }

  /** Returns whether this is still the same visit. @param {string} arrival */
  #takeKey(arrival) {
    /** @type {Handed | null} */
    const handed = JSON.parse(stored("sessionStorage", HANDED) ?? "null");
    store("sessionStorage", HANDED, null);
    if (handed) this.#secret = { name: handed.name, key: handed.key };
    if (!handed || !isSameVisit(handed, arrival)) this.clear();
    return !this.isEmpty;
  }
}

/** A closed tab that is opened again arrives as Back does. @param {Handed} handed @param {string} arrival */
function isSameVisit({ at, how }, arrival) {
  if (Reflect.get(document, "wasDiscarded")) return true;
  // While the server is away, a reload can end on the browser's error page for any length of time.
  if (how === "offline") return arrival !== "back_forward";
  if (arrival === "back_forward") return how === "navigated" && Date.now() - at < WAITS_MS.back;
  return arrival === "reload" && Date.now() - at < WAITS_MS.reload;
}

/** Records sort by their age. @param {Secret} secret */
function place({ name }) {
  return [parseInt(name), name];
}

/** @param {Secret} secret */
function keyOf({ key }) {
  return crypto.subtle.importKey("raw", new Uint8Array(key), "AES-GCM", false, ["encrypt", "decrypt"]);
}

/** @param {number} count */
function randomBytes(count) {
  return crypto.getRandomValues(new Uint8Array(count));
}

/** @param {(files: IDBObjectStore) => IDBRequest} action @returns {Promise<any>} */
function transact(action) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open("logisim");
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
    opening.onerror = () => reject(opening.error);
    opening.onsuccess = () => {
      const transaction = opening.result.transaction(STORE, "readwrite");
      const request = action(transaction.objectStore(STORE));
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = () => reject(transaction.error);
      opening.result.close(); // once the transaction is over
    };
  });
}
