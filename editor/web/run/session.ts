// The run that is being looked at, and the moment in it. A Driver says where its moments come from.

import { showPanel } from "../app/areas.ts";
import { goTo, spotlight, trail } from "../app/navigation.ts";
import { inTurn } from "../app/queue.ts";
import { CallError } from "../app/server.ts";
import { load, openTree, selection, workspace } from "../app/state.ts";
import { CARD_ZOOM, camera } from "../canvas/camera.ts";
import type { Content } from "../ui/dom.ts";
import { derived, remembered, Signal, watch } from "../ui/signal.ts";
import { toast } from "../ui/toast.ts";
import type { Answer, Cursor, Input, Line, Moment, Question, Target } from "./protocol.ts";

export interface Driver {
  kind: "simulation" | "game" | "recording";
  ask(question: Question): Promise<Answer>;
  /** It can go past its last update, by running further. */
  grows(): boolean;
  /** Changes a key or sends a message. It is undefined while nothing can be changed. */
  giver(): ((input: Omit<Input, "update">) => Promise<void>) | undefined;
  /** A game keeps its own time. Without these, the page plays the updates itself. */
  clock?: { isPlaying(): boolean; setPlaying(on: boolean): void; isAt(update: number): boolean; step(): void };
  /** Its own buttons in the top bar, and in the strip above the canvas. */
  tools(): Content;
  strip(): Content;
  end?(): void;
}

export const driver = new Signal<Driver | undefined>(undefined);
export const moment = new Signal<Moment | undefined>(undefined);
/** Undefined follows a live game's present. */
export const cursor = new Signal<Cursor | undefined>(undefined);
/** Why the run cannot be shown, or cannot go on. */
export const problem = new Signal<string | undefined>(undefined);
export const replaying = new Signal(false);
/** The kinds of event that are neither listed nor stepped to. */
export const hiddenEvents = remembered("hidden-events", ["service"]);
/** It is off while the cards show a crowd. */
export const showsAgent = new Signal(true);
export const follows = remembered("follow", true);
/** The updates that the timeline shows. */
export const frame = new Signal<{ from: number; to: number } | undefined>(undefined);

/** No moment of this agent has been shown yet. */
let isFresh = true;
let last: Promise<unknown> = Promise.resolve();

/** Runs a step after those before it, so that each key that is pressed acts on the result of the one before. It tells of a refusal. */
export function inOrder(step: (active: Driver) => unknown): Promise<unknown> {
  const active = driver.peek();
  last = last.then(() => active && active === driver.peek() && step(active)).catch(complain);
  return last;
}

export function complain(error: unknown): void {
  if (error instanceof CallError) toast({ tone: "error", message: sentence(error.message) });
  else reportError(error);
}

export function sentence(text: string): string {
  return text.replace(/^./, (letter) => letter.toUpperCase()).replace(/[^.?…]$/, "$&.");
}

function question(): Question {
  return { tree: openTree.value, through: trail.value, id: selection.value.at(-1), hidden: hiddenEvents.value, ...frame.value };
}

/** Asks for a moment and shows it. It is for steps that are already in order. */
export async function show(active: Driver, at: Cursor | undefined, seek?: 1 | -1): Promise<void> {
  let answer: Answer;
  do {
    answer = await active.ask({ ...question(), at, seek }).catch((error: Error) => ({ problem: error.message }));
    if (active !== driver.peek()) return;
    replaying.value = answer.replaying === true;
  } while (answer.replaying);
  const before = moment.peek();
  problem.value = answer.problem;
  // A simulation keeps its last moment while an edit has broken it, so that the page holds still.
  if (!answer.moment && active.kind !== "simulation") moment.value = undefined;
  if (!answer.moment) return;
  moment.value = answer.moment;
  if (at || seek) cursor.value = answer.moment.at;
  const { tree, whole, shown } = answer.moment;
  if (isFresh && !shown) goTo(tree).then(() => bringIntoView(focusOf(moment.peek(), tree)));
  else if (whole && before?.whole === openTree.peek() && whole !== before?.whole) inTurn(() => load(whole, selection.peek()));
  isFresh = false;
  follow(before, answer.moment);
}

/** The event that has just happened, at a moment inside an update. */
export function currentEvent(shown: Moment | undefined): Line | undefined {
  return shown?.log?.find(({ at }) => isSame(at, shown.at));
}

/** The deepest part of the open tree at which something is happening. */
function focusOf(shown: Moment | undefined, open = shown?.shown): string | undefined {
  const event = currentEvent(shown);
  const targets = event ? [event.target] : (shown?.doing?.map(({ target }) => target) ?? []);
  return targets.flatMap((target) => (target ? [...(target.through ?? []), target] : [])).findLast(({ tree }) => tree === open)?.id;
}

function follow(before: Moment | undefined, now: Moment): void {
  const id = focusOf(now);
  if (id !== focusOf(before) && !(before && isSame(before.at, now.at))) bringIntoView(id);
}

/** Someone who has zoomed out to see all of the tree is left there. */
function bringIntoView(id: string | undefined): void {
  if (id !== undefined && follows.peek() && showsAgent.peek() && camera.peek().zoom >= CARD_ZOOM) spotlight.value = { id };
}

export function isSame(a: Cursor, b: Cursor): boolean {
  return compare(a, b) === 0;
}

export function compare(a: Cursor, b: Cursor): number {
  return a.update - b.update || (a.event ?? Number.MAX_SAFE_INTEGER) - (b.event ?? Number.MAX_SAFE_INTEGER);
}

let wanted: { at?: Cursor } | undefined;

/** Goes to a moment, or with none shows this one afresh. Of several that are asked for at once, only the last is shown. */
export function refresh(at?: Cursor): Promise<unknown> {
  const isQueued = wanted !== undefined;
  wanted = { at: at ?? wanted?.at };
  if (isQueued) return last;
  last = last.then(() => {
    const [active, to] = [driver.peek(), wanted?.at];
    wanted = undefined;
    return active && show(active, to ?? cursor.peek());
  });
  return last;
}

export function begin(next: Driver, at: Cursor | undefined): Promise<unknown> {
  end();
  driver.value = next;
  showPanel("Values");
  showPanel("Timeline");
  return restart(at);
}

/** Shows the driver's agent, which is another than before. */
export function restart(at: Cursor | undefined): Promise<unknown> {
  isFresh = true;
  cursor.value = at;
  return refresh(at);
}

export function end(): void {
  driver.peek()?.end?.();
  for (const signal of [driver, moment, cursor, problem, frame]) signal.value = undefined;
  replaying.value = false;
}

export function reveal(target: Target | undefined): void {
  if (target) goTo(target.tree, target.id, target.through ?? []);
}

/** A time with as many decimals as it takes to tell updates apart. */
export function seconds(time: number): string {
  return `${time.toFixed((moment.value?.interval ?? 1) < 0.095 ? 2 : 1)}s`;
}

const revision = derived(() => workspace.value?.revision);

watch(() => {
  question();
  if (revision.value !== undefined && driver.peek()) refresh();
});
