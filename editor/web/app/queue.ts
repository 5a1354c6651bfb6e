// Steps that change or load the workspace run one after another, so that fast typing acts on the result of the key before.

import { Signal } from "../ui/signal.ts";

let last: Promise<unknown> = Promise.resolve();

/** How many steps have not finished. */
export const waiting = new Signal(0);

/** Runs a step after those before it. A step must not wait for one that it has queued itself. */
export function inTurn<T>(step: () => T | Promise<T>): Promise<T> {
  waiting.value = waiting.peek() + 1;
  const result = last.then(step);
  last = result.catch(reportError).finally(() => {
    waiting.value = waiting.peek() - 1;
  });
  return result;
}
