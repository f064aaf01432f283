// Hands text to the visitor: by the clipboard where that is allowed, and otherwise in a dialog.
import { find } from "./dom.js";
import { save } from "./export.js";
import { onBackdropClick } from "./inputs.js";

export class Handover {
  #dialog;
  #box;
  #status;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.#dialog = /** @type {HTMLDialogElement} */ (root.querySelector("#handover"));
    this.#box = find(this.#dialog, "textarea");
    this.#status = find(this.#dialog, "[role=status]");
    onBackdropClick(this.#dialog, () => this.close());
  }

  /** Says so on the button, or opens the dialog. @param {string} text @param {HTMLElement} button */
  async copy(text, button) {
    if (!(await toClipboard(text))) return this.#open("Copy this", text, "");
    const label = (button.dataset.label ??= String(button.textContent));
    button.textContent = "Copied";
    setTimeout(() => (button.textContent = label), 1500);
  }

  /** Always in the dialog, so that the student sees what they hand in. @param {string} text @param {string} warning */
  async offerResults(text, warning) {
    this.#open("My results", text, warning || ((await toClipboard(text)) ? "Copied." : ""));
  }

  async copyShown() {
    this.#box.select();
    // The old command is the only way to the clipboard over plain http.
    const copied = document.execCommand("copy") || (await toClipboard(this.#box.value));
    this.#status.textContent = copied ? "Copied." : "This browser would not copy it. Copy the selected text yourself, or save it.";
  }

  saveShown() {
    save("logisim-results.txt", this.#box.value);
  }

  close() {
    this.#dialog.close();
  }

  /** @param {string} title @param {string} text @param {string} status */
  #open(title, text, status) {
    find(this.#dialog, "h2").textContent = title;
    this.#box.value = text;
    this.#status.textContent = status;
    if (!this.#dialog.open) this.#dialog.showModal();
  }
}

/** @param {string} text */
async function toClipboard(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false;
  }
}
