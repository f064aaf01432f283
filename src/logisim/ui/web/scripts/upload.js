// A visitor's own file: sends it, keeps what the session says to keep, and sends that after a reload.
import { dataUrl } from "./export.js";
import { on } from "./dom.js";
import { store, stored } from "./storage.js";
import { Vault } from "./vault.js";

/** @import { Channel } from "./channel.js" */

const SENDING = "logisim-sending";
const INDEX = "index"; // the vault's record of a `Kept`
const PART_BYTES = 192 * 1024;

export class Upload {
  #root;
  #channel;
  #announce;
  #maxBytes;
  /** @type {Vault | null} */
  #vault = null;
  /** The newest file, until the vault has it. An older one stops sending. @type {{ id: string, zipped?: Blob }} */
  #newest = { id: "" };
  /** Ids of the files in the vault. @type {Set<string>} */
  #stored = new Set();
  /** The newest `Kept`, as JSON. */
  #kept = "{}";
  #isRestoring = false;
  #isChoosing = false;
  /** The vault is changed one step at a time. */
  #saving = Promise.resolve();
  #unsaved = 0;

  /** @param {HTMLElement} root @param {Channel} channel @param {(text: string) => void} announce @param {number} maxBytes @param {boolean} keeps */
  constructor(root, channel, announce, maxBytes, keeps) {
    this.#root = root;
    this.#channel = channel;
    this.#announce = announce;
    this.#maxBytes = maxBytes;
    if (keeps && Vault.isPossible) this.#vault = new Vault(() => root.matches(".offline"), () => this.forget());
    root.classList.toggle("no-copy", keeps && !Vault.isPossible);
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
      const isTyping = /** @type {Control} */ (event.composedPath()[0]).type === "text";
      if (isTyping || !root.querySelector("dialog[open] .dropzone")) return;
      const text = event.clipboardData?.getData("text/plain");
      const file = text ? new Blob([text]) : event.clipboardData?.files[0];
      if (file) this.#open(file, Boolean(text));
    });
  }

  get hasCopy() {
    return this.#vault?.isEmpty === false;
  }

  get isIdle() {
    return !this.#isRestoring && this.#unsaved === 0;
  }

  /** @param {Frame["inputs"]} inputs */
  show({ sheet: [dialog], kept: [kept] }) {
    if (this.#isChoosing && dialog !== "data") {
      this.#save(kept); // first, because closing the chooser may have put the newest file to use
      this.#stopSending();
      this.#channel.press({ type: "press_data", value: "cancel" });
    }
    this.#isChoosing = dialog === "data";
    if (kept !== this.#kept) this.#save(kept);
  }

  /** The link is opened after the file that it may need, and before the chooser's draft. @param {() => Promise<unknown>} openLink */
  async restore(openLink) {
    const wasCutOff = stored("sessionStorage", SENDING);
    store("sessionStorage", SENDING, null);
    if (this.#vault && this.hasCopy) {
      this.#isRestoring = true;
      /** @type {Kept} */
      const { own, draft } = await this.#vault.get(INDEX).then(async (index) => JSON.parse(await index.text()), () => ({}));
      if (own) await this.#sendAgain(this.#vault, own);
      await openLink();
      if (draft) await this.#sendAgain(this.#vault, draft);
      this.#isRestoring = false;
      this.#save(this.#kept);
    }
    if (wasCutOff) this.#channel.press({ type: "press_data", value: "cut_off" });
  }

  forget() {
    this.#stopSending();
    this.#vault?.clear();
    this.#stored.clear();
    this.#channel.press({ type: "press_data", value: "forget" });
  }

  #stopSending() {
    this.#newest = { id: "" };
    store("sessionStorage", SENDING, null);
  }

  /** Makes the vault hold this, and nothing else. @param {string} kept */
  #save(kept) {
    this.#kept = kept;
    const [vault, newest] = [this.#vault, this.#newest];
    if (!vault || this.#isRestoring) return;
    const ids = new Set(Object.values(/** @type {Kept} */ (JSON.parse(kept))).map(({ id }) => id));
    const step = async () => {
      if (!ids.size) vault.clear();
      for (const id of [...this.#stored].filter((id) => !ids.has(id))) {
        this.#stored.delete(id);
        await vault.delete(id);
      }
      if (newest.zipped && ids.has(newest.id)) {
        await vault.put(newest.id, newest.zipped);
        this.#stored.add(newest.id);
        delete newest.zipped;
      }
      if (ids.size) await vault.put(INDEX, new Blob([kept]));
    };
    const giveUp = () => {
      vault.clear();
      this.#vault = null;
      this.#root.classList.add("no-copy");
      if ([...ids].some(Boolean)) this.#announce("This browser cannot keep a copy of the file, so a reload will need it again.");
    };
    this.#unsaved++;
    this.#saving = this.#saving.then(step).catch(giveUp).finally(() => this.#unsaved--);
  }

  /** @param {Blob} file @param {boolean} pasted */
  async #open(file, pasted) {
    if (file.size > this.#maxBytes) {
      // The session would refuse it too, but only after the wait for it to arrive.
      this.#channel.press({ type: "press_data", value: "too_large" });
      return;
    }
    const zipped = await new Response(file.stream().pipeThrough(new CompressionStream("gzip"))).blob().catch(() => null);
    if (!zipped) {
      this.#channel.press({ type: "press_data", value: "unreadable" });
      return;
    }
    const id = String(Math.random());
    this.#newest = { id, zipped };
    store("sessionStorage", SENDING, "1");
    await this.#send({ id, pasted, memo: "" }, zipped);
    if (id === this.#newest.id) store("sessionStorage", SENDING, null);
  }

  /** A draft of the file in use, or of a bundled data set, needs no parts. @param {Vault} vault @param {KeptFile} file */
  async #sendAgain(vault, file) {
    const isThere = !file.id || this.#stored.has(file.id);
    const zipped = isThere ? new Blob() : await vault.get(file.id).catch(() => null);
    if (!zipped) return;
    this.#stored.add(file.id);
    this.#newest = { id: file.id };
    await this.#send(file, zipped);
  }

  /** @param {KeptFile} file @param {Blob} zipped */
  async #send(file, zipped) {
    const again = Boolean(file.memo);
    for (let start = 0; start < zipped.size; start += PART_BYTES) {
      const content = (await dataUrl(zipped.slice(start, start + PART_BYTES))).split("base64,")[1];
      if (file.id !== this.#newest.id) return;
      await this.#channel.press({ type: "file_part", start, total: zipped.size, content, again });
    }
    if (file.id === this.#newest.id) await this.#channel.press({ type: "file_sent", ...file, again });
  }
}
