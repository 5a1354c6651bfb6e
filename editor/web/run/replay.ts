// What can be made of a recorded run: a test, and a look at what the edited tree would have done.

import { addCommand } from "../app/commands.ts";
import { call } from "../app/server.ts";
import { banners } from "../app/slots.ts";
import { workspace } from "../app/state.ts";
import { button, iconButton } from "../ui/controls.ts";
import { count, h } from "../ui/dom.ts";
import { icon } from "../ui/icons.ts";
import { derived, Signal, watch } from "../ui/signal.ts";
import { agent, shownAgent, world } from "./games.ts";
import type { Parting } from "./protocol_games.ts";
import { moment, sentence } from "./session.ts";
import { askToSaveTest } from "./simulation.ts";
import { pins, timelineTools } from "./timeline.ts";
import { jump } from "./transport.ts";

/** While this is on, the run is replayed after each edit. */
const asking = new Signal(false);
const answer = new Signal<{ parting?: Parting; updates?: number; problem?: string } | undefined>(undefined);

const hasRun = () => agent.value !== undefined && moment.value !== undefined;

const saveAsTest = addCommand({
  title: "Save this agent's run as a test",
  group: "Debug",
  icon: "flag",
  enabled: hasRun,
  run() {
    // A live run goes on, so what is saved is the text that was shown.
    const text = call("run-as-test", shownAgent());
    askToSaveTest(`It stands alone: the game's nodes are stubs that do what they did for ${agent.value?.name}.`, () => text);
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

pins.add(
  () =>
    answer.value?.parting && [{ update: answer.value.parting.update, icon: "branch", label: "The edited tree parts from this run here" }],
);

banners.add(() => {
  const { parting, updates = 0, problem } = answer.value ?? {};
  const same = `The files' trees would do just the same, for all ${count(updates, "update")}. Edit them to see where the runs would part.`;
  return (
    answer.value &&
    h(
      "div.banner.slim",
      { key: "what-if", role: "status", "data-severity": problem ? "warning" : undefined },
      icon(problem ? "warning" : "branch"),
      parting
        ? h(
            "p.grow",
            {},
            `The runs part in update ${parting.update}. It was `,
            h("strong", {}, parting.was),
            ", and would be ",
            h("strong", {}, parting.now),
            ".",
          )
        : h("p.grow", {}, problem ? sentence(problem) : same),
      parting && button("Go there", () => jump({ update: parting.update }), { class: "quiet" }),
      iconButton("close", "Close What if", whatIf.run),
    )
  );
});

banners.add(
  () =>
    world.value?.refusal &&
    h(
      "div.banner.slim",
      { key: "refusal", role: "alert", "data-severity": "warning" },
      icon("warning"),
      h("p.grow", {}, `The game keeps its trees as they were. ${sentence(world.value.refusal)}`),
    ),
);
