// Runs before Bokeh connects, on the page of `panel serve`.
import { showRefusal } from "./reconnect.js";

// With one of these in a link, Bokeh would put everyone who opens it in the same session.
const address = new URL(location.href);
const shared = ["bokeh-session-id", "bokeh-token"].filter((key) => address.searchParams.has(key));
if (shared.length > 0) {
  for (const key of shared) address.searchParams.delete(key);
  stop();
  location.replace(address);
}

// Bokeh only logs a websocket that never opens, and leaves the page blank.
window.WebSocket = class extends WebSocket {
  /** @param {ConstructorParameters<typeof WebSocket>} settings */
  constructor(...settings) {
    super(...settings);
    this.addEventListener("close", () => Bokeh.documents.length === 0 && showRefusal());
  }
};
