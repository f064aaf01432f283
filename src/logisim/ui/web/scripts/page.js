// Joins the parts. A host calls `start` with the page's root element and a way to its session.
import { Access } from "./access.js";
import { Channel } from "./channel.js";
import { find, findAll, on } from "./dom.js";
import { save, savePicture } from "./export.js";
import { Handover } from "./handover.js";
import { Homework } from "./homework.js";
import { Inputs } from "./inputs.js";
import { Lecture } from "./lecture.js";
import { Link } from "./link.js";
import { Overlays } from "./overlays.js";
import { Plots } from "./plots.js";
import { Progress } from "./progress.js";
import { Slots } from "./slots.js";
import { Upload } from "./upload.js";

const NAME_LOST = "This tab no longer knows your name. Add it when you hand this in.";

/** @param {HTMLElement} root @param {Host} host */
export function start(root, host) {
  const config = JSON.parse(String(root.dataset.config));
  const [notice, busy] = [find(root, ".notice"), find(root, ".busy")];
  const channel = new Channel(host.transport, { onReply: show, onWait: (long) => busy.toggleAttribute("hidden", !long), onLost: goOffline });
  const slots = new Slots(root);
  const inputs = new Inputs(root, channel);
  const plots = new Plots(root, host.bokeh);
  const overlays = new Overlays(root, channel);
  const access = new Access(root, config.terms);
  const progress = new Progress(root, announce);
  const homework = new Homework(root, channel, announce);
  const handover = new Handover(root);
  const lecture = new Lecture(root, channel);
  const upload = new Upload(root, channel, announce, config.maxFileBytes, host.ownsUrl);
  const link = new Link(host.ownsUrl);
  /** All that is on show. @type {Frame | null} */
  let frame = null;
  let goOnTimer = 0;

  /** @param {Reply} reply */
  function show(reply) {
    if (reply.error) throw new Error(reply.error);
    const isFirst = !("live" in root.dataset);
    // The session first opens a held link without its file, and says that the file is missing.
    if (reply.notice !== undefined && !(isFirst && link.held)) announce(reply.notice);
    for (const record of reply.homework ?? []) homework.record(record);
    for (const record of reply.progress ?? []) progress.record(record);
    if (reply.download) save(reply.download.name, reply.download.text);
    if (reply.whole) frame = /** @type {Frame} */ (reply);
    else if (frame) merge(frame, reply);
    if (!frame) return;

    root.classList.toggle("broken", frame.broken);
    if (slots.fill(reply.html ?? {}) || reply.parts) slots.showParts(frame.parts);
    inputs.show(frame.inputs);
    overlays.show(frame.charts);
    const drawn = plots.show(frame.charts, reply.charts ?? {});
    if (reply.preview) return;
    drawn.then(markLive);
    link.show(frame.link);
    upload.show(frame.inputs);
    progress.show();
    homework.show();
    const isReworded = reply.html?.sentence || reply.html?.note || Object.values(reply.charts ?? {}).some((chart) => chart.description);
    if (isReworded && !isFirst) access.announceLater();
    goOnAfter(reply.again);
  }

  function markLive() {
    if ("live" in root.dataset) return;
    root.dataset.live = "";
    if (host.ownsUrl) document.documentElement.dataset.live = "";
  }

  /** Long work and animations advance only when asked, so they stop with the tab. @param {number | null | undefined} delay */
  function goOnAfter(delay) {
    clearTimeout(goOnTimer); // so that work which waits for a pause does not break into a drag
    if (typeof delay === "number") goOnTimer = setTimeout(() => channel.update({ type: "press", value: "go_on" }), delay);
  }

  /** @param {string} text */
  function announce(text) {
    if (root.matches(".offline")) return; // a slider that is stopped mid-drag would clear that notice
    notice.hidden = !text;
    find(notice, "p").textContent = text;
  }

  /** @param {string} text */
  function goOffline(text) {
    for (const dialog of root.querySelectorAll("dialog")) dialog.close();
    for (const part of findAll(root, "header, aside, main, .lesson")) part.inert = true;
    announce(text);
    root.classList.add("offline");
  }

  /** @param {string} query */
  function openLink(query) {
    return channel.press({ type: "open_link", value: query });
  }

  /** What buttons do in the browser alone, by their data-command. @type {Record<string, (button: Control) => unknown>} */
  const actions = {
    dismiss: () => announce(""),
    reset() {
      announce("");
      openLink(link.opened || asked);
    },
    forget: () => upload.forget(),
    async copy(button) {
      await handover.copy(link.address, button);
      if (usesOwnFile(link.address)) announce("Your data are not included in the link.");
    },
    copyText: (button) => handover.copy(String(button.previousElementSibling?.textContent), button),
    async results() {
      const { results } = await channel.press({ type: "results", student: progress.student, answers: progress.answers });
      if (results) handover.offerResults(results, root.matches(".homework-on") && !progress.student ? NAME_LOST : "");
    },
    copyHandover: () => handover.copyShown(),
    saveHandover: () => handover.saveShown(),
    closeHandover: () => handover.close(),
    picture: () => savePicture(root, channel, host).catch(() => announce("This browser cannot make the picture. A screenshot will do instead.")),
    erase: () => progress.erase(),
    openLesson: ({ value }) => channel.press({ type: "open_lesson", value, done: progress.stepsDone(value) }),
    leave: () => (link.beforeLesson ? openLink(link.beforeLesson) : channel.press({ type: "move", value: "leave" })),
    play: (button) => lecture.play(button.value),
  };
  on(root, "click", (target) => {
    const button = /** @type {Control | null} */ (target.closest("[data-command]"));
    if (button) actions[String(button.dataset.command)](button);
  });
  on(root, "change", () => announce(""), true);
  // On a phone the tabs stay while the view scrolls, and a new view should open at its plots.
  on(find(root, "[role=tablist]"), "click", () => find(root, "main").scrollTo(0, 0));
  for (const button of findAll(root, "[data-command=copy], [value=share]")) button.hidden = !host.ownsUrl;

  const dark = matchMedia("(prefers-color-scheme: dark)");
  const browser = () => ({ type: "browser", dark: dark.matches, address: location.origin + location.pathname });
  dark.addEventListener("change", () => channel.update(browser()));
  const { asked } = link;
  channel.start(host.ownsUrl ? [browser(), { type: "open_link", value: asked }] : [browser()]);

  link.held = upload.hasCopy && usesOwnFile(asked);
  if (link.held) announce("Opening your file again…");
  upload.restore(async () => {
    if (!link.held) return;
    announce("");
    await openLink(asked);
    link.held = false;
    if (frame) link.show(frame.link);
  });
  // For tests and benchmarks, which must know when the page has answered.
  Object.defineProperty(root, "isSettled", { get: () => channel.isIdle && upload.isIdle && (plots.isReady || frame?.broken) });
}

/** A reply holds only what changed. @param {any} whole @param {object} changes */
function merge(whole, changes) {
  for (const [key, value] of Object.entries(changes)) {
    if (value?.constructor === Object && whole[key]) merge(whole[key], value);
    else whole[key] = value;
  }
}

/** @param {string} address */
function usesOwnFile(address) {
  return new URL(address, location.href).searchParams.get("dataset") === "own";
}
