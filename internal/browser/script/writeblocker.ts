// Runs in the page's own world and in workers, and only in a rehearsal. It stops
// the messages that the browser cannot pause, and tells of each on the console.

const key = Symbol.for("errand:hold");

if (!(key in globalThis)) {
  const { apply } = Reflect;
  const tell = console.debug.bind(console);
  let holding = false;

  const stoppable = <Line extends { send(data: never): void }>(line: Line, address: (self: Line) => string): void => {
    line.send = new Proxy(line.send, {
      apply(target, self: Line, args: unknown[]): void {
        if (holding) tell("errand:held", address(self), typeof args[0] === "string" ? args[0] : "");
        else apply(target, self, args);
      },
    });
  };
  stoppable(WebSocket.prototype, (socket) => socket.url);
  if ("RTCDataChannel" in globalThis) stoppable(RTCDataChannel.prototype, (channel) => channel.label);

  // What a page sends as it is closed outlives the browser's pausing.
  if ("sendBeacon" in Object.getPrototypeOf(navigator)) {
    let leaving = false;
    addEventListener("pagehide", () => (leaving = true), true);
    Navigator.prototype.sendBeacon = new Proxy(Navigator.prototype.sendBeacon, {
      apply: (target, self, args: unknown[]): boolean =>
        (holding && (leaving || document.hidden)) || apply(target, self, args),
    });
  }

  // These write through streams. Without them, a page uses a WebSocket or requests.
  for (const name of ["WebSocketStream", "WebTransport"]) Reflect.deleteProperty(globalThis, name);

  Object.defineProperty(globalThis, key, {
    value: (on: boolean): void => {
      holding = on;
    },
  });
}

export {};
