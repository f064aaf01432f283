// A visitor's own file: sends it, and keeps a copy in this tab so that a reload loses nothing.
import { dataUrl } from "./export.js";
import { on } from "./dom.js";
import { store, stored } from "./storage.js";

/** @import { Channel } from "./channel.js" */

const KEPT = "logisim-file";
const LEFT = "logisim-left";
// Browsers also restore a closed tab's storage, so a copy outlives its page only briefly.
const KEPT_FOR_MS = 60_000;
const PART_BYTES = 192 * 1024;

export class Upload {
  #channel;
  #announce;
  #maxBytes;
  #keeps;
  /** Files by id, until one is kept. @type {Map<string, { zipped: Blob, pasted: boolean }>} */
  #sent = new Map();
  #newest = ""; // its id; an older one stops sending

  /** @param {HTMLElement} root @param {Channel} channel @param {(text: string) => void} announce @param {number} maxBytes @param {boolean} keeps */
  constructor(root, channel, announce, maxBytes, keeps) {
    this.#channel = channel;
    this.#announce = announce;
    this.#maxBytes = maxBytes;
    this.#keeps = keeps;
    root.addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
    root.addEventListener("drop", (event) => {
      if (!event.dataTransfer?.files.length) return;
      event.preventDefault();
      this.#open(event.dataTransfer.files[0], false);
    });
    on(root, "change", (target) => {
      if (target.type !== "file" || !target.files?.length) return;
      this.#open(target.files[0], false).then(() => (target.value = ""));
    });
    root.ownerDocument.addEventListener("paste", (event) => {
      if (!root.querySelector("dialog[open] .dropzone")) return;
      const text = event.clipboardData?.getData("text/plain");
      const file = text ? new Blob([text]) : event.clipboardData?.files[0];
      if (file) this.#open(file, Boolean(text));
    });
    // While the server is away, a reload can end on the browser's error page for any length of time.
    addEventListener("pagehide", () => keeps && store("sessionStorage", LEFT, String(root.matches(".offline") ? Infinity : Date.now())));
  }

  // Sends the kept file again, and returns a promise of that; or null if there is none.
  restore() {
    const kept = this.#keeps && stored("sessionStorage", KEPT);
    const arrival = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"))[0]?.type;
    const away = Date.now() - Number(stored("sessionStorage", LEFT));
    const sameVisit = away === -Infinity ? arrival !== "back_forward" : arrival === "reload" && away < KEPT_FOR_MS;
    if (!kept || !(sameVisit || Reflect.get(document, "wasDiscarded"))) {
      this.forget();
      return null;
    }
    const packed = new Uint16Array(kept.length - 2).map((_, index) => kept.charCodeAt(index + 2));
    const bytes = new Uint8Array(packed.buffer, 0, packed.byteLength - Number(kept[1]));
    return this.#send(new Blob([bytes]), kept[0] === "1", true);
  }

  // Compressed, and two bytes to a character, because a tab may store only five million of those.
  /** @param {string} id */
  async keep(id) {
    const sent = this.#sent.get(id);
    if (!sent || !this.#keeps) return;
    this.#sent.clear();
    const { zipped, pasted } = sent;
    const padding = zipped.size % 2;
    const packed = new Uint16Array(await new Blob([zipped, new Uint8Array(padding)]).arrayBuffer());
    let text = `${Number(pasted)}${padding}`;
    for (let start = 0; start < packed.length; start += 8192) text += String.fromCharCode(...packed.subarray(start, start + 8192));
    this.forget();
    if (!store("sessionStorage", LEFT, String(Date.now())) || !store("sessionStorage", KEPT, text)) {
      this.#announce("This browser cannot keep a copy of the file, so a reload will need it again.");
    }
  }

  forget() {
    if (this.#keeps) store("sessionStorage", KEPT, null);
  }

  /** @param {Blob} file @param {boolean} pasted */
  async #open(file, pasted) {
    if (file.size > this.#maxBytes) {
      // The server would refuse it too, but only after the wait for it to arrive.
      this.#channel.press({ type: "press_data", value: "too_large" });
      return;
    }
    const zipped = await new Response(file.stream().pipeThrough(new CompressionStream("gzip"))).blob().catch(() => null);
    if (zipped) await this.#send(zipped, pasted, false);
    else this.#channel.press({ type: "press_data", value: "unreadable" });
  }

  /** @param {Blob} zipped @param {boolean} pasted @param {boolean} again */
  async #send(zipped, pasted, again) {
    const id = (this.#newest = String(Math.random()));
    if (!again) this.#sent.set(id, { zipped, pasted });
    for (let start = 0; start < zipped.size; start += PART_BYTES) {
      const content = (await dataUrl(zipped.slice(start, start + PART_BYTES))).split("base64,")[1];
      if (id !== this.#newest) return;
      await this.#channel.press({ type: "file_part", start, total: zipped.size, content, again });
    }
    if (id === this.#newest) await this.#channel.press({ type: "file_sent", id, pasted, again });
  }
}
