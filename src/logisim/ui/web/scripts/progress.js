// What a student has done in the lessons, and their name. Only this browser keeps them.
import { find, findAll, isShown, on } from "./dom.js";
import { store, stored } from "./storage.js";

/** @typedef {{ title: string, total: number, done: Record<string, true>, answers: Record<string, [string, string]> }} Lesson */

const PROGRESS = "logisim-progress";
const STUDENT = "logisim-student";
const UNSAVED = "This browser cannot save your answers. Use Copy my results, under Lessons, before you close or reload this tab.";

export class Progress {
  student = stored("sessionStorage", STUDENT) ?? "";
  #root;
  #announce;
  /** What the browser would not store. @type {Record<string, Lesson> | null} */
  #unsaved = null;
  /** @type {string | null} */
  #position = null;

  /** @param {HTMLElement} root @param {(text: string) => void} announce */
  constructor(root, announce) {
    this.#root = root;
    this.#announce = announce;
    on(root, "submit", (form) => {
      if (!form.matches(".homework")) return;
      this.student = find(form, "input").value;
      store("sessionStorage", STUDENT, this.student);
    });
    addEventListener("beforeunload", (event) => this.#unsaved && this.answers.length > 0 && event.preventDefault());
  }

  /** The first answer to each question, as lines of text. */
  get answers() {
    return Object.values(this.#lessons).flatMap(({ title, answers }) =>
      Object.entries(answers).map(([number, [question, said]]) => `${title}, step ${number}: ${question} ${said}`),
    );
  }

  /** @param {string} lesson */
  stepsDone(lesson) {
    return Object.keys(this.#lessons[lesson]?.done ?? {}).map(Number);
  }

  /** @param {StepRecord} record */
  record({ lesson, title, step, total, done, answer }) {
    const lessons = this.#lessons;
    const saved = Object.assign((lessons[lesson] ??= { title, total, done: {}, answers: {} }), { title, total });
    if (answer) saved.answers[step] ??= answer;
    if (done) saved.done[step] = true;
    this.#unsaved = store("localStorage", PROGRESS, JSON.stringify(lessons)) ? null : lessons;
    if (this.#unsaved && answer) this.#announce(UNSAVED);
  }

  erase() {
    this.#unsaved = null;
    store("localStorage", PROGRESS, null);
    this.show();
  }

  show() {
    const position = this.#root.querySelector(".lesson-bar")?.getAttribute("data-position") ?? "";
    if (position && position !== this.#position) this.#arrive(position);
    if (!position && this.#position) this.#depart();
    this.#position = position;
    for (const button of findAll(this.#root, ".lessons button")) {
      const [count, total] = [this.stepsDone(button.value).length, this.#lessons[button.value]?.total];
      find(button, ".progress").textContent = count ? (count >= total ? "✓ Done" : `${count} of ${total} · resume`) : "";
    }
  }

  /** @returns {Record<string, Lesson>} */
  get #lessons() {
    return this.#unsaved ?? JSON.parse(stored("localStorage", PROGRESS) ?? "{}");
  }

  // The panel has gone, and with it whatever had the focus.
  #depart() {
    const lessons = find(this.#root, "header [value=lessons]");
    (isShown(lessons) ? lessons : find(this.#root, "#view")).focus({ preventScroll: true });
  }

  /** @param {string} position the lesson, the step and its phase */
  #arrive(position) {
    const panel = find(this.#root, ".lesson-text");
    const isNewStep = !this.#position?.startsWith(position.replace(/\w+$/, ""));
    // The button that was pressed has gone, so the keyboard goes on from the text. A slider keeps it.
    const { activeElement } = /** @type {Document | ShadowRoot} */ (this.#root.getRootNode());
    if (this.#position !== null && !activeElement?.closest("aside, main")) panel.focus({ preventScroll: true });
    panel.scrollTop = isNewStep ? 0 : find(panel, ".turn").offsetTop - panel.offsetTop - 60;
    const task = panel.querySelector(".task")?.parentElement; // on a phone it may be below the fold
    if (task) panel.scrollTop = Math.min(find(task, ".task").offsetTop - panel.offsetTop, panel.scrollHeight);
  }
}
