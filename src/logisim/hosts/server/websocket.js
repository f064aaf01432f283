// The page of `logisim serve`, whose session is behind a websocket.
import { OFFLINE, reloadWhenBack, showRefusal } from "./reconnect.js";
import { startPage } from "./whole_page.js";

const FULL = 1013; // the close code for "try again later"

const socket = new WebSocket(new URL("ws", location.href).href.replace(/^http/, "ws"));
const opened = new Promise((resolve) => socket.addEventListener("open", resolve));
let isOpen = false;
let lose = () => {};
opened.then(() => (isOpen = true));

startPage({
  send: (text) => (isOpen ? socket.send(text) : opened.then(() => socket.send(text))),
  listen(onMessage, onLost) {
    lose = () => {
      lose = () => {};
      onLost(OFFLINE);
      reloadWhenBack();
    };
    socket.addEventListener("message", ({ data }) => onMessage(data));
    socket.addEventListener("close", ({ code }) => {
      if (code === FULL) location.reload(); // the last seat went since the page was fetched
      else if (isOpen) lose();
      else showRefusal();
    });
  },
  onSilence: () => lose(),
});
