// Keeps a marked homework's answers in this browser, apart for each student, and hands them over.
import { find, on } from "./dom.js";
import { save } from "./export.js";
import { store, stored } from "./storage.js";

/** @import { Channel } from "./channel.js" */

const SITTING = "logisim-sitting";
const UNSAVED = "This browser cannot keep your answers. Hand in before you close or reload this tab.";
const NOT_COPIED = "This browser would not copy it. Save it as a file instead.";

export class Homework {
  #root;
  #channel;
  #announce;
  #key = "";
  /** What the browser would not store, by key. @type {Map<string, Record<string, string>>} */
  #unsaved = new Map();
  #isFirstFrame = true;

  /** @param {HTMLElement} root @param {Channel} channel @param {(text: string) => void} announce */
  constructor(root, channel, announce) {
    this.#root = root;
    this.#channel = channel;
    this.#announce = announce;
    // At each keystroke, so that a reload loses nothing.
    on(root, "input", (field) => field.matches(".turn [data-key]:not([type=radio])") && channel.set(String(field.dataset.key), field.value));
    on(root, "click", (target) => target.dataset.handIn && this.#handIn(target.dataset.handIn));
    addEventListener("beforeunload", (event) => [...this.#unsaved.values()].some((values) => !values.handed_in) && event.preventDefault());
  }

  /** @param {HomeworkRecord} record */
  record({ student, paper, values = {} }) {
    store("sessionStorage", SITTING, student || null);
    if (!paper) return;
    this.#key = `logisim-homework ${location.pathname} ${paper}`;
    const kept = this.#unsaved.get(this.#key) ?? JSON.parse(stored("localStorage", this.#key) ?? "{}");
    if (Object.keys(values).length === 0) {
      // "handed_in" sorts after every answer, which it would otherwise shut out.
      for (const key of Object.keys(kept).sort()) this.#channel.set(key, kept[key]);
    } else if (!store("localStorage", this.#key, JSON.stringify(Object.assign(kept, values)))) {
      this.#unsaved.set(this.#key, kept);
      this.#announce(UNSAVED);
    }
  }

  /** Only a reload goes on under the same name. Whoever opens the link anew may be someone else. */
  show() {
    if (!this.#isFirstFrame) return;
    this.#isFirstFrame = false;
    const [visit] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
    const student = visit?.type === "reload" && stored("sessionStorage", SITTING);
    if (student && this.#root.querySelector("form[data-marked]")) this.#channel.press({ type: "name_student", value: student });
    else store("sessionStorage", SITTING, null);
  }

  /** @param {string} how */
  async #handIn(how) {
    const lines = find(this.#root, ".hand-in pre");
    if (how === "erase") {
      this.#unsaved.delete(this.#key);
      store("localStorage", this.#key, null);
      return this.#channel.set("homework", "ask");
    }
    if (how === "save") save(String(lines.dataset.file), String(lines.textContent));
    const isDone = how === "save" || (await copy(lines));
    if (isDone) await this.#channel.press({ type: "set", key: "handed_in", value: "1" });
    const done = `${how === "save" ? "Saved" : "Copied"}. Now give it to your instructor.`;
    find(this.#root, ".hand-in [role=status]").textContent = isDone ? done : NOT_COPIED;
  }
}

/** @param {HTMLElement} element */
async function copy(element) {
  try {
    await navigator.clipboard.writeText(String(element.textContent));
    return true;
  } catch {
    // The old command is the only way to the clipboard over plain http.
    getSelection()?.selectAllChildren(element);
    return document.execCommand("copy");
  }
}
