// What can be made of a recorded run: a test, and a look at what the edited tree would have done.

import { addCommand } from "../app/commands.ts";
import { call } from "../app/server.ts";
import { banners } from "../app/slots.ts";
import { workspace } from "../app/state.ts";
import { button, iconButton } from "../ui/controls.ts";
import { type Content, h } from "../ui/dom.ts";
import { icon } from "../ui/icons.ts";
import { derived, Signal, watch } from "../ui/signal.ts";
import { agent, shownAgent, world } from "./games.ts";
import type { Comparison } from "./protocol_games.ts";
import { complain, moment, seconds, sentence } from "./session.ts";
import { askToSaveTest } from "./simulation.ts";
import { pins, timelineTools } from "./timeline.ts";
import { jump } from "./transport.ts";

/** While this is on, the run is replayed after each edit. */
const asking = new Signal(false);
const answer = new Signal<(Partial<Comparison> & { problem?: string }) | undefined>(undefined);

const hasRun = () => agent.value !== undefined && moment.value !== undefined;

const saveAsTest = addCommand({
  title: "Save this agent's run as a test",
  group: "Debug",
  icon: "flag",
  enabled: hasRun,
  async run() {
    // A live run goes on, so what is saved is the text that was shown.
    const test = await call("run-as-test", shownAgent()).catch(complain);
    if (!test) return;
    const { span, shortfall } = test;
    const about = `Updates ${span.from} to ${span.to} of ${agent.value?.name}. It stands alone: the game's nodes are stubs that do what they did.`;
    askToSaveTest(shortfall ? `${about} ${sentence(shortfall)}` : about, async () => test);
  },
});

const whatIf = addCommand({
  title: "What if: replay this run on the edited tree",
  group: "Debug",
  icon: "branch",
  enabled: hasRun,
  run() {
    asking.value = !asking.value;
  },
});

timelineTools.add(
  () =>
    agent.value && [
      button("What if", whatIf.run, {
        key: "what-if",
        class: "quiet",
        title: whatIf.title,
        "aria-pressed": asking.value,
        disabled: !hasRun(),
      }),
      button("Save as test", saveAsTest.run, { key: "save", class: "quiet", title: saveAsTest.title, disabled: !hasRun() }),
      h("span.rule", { key: "replay" }),
    ],
);

const subject = derived(() => asking.value && agent.value && `${agent.value.id} ${workspace.value?.revision}`);

watch(async () => {
  const asked = subject.value;
  if (!agent.value) asking.value = false;
  if (!asked) answer.value = undefined;
  const reply = asked && (await call("what-if", shownAgent()).catch((error: Error) => ({ problem: error.message })));
  if (reply && asked === subject.peek()) answer.value = reply;
});

pins.add(() => {
  const update = answer.value?.update;
  return update ? [{ update, icon: "branch", label: "The edited tree parts from this run here" }] : undefined;
});

function verdict({ span, update, time = 0, was, now, blind, unseen }: Partial<Comparison>): Content {
  const step = (line: string | undefined) => (line ? h("strong", {}, line) : "nothing more");
  return [
    update
      ? [`The runs part at ${seconds(time)}. Recorded: `, step(was), ". Edited: ", step(now), "."]
      : `The files' trees do the same in updates ${span?.from} to ${span?.to}. Edit them to see where the runs would part.`,
    blind && h("span.faint", {}, ` The edits to ${blind.join(", ")} depend on the world, and cannot be played.`),
    !update && unseen && h("span.faint", {}, ` An edit to ${unseen.join(" or ")} would not show: only the game knows what that does.`),
  ];
}

banners.add(() => {
  if (!answer.value) return undefined;
  const { update, problem } = answer.value;
  return h(
    "div.banner.slim",
    { key: "what-if", role: "status", "data-severity": problem ? "warning" : undefined },
    icon(problem ? "warning" : "branch"),
    h("p.grow", {}, problem ? sentence(problem) : verdict(answer.value)),
    update !== undefined && button("Go there", () => jump({ update }), { class: "quiet" }),
    iconButton("close", "Close What if", whatIf.run),
  );
});

banners.add(
  () =>
    world.value?.refusal &&
    h(
      "div.banner.slim",
      { key: "refusal", role: "alert", "data-severity": "warning" },
      icon("warning"),
      h("p.grow", {}, sentence(`The game keeps its trees as they were: ${world.value.refusal}`)),
    ),
);
