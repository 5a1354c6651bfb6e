// Breakpoints: their marks on the cards, their section in Details, and their panel. The server keeps them.

import { showPanel } from "../app/areas.ts";
import { addCommand, commandButton } from "../app/commands.ts";
import { goTo } from "../app/navigation.ts";
import { isNode } from "../app/outline.ts";
import { call, look } from "../app/server.ts";
import { banners, detailSections, type Mark, overlays, panels } from "../app/slots.ts";
import { blackboard, current, openTree, titleOf, workspace } from "../app/state.ts";
import type { Id } from "../protocol.ts";
import { arrowThroughRows, button, emptyNote, iconButton, select } from "../ui/controls.ts";
import { ask, labelled } from "../ui/dialog.ts";
import { type Content, h } from "../ui/dom.ts";
import { icon } from "../ui/icons.ts";
import { derived, Signal, watch } from "../ui/signal.ts";
import { agent, opened, world, worlds } from "./games.ts";
import type { Breakpoint } from "./protocol_games.ts";
import { complain, moment, sentence } from "./session.ts";
import { setPlaying } from "./transport.ts";

const breakpoints = new Signal<Breakpoint[]>([]);
const group = "Debug";
const nodeEvents = { enter: "entering", leave: "leaving", abort: "an abort" } as const;

// What a breakpoint is called, and whether it can work, changes with the files and the games.
const causes = derived(() => `${workspace.value?.revision} ${worlds.value.map(({ source }) => source)}`);
watch(async () => {
  const reply = causes.value && (await look("breakpoints", {}));
  if (reply) breakpoints.value = reply.list;
});

let last: Promise<unknown> = Promise.resolve();

/** Changes the list as the server has it now, since another tab may have changed it. */
function change(edit: (list: Breakpoint[]) => Breakpoint[]): Promise<unknown> {
  const done = last.then(async () => {
    const { list } = await call("breakpoints", {});
    breakpoints.value = (await call("breakpoints", { list: edit(list) })).list;
  });
  last = done.catch(() => undefined);
  return done;
}

function update(id: number | undefined, fields: Partial<Breakpoint>): void {
  change((list) => list.map((one) => (one.id === id ? { ...one, ...fields } : one))).catch(complain);
}

function isOn(one: Breakpoint, part: Id, on?: Breakpoint["on"]): boolean {
  return one.tree === openTree.value && one.part === part && (on === undefined || one.on === on);
}

/** With no event, it takes all of a node's breakpoints away, or else sets one on entering. */
function toggle(part: Id, on?: Breakpoint["on"]): void {
  const tree = openTree.value ?? "";
  change((list) => {
    const others = list.filter((one) => !isOn(one, part, on));
    return others.length < list.length ? others : [...list, { on: on ?? "enter", tree, part }];
  }).catch(complain);
}

addCommand({
  title: "Set or clear a breakpoint",
  group,
  icon: "stop",
  keys: ["B", "F9"],
  inMenu: true,
  enabled: () => current() !== undefined,
  run: () => toggle(current()?.card.node.id ?? ""),
});

function thisAgent(): Breakpoint["agent"] {
  const [source, one] = [opened.value, agent.value];
  return source?.isLive && one ? { source: source.source, id: one.id, name: one.name } : undefined;
}

const addWatch = addCommand({
  title: "Break on a key or an expression",
  group,
  icon: "plus",
  keys: ["Shift+B"],
  anywhere: true,
  enabled: () => openTree.value !== undefined,
  run() {
    const [tree, one] = [moment.value?.tree ?? openTree.value ?? "", thisAgent()];
    const keys = (moment.value?.keys ?? blackboard.value?.keys ?? []).map(({ name }) => name);
    const body = [
      labelled(
        "Key or expression",
        h("input.code", { name: "text", list: "break-keys", required: true, autocomplete: "off", spellcheck: "false" }),
      ),
      h(
        "datalist",
        { id: "break-keys" },
        keys.map((name) => h("option", {}, name)),
      ),
      h("p.help", {}, "A key stops the game when it changes. An expression, such as Health < 20, stops it on becoming true."),
      one && h("label.flag", {}, h("input", { type: "checkbox", name: "one" }), `Only for ${one.name}`),
    ];
    ask({
      title: `Break in ${titleOf(tree)}`,
      action: "Add",
      body: () => body,
      async submit(answer) {
        const text = answer("text");
        const added: Breakpoint = { on: keys.includes(text) ? "key" : "expression", tree, text, agent: answer("one") ? one : undefined };
        const failure = await change((list) => [...list, added]).then(
          () => undefined,
          (error: Error) => sentence(error.message),
        );
        if (!failure) showPanel("Breakpoints");
        return failure;
      },
    });
  },
});

overlays.add(() => {
  const here = breakpoints.value.filter(({ tree, off }) => tree === openTree.value && !off);
  return { marks: new Map(here.flatMap(({ part }): [Id, Mark][] => (part === undefined ? [] : [[part, { breakpoint: true }]]))) };
});

detailSections.add(({ part }) => {
  const has = (on?: Breakpoint["on"]) => breakpoints.value.some((one) => isOn(one, part.id, on));
  if (!isNode(part) || !(opened.value?.isLive || has())) return undefined;
  const box = (on: keyof typeof nodeEvents) =>
    h("label.flag", {}, h("input", { type: "checkbox", checked: has(on), onchange: () => toggle(part.id, on) }), nodeEvents[on]);
  return h(
    "section",
    { key: "breaks", "aria-label": "Break on" },
    h("h3", {}, "Break on"),
    h("div.flags", {}, box("enter"), box("leave"), box("abort")),
  );
});

function words({ on, text }: Breakpoint): string {
  return {
    enter: `${text} is entered`,
    leave: `${text} is left`,
    abort: `${text} is aborted`,
    key: `${text} changes`,
    expression: `${text} becomes true`,
  }[on];
}

function row(one: Breakpoint): Content {
  const { id, tree, part, off, problem } = one;
  const only = one.agent ?? thisAgent();
  const scopes: [string, string][] = only ? [["one", `only ${only.name}`]] : [];
  return h(
    "div.entry.breakpoint-row",
    { key: String(id) },
    h("input", { type: "checkbox", checked: !off, "aria-label": `Break when ${words(one)}`, onchange: () => update(id, { off: !off }) }),
    h(
      "button.row.grow",
      { "aria-current": id === world.value?.hit?.breakpoint, title: problem, onclick: () => goTo(tree, part) },
      problem && icon("warning"),
      h("span.grow", {}, words(one), h("span.faint", {}, ` in ${titleOf(tree)}${problem ? `. ${sentence(problem)}` : ""}`)),
    ),
    select(
      one.agent ? "one" : "all",
      [["all", "all agents"], ...scopes],
      (scope) => update(id, { agent: scope === "one" ? only : undefined }),
      {
        "aria-label": `Agents that stop when ${words(one)}`,
      },
    ),
    iconButton("close", `Remove the breakpoint: ${words(one)}`, () =>
      change((list) => list.filter((other) => other.id !== id)).catch(complain),
    ),
  );
}

panels.add({
  title: "Breakpoints",
  area: "dock",
  hidden: () => !opened.value?.isLive && breakpoints.value.length === 0,
  badge: () => breakpoints.value.length > 0 && h("span.tally.faint", {}, String(breakpoints.value.length)),
  tools: () => commandButton(addWatch),
  content: () =>
    breakpoints.value.length > 0
      ? h("div.rows", { onkeydown: arrowThroughRows }, breakpoints.value.map(row))
      : emptyNote("Select a node and press B to stop the game when it is entered. The + here stops it on a key or an expression."),
});

banners.add(() => {
  const hit = breakpoints.value.find(({ id }) => world.value?.paused && id === world.value.hit?.breakpoint);
  if (!hit) return undefined;
  const clearAndResume = async () => {
    await change((list) => list.map((one) => (one.id === hit.id ? { ...one, off: true } : one))).catch(complain);
    setPlaying(true);
  };
  return h(
    "div.banner.slim",
    { key: "hit", role: "status" },
    icon("pause"),
    h("p.grow", {}, `Stopped at a breakpoint: ${words(hit)}.`),
    button("Switch it off and resume", clearAndResume, { class: "quiet" }),
  );
});
