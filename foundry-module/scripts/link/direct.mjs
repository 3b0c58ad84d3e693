import { DEFAULT_ADDRESS, setting } from "../foundry/settings.mjs";
import { socketUrl } from "./address.mjs";
import { likelyCause } from "./diagnosis.mjs";

/** @import { Transport } from "./transport.mjs" */

/** The direct link: a websocket from this page to the service. @returns {Transport} */
export function direct() {
  const address = setting("address").trim() || DEFAULT_ADDRESS;
  const url = socketUrl(address);
  return {
    key: url ?? "",
    whyDown: () => ({ key: likelyCause(url, location, navigator.userAgent), args: { address } }),
    open({ opened, received, closed }) {
      /** @type {WebSocket | undefined} */
      let socket;
      try {
        socket = new WebSocket(url ?? "invalid:");
        socket.onopen = opened;
        socket.onmessage = (event) => received(event.data);
        socket.onclose = closed;
      } catch {
        queueMicrotask(closed); // A browser that forbids the address throws at once.
      }
      return {
        // A closing socket would log an error. What is dropped here is sent again after the next welcome.
        send(text) {
          if (socket?.readyState === WebSocket.OPEN) socket.send(text);
        },
        close: () => socket?.close(),
      };
    },
  };
}
