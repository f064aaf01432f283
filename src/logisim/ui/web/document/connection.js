// Runs before anything else on a whole page. The address holds the state, so a reload is the one
// cure for sleep, a lost network, a restart and a full server.
(() => {
  // With one of these in a link, Bokeh would put everyone who opens it in the same session.
  const address = new URL(location.href);
  const shared = ["bokeh-session-id", "bokeh-token"].filter((key) => address.searchParams.has(key));
  if (shared.length > 0) {
    shared.forEach((key) => address.searchParams.delete(key));
    stop();
    location.replace(address);
  }

  // Spread out, so that a whole hall does not come back in the same instant.
  function reloadWhenBack(delay = 1000) {
    setTimeout(async () => {
      const answer = await fetch(location.pathname, { method: "HEAD", cache: "no-store", signal: AbortSignal.timeout(5000) }).catch(() => null);
      if (answer?.ok || answer?.status === 405) location.reload(); // `panel serve` takes no HEAD
      else reloadWhenBack();
    }, delay * (1 + 2 * Math.random()));
  }

  addEventListener("logisim-offline", () => reloadWhenBack());
  addEventListener("DOMContentLoaded", () => document.getElementById("full") && reloadWhenBack());

  // Bokeh only logs a websocket that never opens, and leaves the page blank.
  window.WebSocket = class extends WebSocket {
    constructor(...settings) {
      super(...settings);
      this.addEventListener("close", () => Bokeh.documents.length === 0 && showRefusal());
    }
  };

  function showRefusal() {
    const refused = document.getElementById("refused");
    for (const place of refused.querySelectorAll("[data-host]")) place.textContent = location.host;
    refused.hidden = false;
    document.getElementById("page").hidden = true;
    reloadWhenBack(5000);
  }
})();
