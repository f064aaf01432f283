// Joins the parts. The files in this folder reach the browser as one module.
export function render({ model, el }) {
  const first = JSON.parse(model.first_message);
  el.innerHTML = first.shell;
  const root = el.firstElementChild;
  const notice = root.querySelector(".notice");

  const channel = new Channel(model, show);
  const frames = new Frames(root, model);
  const inputs = new Inputs(root, channel);
  const plots = new Plots(root, model, channel);
  const link = new Link(first.inputs.link[0], model.owns_url);

  function show(message) {
    if (frames.showHtml(message.html)) plots.seat();
    frames.showModels(message);
    plots.show(message.overlays);
    inputs.show(message.inputs);
    link.show(inputs.values.link[0]);
    if (message.notice) announce(message.notice);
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
    async copy(button) {
      try {
        await navigator.clipboard.writeText(link.address);
        button.textContent = "Copied";
        setTimeout(() => (button.textContent = "Copy link"), 1500);
      } catch {
        // Pages served over plain HTTP are not allowed the clipboard.
        announce(link.address);
        getSelection().selectAllChildren(notice.firstElementChild);
      }
    },
  };
  root.addEventListener("click", ({ target }) => commands[target.dataset.command]?.(target));
  root.addEventListener("change", () => announce(""), true);
  root.querySelector("[data-command=copy]").hidden = !link.ownsUrl;

  model.on("plots", () => {
    plots.seat();
    frames.showModels();
  });
  model.document.on_event("connection_lost", () => {
    root.classList.add("offline");
    root.querySelector("dialog").close();
    for (const part of root.querySelectorAll("header, aside, main")) part.inert = true;
    announce(`The server is out of reach. ${link.ownsUrl ? "This page will come back by itself." : "Reload to go on."}`);
    if (link.ownsUrl) setTimeout(() => link.reloadWhenBack(), 1000);
  });

  show(first);
  channel.catchUp();
}
