// Joins the parts. The files in this folder reach the browser as one module.
export function render({ model, el, view }) {
  layOutBeforeMeasuring(view);
  const first = JSON.parse(model.first_message);
  el.innerHTML = first.shell;
  const root = el.firstElementChild;
  const notice = root.querySelector(".notice");

  const channel = new Channel(model, show);
  const frames = new Frames(root, model);
  const inputs = new Inputs(root, channel);
  const plots = new Plots(root, model, channel);
  const access = new Access(root, first.terms);
  const progress = new Progress(root);
  const lecture = new Lecture(root, channel);
  const upload = new Upload(root, channel, announce, first.most_bytes, model.owns_url);
  const restoring = upload.restore(location.search) && usesOwnFile(location.search);
  const link = new Link(first.inputs.link[0], model.owns_url, restoring);
  if (restoring) first.notice = "Opening your file again…";

  function show(message) {
    if (frames.showHtml(message.html)) plots.seat();
    frames.showModels(message);
    plots.show(message.overlays);
    inputs.show(message.inputs);
    if (message.restored && link.held) {
      link.held = false;
      announce("");
    }
    link.show(inputs.values.link[0]);
    progress.show();
    if (message.reply_to && (message.html?.sentence || message.html?.note)) access.announceLater();
    if (message.notice) announce(message.notice);
    if (message.keep) upload.keep(message.keep);
    if (message.download) save(message.download.name, message.download.text);
    if (message.picture) {
      savePicture(root, model.stylesheets.at(-1), message.picture, link.ownsUrl && FONT_URL).catch(() =>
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
    erase: () => progress.erase(),
    leave: () => channel.send("link", link.beforeLesson),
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
  for (const button of root.querySelectorAll("[data-command=copy], [value=share]")) button.hidden = !link.ownsUrl;

  model.on("plots", () => {
    plots.seat();
    frames.showModels();
  });
  model.document.on_event("connection_lost", () => {
    root.classList.add("offline");
    root.querySelector("dialog").close();
    for (const part of root.querySelectorAll("header, aside, main, .lesson")) part.inert = true;
    announce(`The server is out of reach. ${link.ownsUrl ? "This page will come back by itself." : "Reload to go on."}`);
    if (link.ownsUrl) setTimeout(() => link.reloadWhenBack(), 1000);
  });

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
