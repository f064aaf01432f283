// Keeps one request in flight. Meanwhile a newer value replaces an older one of the same kind, so
// a slow link never builds a backlog; presses of buttons all count.
const SHOW_WAIT_MS = 200;
const STOP_AFTER_MS = 1000; // a redraw that is out of date by then is not worth waiting for
const QUEUED = "The server is busy with other people’s work. Yours is in the queue.";
const PING = { whenIdle: 20_000, whenWaiting: 2000, patience: 8000, patienceWithFiles: 120_000 };

export class Channel {
  #transport;
  #onWait;
  /** @type {Map<unknown, Command>} */
  #waiting = new Map();
  /** @type {{ id: number, commands: Command[] } | null} */
  #inFlight = null;
  /** Who to tell when a request has been answered. @type {Record<"next" | "inFlight", ((reply: Reply) => void)[]>} */
  #listeners = { next: [], inFlight: [] };
  /** The values in flight, by name; null if a press is too. @type {Map<unknown, Command> | null} */
  #stoppable = null;
  #sentAt = 0;
  #wasQueued = false;
  #requests = 0;
  #waitTimer = 0;
  #heard = Date.now();
  /** @type {number | null} */
  #pinged = null;

  /**
   * @param {Transport} transport
   * @param {{ onReply: (reply: Reply) => void, onWait: (long: boolean) => void, onLost: (notice: string) => void }} page
   */
  constructor(transport, { onReply, onWait, onLost }) {
    this.#transport = transport;
    this.#onWait = onWait;
    transport.listen((text) => {
      this.#heard = Date.now();
      this.#pinged = null;
      if (text === "pong") return;
      if (text === "queued") {
        this.#wasQueued = this.#inFlight !== null;
        return this.#wasQueued && onReply({ notice: QUEUED });
      }
      const reply = JSON.parse(text);
      if (this.#wasQueued) reply.notice ??= "";
      this.#wasQueued = false;
      if (reply.reply_to === this.#inFlight?.id) this.#answered(reply);
      onReply(reply);
    }, onLost);
    if (transport.onSilence) this.#watch(transport.onSilence);
  }

  get isIdle() {
    return this.#inFlight === null && this.#waiting.size === 0;
  }

  /** The first request, which asks for the whole page. @param {Command[]} commands */
  start(commands) {
    for (const command of commands) this.#waiting.set(command, command);
    this.#request({ everything: true });
  }

  /** A value, which a newer one may replace. @param {Command} command */
  update(command) {
    const name = `${command.type} ${command.key}`;
    this.#waiting.delete(name); // order matters: a new scenario resets the sliders before it
    this.#waiting.set(name, command);
    this.#flush();
  }

  /** @param {string} key @param {string | number | boolean} value */
  set(key, value) {
    this.update({ type: "set", key, value });
  }

  /** Resolves once the reply is on show. @param {Command} command @returns {Promise<Reply>} */
  press(command) {
    return new Promise((resolve) => {
      this.#listeners.next.push(resolve);
      this.#waiting.set(command, command);
      this.#flush();
    });
  }

  /** Whether the session has yet to answer the newest value of `key`. @param {string} key */
  isAhead(key) {
    return this.#unanswered.some((command) => command.key === key);
  }

  get #unanswered() {
    return [...this.#waiting.values(), ...(this.#inFlight?.commands ?? [])];
  }

  /** After sleep or a change of network, a dead connection can look open for many minutes. @param {() => void} onSilence */
  #watch(onSilence) {
    setInterval(() => {
      const now = Date.now();
      if (this.#pinged === null && now - this.#heard > (this.#inFlight ? PING.whenWaiting : PING.whenIdle)) {
        this.#pinged = now;
        this.#transport.send("ping");
      }
      if (this.#stoppable && this.#waiting.size > 0 && now - this.#sentAt > STOP_AFTER_MS) this.#stop(this.#stoppable);
      const carriesFile = this.#unanswered.some(({ type }) => ["export", "file_part", "file_sent"].includes(type));
      if (this.#pinged !== null && now - this.#pinged > (carriesFile ? PING.patienceWithFiles : PING.patience)) onSilence();
    }, 1000);
  }

  /** Its values go again with the newer ones, since they may not have been set. @param {Map<unknown, Command>} values */
  #stop(values) {
    this.#stoppable = null;
    this.#waiting = new Map([...[...values].filter(([name]) => !this.#waiting.has(name)), ...this.#waiting]);
    this.#transport.send("stop");
  }

  /** @param {Reply} reply */
  #answered(reply) {
    this.#inFlight = this.#stoppable = null;
    clearTimeout(this.#waitTimer);
    this.#onWait(false);
    for (const resolve of this.#listeners.inFlight) resolve(reply);
    this.#flush(); // before this reply is put on show, so that the session works meanwhile
  }

  #flush() {
    if (this.#inFlight === null && this.#waiting.size > 0) this.#request({});
  }

  /** @param {object} extra */
  #request(extra) {
    this.#inFlight = { id: ++this.#requests, commands: [...this.#waiting.values()], ...extra };
    this.#stoppable = [...this.#waiting.keys()].every((name) => typeof name === "string") ? this.#waiting : null;
    this.#sentAt = Date.now();
    this.#waiting = new Map();
    this.#listeners = { next: [], inFlight: this.#listeners.next };
    this.#waitTimer = setTimeout(() => this.#onWait(true), SHOW_WAIT_MS);
    this.#transport.send(JSON.stringify(this.#inFlight));
  }
}
