// Live games and recordings: choosing one, and driving the page from one of its agents.

import { showPanel } from "../app/areas.ts";
import { addCommand, commandButton } from "../app/commands.ts";
import { CallError, call, look, online } from "../app/server.ts";
import { fileOpeners, toolbarItems } from "../app/slots.ts";
import type { Failure } from "../protocol.ts";
import { button } from "../ui/controls.ts";
import { inform } from "../ui/dialog.ts";
import { type Content, count, element, h } from "../ui/dom.ts";
import { icon } from "../ui/icons.ts";
import { type MenuItem, openMenu } from "../ui/menu.ts";
import { derived, remembered, Signal, watch } from "../ui/signal.ts";
import { toast } from "../ui/toast.ts";
import type { Cursor } from "./protocol.ts";
import type { Agent, Order, Recording, World } from "./protocol_games.ts";
import { begin, complain, currentEvent, cursor, type Driver, driver, inOrder, moment, refresh, restart, reveal, show } from "./session.ts";

/** How often the page asks: about the agent of a game that plays, and about all else. */
const [QUICK, SLOW] = [70, 500];

export const worlds = new Signal<World[]>([]);
/** The game's world or the recording that is open, and the agent that is shown. */
export const opened = new Signal<{ source: string; name: string; isLive: boolean } | undefined>(undefined);
export const agent = new Signal<Agent | undefined>(undefined);
/** The open world, as it last was. */
export const world = new Signal<World | undefined>(undefined);

export const isRewound = derived(() => world.value?.paused === true && world.value.update < (moment.value?.last ?? 0) - 1);

const scrubsGame = remembered("scrubs-game", true);
/** The serial of the last hit that was shown, by world. */
const seenHits = new Map<string, number>();

export function shownAgent(): { source: string; agent: string } {
  return { source: opened.peek()?.source ?? "", agent: agent.peek()?.id ?? "" };
}

export function choose(chosen: Agent, at?: Cursor): Promise<unknown> {
  agent.value = chosen;
  return restart(at ?? cursor.peek());
}

async function order(what: Order): Promise<void> {
  await call("command", { ...shownAgent(), ...what });
}

/** Gives an order, and then follows the game's present. */
function orderAndFollow(what: Order): Promise<unknown> {
  return inOrder(async (active) => {
    await order(what);
    cursor.value = undefined;
    await show(active, undefined);
  });
}

/** The update that the game was last told to go back to. */
let rewoundTo: number | undefined;

function movesGame(): boolean {
  return scrubsGame.value && world.value?.canRewind === true;
}

function gameDriver(source: string): Driver {
  return {
    kind: "game",
    async ask(question) {
      const update = question.at?.update;
      // A breakpoint stops the game at the end of the update that it shows, so that needs no rewinding.
      const rewinds = update !== undefined && update !== rewoundTo && movesGame() && update !== world.peek()?.update;
      rewoundTo = update;
      // The recording may reach further back than the game can, and is shown all the same.
      if (rewinds) await order({ op: "rewind", update }).catch(complain);
      const answer = await call("watch", { ...shownAgent(), ...question });
      if (opened.peek()?.source === source) world.value = answer.world;
      if (!answer.world) cursor.value = undefined;
      return answer;
    },
    grows: () => false,
    giver() {
      const isPresent = cursor.value === undefined || cursor.value.update === world.value?.update;
      if (!isPresent || !world.value) return undefined;
      return async ({ kind, name, text }) => {
        await order({ op: kind === "send" ? "send" : "set", name, text });
        cursor.value = undefined;
      };
    },
    clock: {
      isPlaying: () => world.value !== undefined && !world.value.paused,
      setPlaying: (on) => orderAndFollow({ op: on ? "resume" : "pause" }),
      isAt: (update) => update >= (world.peek()?.update ?? 0),
      step: () => orderAndFollow({ op: "step" }),
    },
    tools: () => [world.value?.canRewind && commandButton(toggleScrubbing, { "aria-pressed": scrubsGame.value }), sourceButton()],
    strip: gameStrip,
    end() {
      if (world.peek()?.paused) order({ op: "resume" }).catch(() => undefined); // a game that has gone is not paused
      forget();
    },
  };
}

function gameStrip(): Content {
  const [at, now] = [cursor.value, world.value];
  if (isRewound.value) return h("span.tag", { title: "Play goes on from here, with any edit in force." }, "rewound");
  if (!at || !now || (now.paused && at.update === now.update)) return undefined;
  const goLive = () => {
    cursor.value = undefined;
    refresh();
  };
  return [h("span.faint", {}, "The past"), button("Go to the present", goLive, { class: "quiet" })];
}

const toggleScrubbing = addCommand({
  title: "Scrubbing rewinds the game itself",
  group: "Debug",
  icon: "undo",
  enabled: () => world.value?.canRewind === true,
  run() {
    scrubsGame.value = !scrubsGame.value;
    rewoundTo = undefined;
    refresh();
  },
});

// A game runs on when the editor's server ends.
watch(() => {
  if (!online.value) world.value = undefined;
});

function forget(): void {
  for (const signal of [opened, agent, world]) signal.value = undefined;
}

async function open(next: Driver, source: string, name: string, at?: Cursor, id?: string): Promise<void> {
  const shown = begin(next, at);
  opened.value = { source, name, isLive: next.kind === "game" };
  showPanel("Agents");
  await shown;
  const { agents = [] } = (await look("agents", { source, id })) ?? {};
  if (agents[0] && driver.peek() === next && !agent.peek()) await choose(agents[0]);
}

function attach({ source, name }: World, id?: string): Promise<void> {
  return open(gameDriver(source), source, name, undefined, id);
}

async function openRecording(file: File): Promise<void> {
  const response = await fetch("api/recording", { method: "POST", body: file }).catch(() => undefined);
  const reply: (Recording & Failure) | undefined = await response?.json().catch(() => undefined);
  if (!reply || !response?.ok)
    return complain(new CallError("refused", `The file ${file.name} cannot be opened: ${reply?.message ?? "the server did not take it"}`));
  if (reply.cutShort) toast({ message: `${file.name} was cut short. It is shown as far as it goes.` });
  const recording: Driver = {
    kind: "recording",
    ask: (question) => call("watch", { ...shownAgent(), ...question }),
    grows: () => false,
    giver: () => undefined,
    tools: sourceButton,
    strip: () => undefined,
    end: forget,
  };
  await open(recording, reply.source, file.name);
}

fileOpeners.add((file) => {
  // What can be imported is text with one of these endings. A recording may have any other.
  if (/\.(json|xml|b3|btproj|ya?ml)$/i.test(file.name)) return false;
  openRecording(file);
  return true;
});

const chooseRecording = addCommand({
  title: "Open a recording",
  group: "Debug",
  icon: "upload",
  run() {
    const chooser = element("input", { type: "file", onchange: (_, self) => self.files?.[0] && openRecording(self.files[0]) });
    chooser.click();
  },
});

function explainLinking(): void {
  inform("Linking a game", "", [
    h("p", {}, "A game that imports btlink appears here by itself, whichever starts first. To try that, run the demo beside this editor:"),
    h("pre.preview", {}, "go run ./demo -link"),
    h("p.faint", {}, `This editor listens on port ${location.port}. The manual's page on debugging has the two lines for your own game.`),
  ]);
}

function sourceMenu(at: Element): void {
  const games = worlds.value.map(
    (one): MenuItem => ({
      label: one.name,
      icon: one.paused ? "pause" : "play",
      shortcut: count(one.agents, "agent"),
      checked: one.source === opened.value?.source,
      run: () => attach(one),
    }),
  );
  openMenu(at, games, [
    { label: `${chooseRecording.title}…`, icon: "upload", run: chooseRecording.run },
    { label: "How to link a game", icon: "help", run: explainLinking },
  ]);
}

function sourceButton(): Content {
  const linked = worlds.value.length;
  const label = opened.value?.name ?? (linked > 0 ? `Attach (${linked})` : "Attach");
  const title = linked > 0 ? `Games and recordings: ${count(linked, "world")} linked` : "Games and recordings: no game is linked";
  return h(
    "button.button.labelled-tool.sources",
    { key: "sources", title, "aria-haspopup": "menu", "data-linked": linked > 0, onclick: (_, self) => sourceMenu(self) },
    icon(opened.value?.isLive === false ? "file" : "link"),
    h("span.grow", {}, label),
    icon("down"),
  );
}

toolbarItems.add(() => !driver.value && sourceButton());

addCommand({
  title: "Attach to a game",
  group: "Debug",
  icon: "link",
  keys: ["G"],
  anywhere: true,
  enabled: () => driver.value?.kind !== "simulation",
  run: () => sourceMenu(document.querySelector(".sources") ?? document.body),
});

/** Shows the agent that a breakpoint has stopped at, unless the user is busy with another run. */
async function showHit(stopped: World): Promise<void> {
  const { source, name, hit } = stopped;
  if (!hit) seenHits.delete(source); // a game that is started again counts afresh
  if (!hit || seenHits.get(source) === hit.serial) return;
  seenHits.set(source, hit.serial);
  const go = async () => {
    if (opened.peek()?.source !== source) await attach(stopped, hit.agent);
    const { agents: [found] = [] } = (await look("agents", { source, id: hit.agent })) ?? {};
    if (found) await choose(found, hit.at);
    reveal(currentEvent(moment.peek())?.target);
  };
  if (driver.peek() && opened.peek()?.source !== source)
    toast({ message: `${name} has stopped at a breakpoint.`, action: { label: "Show", run: go } });
  else await go();
}

async function poll(ask: () => Promise<unknown>, pause: () => number): Promise<never> {
  for (;;) {
    if (!document.hidden) await ask().catch(reportError);
    await new Promise((wake) => setTimeout(wake, pause()));
  }
}

poll(
  async () => {
    const { worlds: now = [] } = (await look("games", {})) ?? {};
    const isNew = now.find(({ source }) => !worlds.peek().some((known) => known.source === source));
    if (isNew && !driver.peek() && performance.now() > 2000)
      toast({ message: `${isNew.name} is linked.`, action: { label: "Attach", run: () => attach(isNew) } });
    worlds.value = now;
    // The open world's hits come with its moments, which are never older than an order to resume.
    for (const one of now.filter(({ source }) => source !== opened.peek()?.source)) await showHit(one);
  },
  () => SLOW,
);

poll(
  async () => {
    if (!opened.peek()?.isLive) return;
    await refresh();
    const now = world.peek();
    if (now) await showHit(now);
  },
  () => (world.peek()?.paused || cursor.peek() ? 3 * QUICK : QUICK),
);
