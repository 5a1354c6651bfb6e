// Playing, pausing and stepping, and their place in the top bar.

import { addCommand, type Command, commandButton } from "../app/commands.ts";
import { toolbarItems } from "../app/slots.ts";
import { select } from "../ui/controls.ts";
import { type Content, h } from "../ui/dom.ts";
import { remembered, Signal, watch } from "../ui/signal.ts";
import { toast } from "../ui/toast.ts";
import type { Cursor } from "./protocol.ts";
import { cursor, driver, end, inOrder, isSame, moment, problem, refresh, replaying, seconds, show } from "./session.ts";

const group = "Run";
/** The page shows no more moments a second than this. */
const RATE = 20;

const pagePlays = new Signal(false);
const speed = remembered("speed", 1);

export function isPlaying(): boolean {
  return driver.value?.clock?.isPlaying() ?? pagePlays.value;
}

export function setPlaying(on: boolean): void {
  const clock = driver.peek()?.clock;
  if (clock) {
    clock.setPlaying(on);
    return;
  }
  const now = moment.peek();
  if (on && now && now.at.update === now.last && !driver.peek()?.grows()) refresh({ update: now.first });
  pagePlays.value = on;
}

/** Goes to a moment and stays there. A game goes on meanwhile, unless it is paused. */
export function jump(at: Cursor): void {
  pagePlays.value = false;
  refresh(at);
}

/** The last update that has ended. */
function finished({ update, event }: Cursor): number {
  return event ? update - 1 : update;
}

watch(() => {
  if (driver.value || pagePlays.peek()) pagePlays.value = false;
});

let playing: AbortController | undefined;
watch(() => {
  playing?.abort();
  playing = pagePlays.value ? new AbortController() : undefined;
  if (playing) queueMicrotask(play.bind(null, playing.signal));
});

async function play(stopped: AbortSignal): Promise<void> {
  let [owed, then] = [0, performance.now()];
  while (!stopped.aborted) {
    await new Promise((wake) => setTimeout(wake, 1000 / RATE));
    // A tab that was hidden, or a server that was slow, is not made up for.
    owed += (speed.peek() * Math.min(performance.now() - then, 250)) / 1000;
    then = performance.now();
    await inOrder(async (active) => {
      const now = moment.peek();
      const updates = now && !stopped.aborted ? Math.floor(owed / now.interval) : 0;
      if (!now || updates === 0) return;
      owed -= updates * now.interval;
      const update = finished(now.at) + updates;
      const isEnd = update >= now.last && !active.grows();
      await show(active, { update: isEnd ? now.last : update });
      if (isEnd || problem.peek()) pagePlays.value = false;
    });
  }
}

function stepUpdate(by: 1 | -1): void {
  pagePlays.value = false;
  inOrder((active) => {
    const now = moment.peek();
    if (!now) return undefined;
    const update = Math.max(now.first, by > 0 ? finished(now.at) + 1 : now.at.update - 1);
    if (by > 0 && !now.at.event && active.clock?.isAt(now.at.update)) return active.clock.step();
    return show(active, { update: active.grows() ? update : Math.min(update, now.last) });
  });
}

function stepEvent(by: 1 | -1): void {
  pagePlays.value = false;
  inOrder(async (active) => {
    const before = moment.peek()?.at;
    await show(active, before, by);
    const after = moment.peek()?.at;
    if (by > 0 && before && after && isSame(before, after) && !problem.peek()) {
      toast({ message: active.grows() ? "Nothing more happens until you change something." : "That is the last event so far." });
    }
  });
}

const hasMoment = () => moment.value !== undefined;
const hasPast = () => moment.value !== undefined && moment.value.at.update > moment.value.first;
const command = (title: string, icon: Command["icon"], key: string, enabled: () => boolean, run: () => void) =>
  addCommand({ title, group, icon, keys: [key], anywhere: true, enabled, run });

const playOrPause = command("Play or pause", "play", "Space", hasMoment, () => setPlaying(!isPlaying()));
const nextUpdate = command("Step an update", "nextUpdate", ".", hasMoment, () => stepUpdate(1));
const lastUpdate = command("Step back an update", "lastUpdate", ",", hasPast, () => stepUpdate(-1));
const nextEvent = command("Step an event", "right", ">", hasMoment, () => stepEvent(1));
const lastEvent = command("Step back an event", "left", "<", hasPast, () => stepEvent(-1));
const toStart = addCommand({
  title: "Go to the start",
  group,
  icon: "toStart",
  keys: ["R"],
  enabled: hasPast,
  run: () => jump({ update: moment.value?.first ?? 0 }),
});
const close = command("Close the run", "close", "Shift+Space", () => driver.value !== undefined, end);

function clock(): Content {
  const now = moment.value;
  const where = now && `${now.at.event ? "in " : ""}update ${now.at.update.toLocaleString("en")}`;
  return h(
    "span.clock",
    { role: "timer", "aria-label": "Time of the run", "data-past": driver.value?.clock !== undefined && cursor.value !== undefined },
    h("strong", {}, now ? seconds(now.time) : "–"),
    h("span.faint", {}, replaying.value ? "replaying…" : where),
  );
}

toolbarItems.add(() => {
  if (!driver.value) return undefined;
  const speeds = [0.1, 0.25, 0.5, 1, 2, 4, 16].map((factor): [string, string] => [String(factor), `${factor}×`]);
  const setSpeed = (factor: string) => {
    speed.value = Number(factor);
  };
  const toggle = { ...playOrPause, title: isPlaying() ? "Pause" : "Play", icon: isPlaying() ? "pause" : "play" } as const;
  return h(
    "div.transport",
    { role: "group", "aria-label": "Run" },
    [toStart, lastUpdate, lastEvent].map((step) => commandButton(step)),
    commandButton(toggle, { key: "play", class: "play" }),
    [nextEvent, nextUpdate].map((step) => commandButton(step)),
    clock(),
    !driver.value.clock && select(String(speed.value), speeds, setSpeed, { "aria-label": "Speed", title: "Speed" }),
    h("span.rule"),
    driver.value.tools(),
    commandButton(close),
  );
});
