// A visitor's own file: sends it, and keeps a copy in this tab so that a reload loses nothing.
const KEPT = "logisim-file";
const LEFT = "logisim-left";
// Browsers also restore a closed tab's storage, so a copy outlives its page only briefly.
const KEPT_FOR_MS = 60_000;

class Upload {
  #channel;
  #announce;
  #mostBytes;
  #keeps;
  #sent = new Map(); // files by id, until one is put to use

  constructor(root, channel, announce, mostBytes, keeps) {
    this.#channel = channel;
    this.#announce = announce;
    this.#mostBytes = mostBytes;
    this.#keeps = keeps;
    root.addEventListener("dragover", (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
    root.addEventListener("drop", (event) => {
      if (event.dataTransfer.files.length === 0) return;
      event.preventDefault();
      this.#send(event.dataTransfer.files[0], false);
    });
    root.addEventListener("change", ({ target }) => {
      if (target.type !== "file" || target.files.length === 0) return;
      this.#send(target.files[0], false).then(() => (target.value = ""));
    });
    root.ownerDocument.addEventListener("paste", (event) => {
      if (!root.querySelector("dialog[open] .dropzone")) return;
      const text = event.clipboardData.getData("text/plain");
      const file = text ? new Blob([text]) : event.clipboardData.files[0];
      if (file) this.#send(file, Boolean(text));
    });
    if (keeps) addEventListener("pagehide", () => this.#storage?.setItem(LEFT, Date.now()));
  }

  // Sends the kept file again, to be shown as `link` says. Returns whether there is one.
  restore(link) {
    const kept = this.#storage?.getItem(KEPT);
    const reloaded = performance.getEntriesByType("navigation")[0]?.type === "reload";
    const recent = Date.now() - Number(this.#storage?.getItem(LEFT)) < KEPT_FOR_MS;
    if (!kept || !((reloaded && recent) || document.wasDiscarded)) {
      this.forget();
      return false;
    }
    const packed = new Uint16Array(kept.length - 2).map((_, index) => kept.charCodeAt(index + 2));
    const bytes = new Uint8Array(packed.buffer, 0, packed.byteLength - Number(kept[1]));
    piped(new Blob([bytes]), new DecompressionStream("gzip")).then((file) => this.#send(file, kept[0] === "1", link));
    return true;
  }

  // Compressed, and two bytes to a character, because a tab may store only five million of those.
  async keep(id) {
    const sent = this.#sent.get(id);
    this.#sent.clear();
    if (!sent || !this.#keeps) return;
    const zipped = await piped(sent.file, new CompressionStream("gzip"));
    const padding = zipped.size % 2;
    const packed = new Uint16Array(await new Blob([zipped, new Uint8Array(padding)]).arrayBuffer());
    let text = `${Number(sent.pasted)}${padding}`;
    for (let start = 0; start < packed.length; start += 8192) text += String.fromCharCode(...packed.subarray(start, start + 8192));
    try {
      this.forget();
      sessionStorage.setItem(LEFT, Date.now());
      sessionStorage.setItem(KEPT, text);
    } catch {
      this.#announce("This browser cannot keep a copy of the file, so a reload will need it again.");
    }
  }

  forget() {
    this.#storage?.removeItem(KEPT);
  }

  get #storage() {
    return this.#keeps ? storage("sessionStorage") : null;
  }

  async #send(file, pasted, link) {
    if (file.size > this.#mostBytes) {
      // The server would refuse it too, if the message did not break the connection first.
      this.#announce(`That file was not opened: it is larger than the limit of ${this.#mostBytes / 2 ** 20} MB.`);
      return;
    }
    const id = String(Math.random());
    if (!link) this.#sent.set(id, { file, pasted });
    const content = (await dataUrl(file)).split("base64,")[1] ?? "";
    this.#channel.send("data:upload", { id, content, pasted, link });
  }
}

function piped(blob, transform) {
  return new Response(blob.stream().pipeThrough(transform)).blob();
}

function dataUrl(blob) {
  return new Promise((resolve, reject) => {
    const reader = Object.assign(new FileReader(), { onload: () => resolve(reader.result), onerror: reject });
    reader.readAsDataURL(blob);
  });
}
