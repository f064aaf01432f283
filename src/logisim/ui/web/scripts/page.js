// Joins the parts. The files in this folder reach the browser as one module.
export function render({ model, el, view }) {
  layOutBeforeMeasuring(view);
  const first = JSON.parse(model.first_message);
  el.innerHTML = first.shell;
  const root = el.firstElementChild;
  const notice = root.querySelector(".notice");
  const busy = root.querySelector(".busy");

  const channel = new Channel(model, show, (waiting) => (busy.hidden = !waiting));
  const frames = new Frames(root, model);
  const inputs = new Inputs(root, channel);
  const plots = new Plots(root, model, channel);
  const access = new Access(root, first.terms);
  const progress = new Progress(root);
  const lecture = new Lecture(root, channel);
  const upload = new Upload(root, channel, announce, first.most_bytes, model.owns_url);
  const asked = location.search;
  const restoring = upload.restore();
  const link = new Link(first.link, model.owns_url, Boolean(restoring) && usesOwnFile(asked));
  if (link.held) announce("Opening your file again…");
  restoring?.then(async () => {
    if (!link.held) return;
    announce("");
    await channel.deliver("link", asked);
    link.held = false;
    link.show(inputs.values.link[0]);
  });

  function show(message) {
    if ("broken" in message) root.classList.toggle("broken", message.broken);
    const shownBefore = "link" in inputs.values;
    // The server first opens a held link without its file, and says that the file is missing.
    if (message.notice && (shownBefore || !link.held)) announce(message.notice);
    if (!message.inputs && !shownBefore) return; // a whole page has to ask for its first picture
    if (frames.showHtml(message.html)) plots.seat();
    frames.showModels(message);
    plots.show(message.overlays);
    inputs.show(message.inputs);
    link.show(inputs.values.link[0]);
    progress.show();
    const changed = message.html?.sentence || message.html?.note || Object.values(message.overlays ?? {}).some((plot) => plot.description);
    if (changed && shownBefore) access.announceLater();
    if (message.keep) upload.keep(message.keep);
    if (message.download) save(message.download.name, message.download.text);
    if (message.picture) {
      savePicture(root, model.stylesheets.at(-1), message.picture, document.querySelector("link[href*='inter.woff2']")?.href).catch(() =>
        announce("This browser cannot make the picture. A screenshot will do instead."),
      );
    }
    goOnAfter(message.again);
  }

  // Long work and animations advance only when asked, so they stop with the tab and share the server.
  let timer = null;
  function goOnAfter(delay) {
    if (typeof delay !== "number") {
      clearTimeout(timer);
      timer = null;
    } else {
      timer ??= setTimeout(() => {
        timer = null;
        channel.send("do:go_on", "");
      }, delay);
    }
  }

  function announce(text) {
    if (root.matches(".offline")) return; // a slider that is stopped mid-drag would clear that notice
    notice.hidden = !text;
    notice.firstElementChild.textContent = text;
  }

  const commands = {
    dismiss: () => announce(""),
    reset() {
      announce("");
      channel.send("link", link.opened);
    },
    forget() {
      upload.forget();
      channel.send("data:forget", "");
    },
    async copy(button) {
      await toClipboard(link.address, button);
      if (usesOwnFile(link.address)) announce("The link is copied, but your data are not included in it.");
    },
    copyText: (button) => toClipboard(button.previousElementSibling.textContent, button),
    results: (button) => toClipboard(progress.results(link.address), button),
    picture: () => askForPicture(root, channel),
    erase: () => progress.erase(),
    leave: () => channel.send(link.beforeLesson ? "link" : "lesson:leave", link.beforeLesson),
    play: (button) => lecture.play(button.value),
  };

  async function toClipboard(text, button) {
    try {
      await navigator.clipboard.writeText(text);
    } catch {
      // Pages served over plain HTTP are not allowed the clipboard.
      prompt("Copy this:", text);
      return;
    }
    const label = (button.dataset.label ??= button.textContent);
    button.textContent = "Copied";
    setTimeout(() => (button.textContent = label), 1500);
  }

  root.addEventListener("click", ({ target }) => commands[target.dataset.command]?.(target));
  root.addEventListener("change", () => announce(""), true);
  // On a phone the tabs stay while the view scrolls, and a new view should open at its plots.
  root.querySelector("[role=tablist]").addEventListener("click", () => root.querySelector("main").scrollTo(0, 0));
  keepKeysFromNotebook(root);
  quietenComm(model.document);
  for (const button of root.querySelectorAll("[data-command=copy], [value=share]")) button.hidden = !link.ownsUrl;

  let seated = model.plots;
  model.on("plots", () => {
    // Bokeh remembers a view's models for a while after it has gone; a name must find the new ones.
    for (const part of seated.flatMap((plot) => [...plot.references()])) part.setv({ name: null }, { sync: false });
    seated = model.plots;
    plots.seat();
    frames.showModels();
  });
  model.document.on_event("connection_lost", goOffline);
  // Not in a notebook, where a busy kernel is silent too.
  if (link.ownsUrl) channel.watch(goOffline);

  function goOffline() {
    if (root.matches(".offline")) return;
    root.querySelector("dialog").close();
    for (const part of root.querySelectorAll("header, aside, main, .lesson")) part.inert = true;
    announce(`Offline: the server is out of reach. ${link.ownsUrl ? "This page will come back by itself." : "Reload to go on."}`);
    root.classList.add("offline");
    dispatchEvent(new Event("logisim-offline")); // for connection.js
  }

  show(first);
  channel.catchUp();
  const dark = matchMedia("(prefers-color-scheme: dark)");
  dark.addEventListener("change", () => channel.send("dark", dark.matches));
  channel.send("dark", dark.matches);
  channel.send("share:address", location.origin + location.pathname);
}

function usesOwnFile(address) {
  return new URL(address, location.href).searchParams.get("dataset") === "own";
}
