// The one way to the server. While a request is in flight, newer inputs replace older ones with
// the same key, so a slow link never builds a backlog.
class Channel {
  #model;
  #waiting = new Map();
  #inFlight = null;

  constructor(model, onMessage) {
    this.#model = model;
    model.on("msg:custom", (text) => {
      const message = JSON.parse(text);
      if (this.#inFlight && message.reply_to === this.#inFlight.id) {
        this.#inFlight = null;
        // Not at once: a second reply within this frame would never be seen.
        requestAnimationFrame(() => this.#flush());
      }
      onMessage(message);
    });
  }

  send(key, value) {
    this.#waiting.delete(key); // order matters: a new scenario resets the sliders before it
    this.#waiting.set(key, value);
    this.#flush();
  }

  // Ask for the whole picture, in case the state has moved on since the page was made.
  catchUp() {
    this.#request({ everything: true });
  }

  // Whether the server has yet to answer the newest value of `key`.
  isAhead(key) {
    return this.#waiting.has(key) || Boolean(this.#inFlight?.inputs.some(([sent]) => sent === key));
  }

  get idle() {
    return this.#inFlight === null;
  }

  #flush() {
    if (this.idle && this.#waiting.size > 0) this.#request({});
  }

  #request(extra) {
    this.#inFlight = { id: Math.random(), inputs: [...this.#waiting], ...extra };
    this.#waiting.clear();
    this.#model.send_msg(JSON.stringify(this.#inFlight));
  }
}
