// The Timeline panel: a ruler to scrub along, a lane for each branch, and the events round the moment.

import { panels, Slot } from "../app/slots.ts";
import { emptyNote, iconButton } from "../ui/controls.ts";
import { type Content, h } from "../ui/dom.ts";
import { followPress } from "../ui/drag.ts";
import { type Icon, icon } from "../ui/icons.ts";
import { type MenuItem, openMenu } from "../ui/menu.ts";
import { Signal, watch } from "../ui/signal.ts";
import { eventLog } from "./log.ts";
import type { Lane, Moment } from "./protocol.ts";
import { driver, frame, hiddenEvents, moment, seconds } from "./session.ts";
import { link } from "./stage.ts";
import { jump } from "./transport.ts";

/** Something to mark on the ruler, such as an input. */
export interface Pin {
  update: number;
  icon: Icon;
  label: string;
}

export const pins = new Slot<() => Pin[] | undefined>();

export const timelineTools = new Slot<() => Content>();

const FIRST_WIDTH = 12;
/** How many seconds the lanes show. */
const width = new Signal(FIRST_WIDTH);
const endIcons = { succeeded: "check", failed: "cross", aborted: "bolt" } as const;

watch(() => {
  if (driver.value) width.value = FIRST_WIDTH;
});

// The lanes stand still, and turn a page when the moment leaves them.
watch(() => {
  const [now, old] = [moment.value, frame.peek()];
  const updates = now ? Math.max(10, Math.round(width.value / now.interval)) : 0;
  if (!now) return;
  const { update } = now.at;
  const isAsWide = old !== undefined && Math.abs(old.to - old.from - updates) < updates / 5;
  if (isAsWide && old.from <= update && update <= old.to) return;
  const share = !isAsWide || update > old.to ? 0.6 : 0.4;
  const from = now.last - now.first <= updates ? now.first : Math.max(now.first, update - Math.round(share * updates));
  frame.value = { from, to: from + updates };
});

function zoom(factor: number): void {
  const now = moment.peek();
  if (now)
    width.value = Math.max(
      10 * now.interval,
      Math.min(width.value * factor, Math.max(FIRST_WIDTH, 2 * (now.last - now.first) * now.interval)),
    );
}

function showAll(): void {
  const now = moment.peek();
  if (!now) return;
  const updates = Math.max(10, Math.ceil(1.05 * (now.last - now.first)));
  frame.value = { from: now.first, to: now.first + updates };
  width.value = updates * now.interval;
}

function percent(update: number): number {
  const { from = 0, to = 1 } = frame.value ?? {};
  return (100 * (Math.max(from, Math.min(update, to)) - from)) / (to - from);
}

function stretch(from: number, to: number): Record<string, string> {
  return { left: `${percent(from)}%`, width: `${percent(to) - percent(from)}%` };
}

function isInFrame(update: number): boolean {
  return frame.value !== undefined && frame.value.from <= update && update <= frame.value.to;
}

function scrub(press: PointerEvent, track: HTMLElement): void {
  const [shown, { left, width: length }] = [frame.peek(), track.getBoundingClientRect()];
  if (press.button !== 0 || !shown) return;
  const move = ({ clientX }: PointerEvent) => {
    const { first = 0, last = 0 } = moment.peek() ?? {};
    const update = Math.round(shown.from + ((clientX - left) / length) * (shown.to - shown.from));
    jump({ update: Math.max(first, Math.min(update, last)) });
  };
  move(press);
  followPress(press, () => ({ move }));
}

function ticks(now: Moment): Content {
  const { from = 0, to = 0 } = frame.value ?? {};
  const timeOf = (update: number) => now.time + (update - now.at.update) * now.interval;
  const gap = [0.05, 0.1, 0.25, 0.5, 1, 2, 5, 10, 30, 60, 300, 1800].find((gap) => (timeOf(to) - timeOf(from)) / gap <= 7) ?? 7200;
  const first = Math.ceil(timeOf(from) / gap - 0.02);
  const times = Array.from({ length: 8 }, (_, index) => Math.max(0, (first + index) * gap)).filter((time) => time < timeOf(to) - gap / 2);
  return times.map((time) =>
    h("span.tick", { style: { left: `${percent(now.at.update + (time - now.time) / now.interval)}%` } }, `${Number(time.toFixed(2))}s`),
  );
}

function ruler(now: Moment): Content {
  const onkeydown = (event: KeyboardEvent) => {
    const second = Math.round(1 / now.interval) || 1;
    const steps: Record<string, number> = {
      ArrowLeft: -1,
      ArrowRight: 1,
      PageDown: -second,
      PageUp: second,
      Home: -Infinity,
      End: Infinity,
    };
    const step = steps[event.key];
    if (!step) return;
    event.preventDefault();
    jump({ update: Math.max(now.first, Math.min(now.at.update + step, now.last)) });
  };
  const marked = pins.all.flatMap((give) => give() ?? []).filter(({ update }) => isInFrame(update));
  return h(
    "div.track.ruler",
    {
      role: "slider",
      tabindex: 0,
      "aria-label": "Moment",
      "aria-valuemin": now.first,
      "aria-valuemax": now.last,
      "aria-valuenow": now.at.update,
      "aria-valuetext": `${seconds(now.time)}, update ${now.at.update}`,
      onpointerdown: scrub,
      onkeydown,
    },
    h("span.known", { style: stretch(now.first, now.last) }),
    ticks(now),
    [...Map.groupBy(marked, ({ update }) => Math.round(percent(update) / 2)).values()].map((near) =>
      h(
        "span.pin",
        { title: near.map(({ label }) => label).join("\n"), style: { left: `${percent(near[0]?.update ?? 0)}%` } },
        icon(near[0]?.icon ?? "pin"),
      ),
    ),
  );
}

function lane(shown: Lane, index: number): Content {
  // Signs that would lie over each other are left to the last of them.
  const hasRoom = (at: number, to: number) =>
    percent(shown.spans?.slice(at + 1).find(({ end }) => end)?.to ?? Infinity) - percent(to) > 3 || at + 1 === shown.spans?.length;
  const spans = shown.spans?.map(({ from, to, task, end }, at) =>
    h(
      "span.span",
      {
        style: stretch(from, to),
        "data-end": end,
        title: [task ?? "Several tasks", `updates ${from} to ${to}`, end].filter(Boolean).join(", "),
      },
      percent(to) - percent(from) > 6 && h("span.grow", {}, task),
      end && (end === "aborted" || hasRoom(at, to)) && icon(endIcons[end]),
    ),
  );
  return [
    h("div.lane-name", { key: `name ${index}`, title: shown.name, "data-selected": shown.selected }, link(shown)),
    h("div.track", { key: `track ${index}`, role: "img", "aria-label": `Lane of ${shown.name}`, onpointerdown: scrub }, spans),
  ];
}

function lanes(now: Moment): Content {
  const onwheel = (event: WheelEvent) => {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    zoom(event.deltaY > 0 ? 1.5 : 1 / 1.5);
  };
  return h(
    "div.lanes",
    { onwheel, style: { "--now": `${percent(now.at.update)}%` } },
    h("div.lane-name.corner", {}, "Branch"),
    ruler(now),
    now.lanes?.map(lane),
  );
}

function chooseEvents(at: Element): void {
  const kinds = { refuse: "Refusals", write: "Changes of keys", service: "Runs of services" };
  const item = ([kind, label]: [string, string]): MenuItem => {
    const others = hiddenEvents.value.filter((other) => other !== kind);
    const checked = others.length === hiddenEvents.value.length;
    const run = () => {
      hiddenEvents.value = checked ? [...others, kind] : others;
    };
    return { label, checked, run };
  };
  openMenu(at, Object.entries(kinds).map(item));
}

panels.add({
  title: "Timeline",
  area: "dock",
  hidden: () => !driver.value,
  tools: () => [
    timelineTools.all.map((give) => give()),
    iconButton("minus", "Show more time", () => zoom(2)),
    iconButton("plus", "Show less time", () => zoom(0.5)),
    iconButton("fit", "Show the whole run", showAll),
    h("span.rule"),
    iconButton("eye", "Choose the events to list and step to", (_, self) => chooseEvents(self), { "aria-haspopup": "menu" }),
  ],
  content: () => (moment.value ? h("div.timeline", {}, lanes(moment.value), eventLog) : emptyNote("There is no agent to show.")),
});
