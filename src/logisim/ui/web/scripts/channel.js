// The one way to the server. While a request is in flight, newer inputs replace older ones with
// the same key, so a slow link never builds a backlog.
const SHOW_WAIT_MS = 200;
const PING = { whenIdle: 20_000, whenWaiting: 2000, patience: 8000, patienceWithFiles: 120_000 };

class Channel {
  #model;
  #onWait;
  #waiting = new Map();
  #inFlight = null;
  #delivered = { next: [], inFlight: [] }; // who to tell when a request has been answered
  #waitTimer;
  #heard = Date.now();
  #pinged = null;

  constructor(model, onMessage, onWait) {
    this.#model = model;
    this.#onWait = onWait;
    model.on("msg:custom", (text) => {
      const message = JSON.parse(text);
      this.#heard = Date.now();
      this.#pinged = null;
      if (text === "{}") return; // the answer to a ping
      if (this.#inFlight && message.reply_to === this.#inFlight.id) this.#answered();
      onMessage(message);
    });
  }

  send(key, value) {
    this.#waiting.delete(key); // order matters: a new scenario resets the sliders before it
    this.#waiting.set(key, value);
    this.#flush();
  }

  // As `send`, and resolves once the reply is on show.
  deliver(key, value) {
    return new Promise((resolve) => {
      this.#delivered.next.push(resolve);
      this.send(key, value);
    });
  }

  // Ask for the whole picture, in case the state has moved on since the page was made.
  catchUp() {
    this.#request({ everything: true });
  }

  // Whether the server has yet to answer the newest value of `key`.
  isAhead(key) {
    return this.#waiting.has(key) || Boolean(this.#inFlight?.inputs.some(([sent]) => sent === key));
  }

  // After sleep or a change of network, a dead connection can look open for many minutes.
  watch(onSilence) {
    setInterval(() => {
      const now = Date.now();
      if (this.#pinged === null && now - this.#heard > (this.#inFlight ? PING.whenWaiting : PING.whenIdle)) {
        this.#pinged = now;
        this.#model.send_msg('{"ping": 1}');
      }
      const carriesFile = this.isAhead("do:export") || this.isAhead("data:part");
      if (this.#pinged !== null && now - this.#pinged > (carriesFile ? PING.patienceWithFiles : PING.patience)) onSilence();
    }, 1000);
  }

  #answered() {
    this.#inFlight = null;
    clearTimeout(this.#waitTimer);
    this.#onWait(false);
    for (const resolve of this.#delivered.inFlight) resolve();
    // Not at once: a second reply within this frame would never be seen. A hidden tab has no frames.
    if (document.hidden) this.#flush();
    else requestAnimationFrame(() => this.#flush());
  }

  #flush() {
    if (this.#inFlight === null && this.#waiting.size > 0) this.#request({});
  }

  #request(extra) {
    this.#inFlight = { id: Math.random(), inputs: [...this.#waiting], ...extra };
    this.#waiting.clear();
    this.#delivered = { next: [], inFlight: this.#delivered.next };
    this.#waitTimer = setTimeout(() => this.#onWait(true), SHOW_WAIT_MS);
    this.#model.send_msg(JSON.stringify(this.#inFlight));
  }
}
