// The address holds the state, so a reload is the one cure for sleep, a lost network, a restart and
// a full server.
export const OFFLINE = "Offline: the server is out of reach. This page will come back by itself.";

/** Waits a random while, so that a whole hall does not come back in the same instant. */
export function reloadWhenBack(delay = 1000) {
  setTimeout(async () => {
    const answer = await fetch(location.pathname, { method: "HEAD", cache: "no-store", signal: AbortSignal.timeout(5000) }).catch(() => null);
    if (answer?.ok || answer?.status === 405) location.reload(); // `panel serve` takes no HEAD
    else reloadWhenBack();
  }, delay * (1 + 2 * Math.random()));
}

/** For a websocket that never opened. */
export function showRefusal() {
  for (const place of document.querySelectorAll("#refused [data-host]")) place.textContent = location.host;
  document.getElementById("refused")?.removeAttribute("hidden");
  document.getElementById("page")?.setAttribute("hidden", "");
  reloadWhenBack(5000);
}
