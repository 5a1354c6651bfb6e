// Values that know who read them, so that what is shown follows what is known.

interface Watcher {
  run(): void;
  sources: Set<Set<Watcher>>;
  /** It only works out a signal. Such watchers go first, so that what is drawn from their results is drawn once. */
  derives: boolean;
}

let running: Watcher | undefined;
const due = new Set<Watcher>();

export class Signal<T> {
  #value: T;
  #watchers = new Set<Watcher>();

  constructor(value: T) {
    this.#value = value;
  }

  get value(): T {
    if (running) {
      this.#watchers.add(running);
      running.sources.add(this.#watchers);
    }
    return this.#value;
  }

  set value(value: T) {
    if (Object.is(value, this.#value)) return;
    this.#value = value;
    if (due.size === 0) queueMicrotask(flush);
    for (const watcher of this.#watchers) due.add(watcher);
  }

  /** Reads the value without following it. */
  peek(): T {
    return this.#value;
  }
}

/** Runs a function now, and again after any signal that it read has changed. It returns a function that stops that. */
export function watch(effect: () => void, derives = false): () => void {
  const forget = () => {
    for (const source of watcher.sources) source.delete(watcher);
    watcher.sources.clear();
    due.delete(watcher);
  };
  const watcher: Watcher = {
    sources: new Set(),
    derives,
    run() {
      forget();
      const outer = running;
      running = watcher;
      try {
        effect();
      } catch (error) {
        reportError(error);
      }
      running = outer;
    },
  };
  watcher.run();
  return forget;
}

/** As `watch`, for costly work: however many changes come, it runs once when `later` calls back. */
export function watchLazily(later: (run: () => void) => void, effect: () => void): void {
  const turn = new Signal(0);
  let done = 0;
  watch(() => {
    if (turn.value === done) {
      later(() => turn.value++);
      return;
    }
    done = turn.value;
    effect();
  });
}

/** A signal that follows a calculation. */
export function derived<T>(calculate: () => T): Readonly<Signal<T>> {
  const result = new Signal(calculate());
  watch(() => {
    result.value = calculate();
  }, true);
  return result;
}

/** Resolves once a condition on signals holds. */
export async function until(holds: () => boolean): Promise<void> {
  const { promise, resolve } = Promise.withResolvers<void>();
  const stop = watch(() => holds() && resolve());
  await promise;
  stop();
}

/** Brings everything up to date now, as would otherwise happen once the running code returns. */
export function flush(): void {
  while (due.size > 0) {
    const waiting = [...due];
    (waiting.find(({ derives }) => derives) ?? waiting[0])?.run();
  }
}

/** A signal that the browser remembers between visits. */
export function remembered<T>(name: string, initial: T): Signal<T> {
  const stored = localStorage.getItem(`kinome.${name}`);
  const signal = new Signal<T>(stored === null ? initial : JSON.parse(stored));
  watch(() => localStorage.setItem(`kinome.${name}`, JSON.stringify(signal.value)));
  return signal;
}
