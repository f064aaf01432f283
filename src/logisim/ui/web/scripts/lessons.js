// What a student has done, kept in this browser only, and the text that they hand in.
const PROGRESS = "logisim-progress";
const STUDENT = "logisim-student";

class Progress {
  #root;
  #place = null;

  constructor(root) {
    this.#root = root;
    root.addEventListener("submit", ({ target }) => {
      if (target.matches(".homework")) storage("sessionStorage")?.setItem(STUDENT, target.querySelector("input").value);
    });
  }

  show() {
    const bar = this.#root.querySelector(".lesson-bar");
    const place = bar ? `${bar.dataset.lesson} ${bar.dataset.number} ${bar.dataset.phase}` : "";
    if (bar && place !== this.#place) this.#arrive(bar.dataset);
    this.#place = place;
    for (const button of this.#root.querySelectorAll(".lessons button")) {
      const { done = {}, total } = this.#saved[button.value] ?? {};
      const count = Object.keys(done).length;
      button.querySelector(".progress").textContent = count ? (count >= total ? "✓ Done" : `${count} of ${total}`) : "";
    }
  }

  erase() {
    storage("localStorage")?.removeItem(PROGRESS);
    this.show();
  }

  results(address) {
    const onShow = (selector) => [...this.#root.querySelectorAll(selector)].filter((e) => e.checkVisibility({ visibilityProperty: true }));
    const texts = (selector) => onShow(selector).map((e) => e.textContent.trim().replace(/\s+/g, " "));
    const figures = onShow("main .figure").map((figure) => {
      const [name, value, aside] = [...figure.children].map((part) => part.textContent);
      return `${name}: ${value}${aside ? ` (${aside})` : ""}`;
    });
    const rows = onShow("main .stage > * > table tr").map((row) => [...row.cells].map((cell) => cell.textContent).join(" | "));
    const answers = Object.values(this.#saved).flatMap(({ title, answers = {} }) =>
      Object.entries(answers).map(([number, [question, said]]) => `${title}, step ${number}: ${question} ${said}`),
    );
    const student = storage("sessionStorage")?.getItem(STUDENT);
    const parts = [[student && `Name: ${student}`, address], texts(".caption p"), figures, rows, answers.length ? ["First answers", ...answers] : []];
    return parts.map((lines) => lines.filter(Boolean).join("\n")).filter(Boolean).join("\n\n");
  }

  get #saved() {
    return JSON.parse(storage("localStorage")?.getItem(PROGRESS) ?? "{}");
  }

  #arrive({ lesson, title, number, total, phase }) {
    const panel = this.#root.querySelector(".lesson-text");
    const saved = this.#saved;
    const record = Object.assign((saved[lesson] ??= { done: {}, answers: {} }), { title, total: Number(total) });
    const question = panel.querySelector(".question")?.textContent;
    if (question && phase !== "predict") record.answers[number] ??= [question, panel.querySelector(".said")?.textContent ?? "(shown, not answered)"];
    if (phase === "explain") record.done[number] = true;
    storage("localStorage")?.setItem(PROGRESS, JSON.stringify(saved));

    // The button that was pressed has gone, so the keyboard goes on from the text. A slider keeps it.
    const newStep = !this.#place?.startsWith(`${lesson} ${number} `);
    const focused = this.#root.getRootNode().activeElement;
    if (this.#place !== null && !focused?.closest("aside, main")) panel.focus({ preventScroll: true });
    panel.scrollTop = newStep ? 0 : panel.querySelector(".turn").offsetTop - panel.offsetTop - 60;
  }
}

function storage(name) {
  try {
    return window[name];
  } catch {
    return null; // refused in some iframes
  }
}
