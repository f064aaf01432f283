// The Panel component's own script. A notebook has no server to fetch the page's modules from, so
// they come as text.

/** @param {{ model: any, el: HTMLElement, view: any }} component */
export async function render({ model, el, view }) {
  const urls = new Map();
  /** @param {string} name @returns {string} */
  function urlOf(name) {
    if (!urls.has(name)) {
      const code = model.modules[name].replace(/^(import .*)"\.\/(\w+\.js)"/gm, (/** @type {string[]} */ ...found) => `${found[1]}"${urlOf(found[2])}"`);
      urls.set(name, URL.createObjectURL(new Blob([code], { type: "text/javascript" })));
    }
    return urls.get(name);
  }
  const [{ start }, { OFFLINE, reloadWhenBack }] = await Promise.all(["page.js", "reconnect.js"].map((name) => import(urlOf(name))));

  // A shadow root cannot declare fonts.
  document.head.append(Object.assign(document.createElement("style"), { textContent: model.fonts }));
  el.innerHTML = `<style>${model.css}</style><div class="page">${model.shell}</div>`;
  el.style.height = "100%";
  const root = /** @type {HTMLElement} */ (el.querySelector(".app"));
  keepKeysFromNotebook(root);
  quietenComm(view.model.document);

  let lose = () => {};
  /** @type {Transport} */
  const transport = {
    send: (text) => model.send_msg(text),
    listen(onMessage, onLost) {
      lose = () => {
        lose = () => {};
        onLost(model.owns_url ? OFFLINE : "Offline: the server is out of reach. Reload to go on.");
        if (model.owns_url) reloadWhenBack();
      };
      model.on("msg:custom", onMessage);
      view.model.document.on_event("connection_lost", () => lose());
    },
    // Not in a notebook, where a busy kernel is silent too.
    onSilence: model.owns_url ? () => lose() : undefined,
  };
  start(root, { transport, ownsUrl: model.owns_url, bokeh: Promise.resolve(), styles: async () => model.css + model.fonts });
}

/** JupyterLab cannot see into a shadow root, so it would take keys typed here as shortcuts. @param {HTMLElement} root */
function keepKeysFromNotebook(root) {
  root.addEventListener("focusin", () => document.activeElement?.setAttribute("data-lm-suppress-shortcuts", "true"));
  root.addEventListener("beforeinput", (event) => event.stopPropagation());
}

/**
 * In a notebook, Panel waits 50 ms before each request. Its `debounce` is not public, and is the
 * only such name in the browser; tests/browser/test_notebook.py covers it.
 * @param {any} bokehDocument
 */
function quietenComm(bokehDocument) {
  const comm = bokehDocument.roots().find((/** @type {any} */ root) => root.type.endsWith(".CommManager"));
  if (comm) comm.debounce = 0;
}
