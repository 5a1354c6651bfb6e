import type { Calls, Failure, Push, Pushes } from "../protocol.ts";
import { Signal } from "../ui/signal.ts";

/** Why a call came to nothing. `offline` means that no server answered. */
export class CallError extends Error {
  constructor(
    readonly code: Failure["code"] | "offline",
    message: string,
  ) {
    super(message);
  }
}

export const online = new Signal(true);

export async function call<N extends keyof Calls>(name: N, send: Calls[N]["send"]): Promise<Calls[N]["reply"]> {
  const request = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(send) };
  const response = await fetch(`api/${name}`, request).catch(() => undefined);
  if (response?.ok) return response.json();
  // A server that was started again has another secret, and does not answer with a Failure.
  const failure: Failure | undefined = await response?.json().catch(() => undefined);
  if (failure?.code && online.peek()) throw new CallError(failure.code, failure.message);
  if (response && online.peek()) throw new CallError("refused", `The server refused that: ${response.status} ${response.statusText}.`);
  throw new CallError("offline", "The editor's server has stopped.");
}

/** As `call`, for what is only shown: a failure gives nothing, since the next change asks again. */
export function look<N extends keyof Calls>(name: N, send: Calls[N]["send"]): Promise<Calls[N]["reply"] | undefined> {
  return call(name, send).catch(() => undefined);
}

const pushes = new EventTarget();

export function onPush<T extends keyof Pushes>(type: T, handle: (push: Pushes[T]) => void): void {
  pushes.addEventListener(type, (event) => handle((event as CustomEvent<Pushes[T]>).detail));
}

/** Listens to the server, for as long as the page is open. */
export function connect(): void {
  const address = new URL("api/events", location.href);
  address.protocol = "ws:";
  const socket = new WebSocket(address);
  socket.onopen = () => {
    online.value = true;
  };
  socket.onmessage = (message) => {
    const push: Push = JSON.parse(message.data);
    pushes.dispatchEvent(new CustomEvent(push.type, { detail: push }));
  };
  socket.onclose = () => {
    online.value = false;
    setTimeout(connect, 1000);
  };
}
