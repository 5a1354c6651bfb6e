// Simulating: a run with no game, whose inputs the user gives.

import { showPanel } from "../app/areas.ts";
import { addCommand, shortcutOf } from "../app/commands.ts";
import { tryEdit } from "../app/edits.ts";
import { goTo } from "../app/navigation.ts";
import { call } from "../app/server.ts";
import { toolbarItems } from "../app/slots.ts";
import { openTree, outline, titleOf, workspace } from "../app/state.ts";
import { stage } from "../canvas/camera.ts";
import { editText } from "../panels/text.ts";
import { button } from "../ui/controls.ts";
import { ask, nameBox } from "../ui/dialog.ts";
import { type Content, count, h } from "../ui/dom.ts";
import { icon } from "../ui/icons.ts";
import { Signal } from "../ui/signal.ts";
import { toast } from "../ui/toast.ts";
import type { Input, Setup, Simulation, Test } from "./protocol.ts";
import { begin, complain, cursor, driver, inOrder, moment, refresh, sentence, show } from "./session.ts";
import { setPlaying } from "./transport.ts";

export const simulation = new Signal<Simulation | undefined>(undefined);
let source = "";

/** Starts a simulation at an update, in place of whatever run is open. */
export async function simulate(what: { tree: string } | { test: Test }, update = 0): Promise<void> {
  const started = await call("simulate", what).catch(complain);
  if (!started) return;
  const isOwn = "tree" in what;
  const shown = begin(
    {
      kind: "simulation",
      async ask(question) {
        const answer = await call("simulation", { ...started, ...question });
        if (source === started.source && !answer.replaying) simulation.value = answer.simulation;
        return answer;
      },
      grows: () => true,
      giver: () => (isOwn ? give : undefined),
      tools: () => (isOwn ? button(saveAsTest.title, saveAsTest.run, { disabled: !saveAsTest.enabled?.() }) : openScenario(what.test)),
      strip: () => isOwn && finishButtons(),
      end() {
        simulation.value = undefined;
        source = "";
      },
    },
    { update },
  );
  source = started.source;
  await shown;
}

function openScenario({ file }: Test): Content {
  return button("Open the scenario", () => editText(file));
}

/** Makes a call that changes the run, and shows the result, or after a refusal what still holds. */
async function change(made: Promise<unknown>): Promise<void> {
  await made.catch(complain);
  const active = driver.peek();
  if (active) await show(active, { update: cursor.peek()?.update ?? 0 });
}

/** An input comes after the update that is shown. */
function give(input: Omit<Input, "update">): Promise<void> {
  return change(call("give", { source, input: { ...input, update: (cursor.peek()?.update ?? 0) + 1 } }));
}

export function withdraw(index: number): void {
  inOrder(() => change(call("withdraw", { source, index })));
}

export function arrange(changed: (setup: Setup) => Partial<Setup>): Promise<unknown> {
  return inOrder(() => {
    const { step = "", seed = 0, stubs, entities } = simulation.peek() ?? {};
    const setup = { step, seed, stubs, entities };
    return change(call("arrange", { source, setup: { ...setup, ...changed(setup) } }));
  });
}

function finishButtons(): Content {
  return simulation.value?.running?.slice(0, 2).map(({ name, part }) => {
    const finish = (label: string, text: string) =>
      button(label, () => inOrder(() => give({ kind: "finish", name, part, text })), {
        key: label,
        class: "quiet",
        "aria-label": `${label} ${name}`,
        title: `Have the stub ${name} end as ${text} in the next update`,
      });
    return h("span.finish", { key: name }, h("span.faint.grow", {}, name), finish("Succeed", "succeeded"), finish("Fail", "failed"));
  });
}

function freeName(): string {
  const stem = `${(outline.value?.drawing.file || titleOf(openTree.value ?? "tree").toLowerCase()).replace(/\.\w+$/, "")}-test`;
  const isFree = (name: string) => !workspace.value?.files.some(({ path }) => path.toLowerCase() === name.toLowerCase());
  let name = `${stem}.yaml`;
  for (let number = 2; !isFree(name); number++) name = `${stem}-${number}.yaml`;
  return name;
}

/** Asks where a test is to go, shows its text, and writes it. */
export async function askToSaveTest(about: string, write: (file: string) => Promise<{ text: string }>): Promise<void> {
  const preview = await write(freeName()).catch(complain);
  if (!preview) return;
  ask({
    title: "Save as test",
    action: "Save",
    kind: "wide",
    body: () => [
      h("p.help", {}, about),
      nameBox(freeName(), "File"),
      h("pre.preview", { tabindex: 0, role: "document", "aria-label": "The test" }, preview.text),
    ],
    async submit(answer) {
      const file = answer("name");
      if (/\.json$/i.test(file)) return "A test is written as YAML; end the file's name in .yaml.";
      const written = await write(file).catch((error: Error) => error);
      if (written instanceof Error) return sentence(written.message);
      const failure = await tryEdit([
        { op: "add-file", file },
        { op: "write-file", file, text: written.text },
      ]);
      if (failure) return failure.message;
      // The test may have a copy of the tree, which changes what the run's own is called.
      await refresh();
      const tree = moment.peek()?.tree;
      if (tree) goTo(tree);
      toast({ message: `Saved ${file}.`, action: { label: "Show the tests", run: () => showPanel("Tests") } });
      return undefined;
    },
  });
}

const saveAsTest = addCommand({
  title: "Save as test",
  group: "Run",
  icon: "flag",
  enabled: () => simulation.value !== undefined && !simulation.value.scenario && (moment.value?.at.update ?? 0) > 0,
  run() {
    setPlaying(false);
    inOrder(() => {
      const updates = cursor.peek()?.update ?? 0;
      const about = `It repeats this run's first ${count(updates, "update")}, and fails if a node that has a name does anything else.`;
      return askToSaveTest(about, (file) => call("scenario", { source, file, updates }));
    });
  },
});

const start = addCommand({
  title: "Simulate this tree",
  group: "Run",
  icon: "play",
  keys: ["Space"],
  enabled: () => !driver.value && Boolean(outline.value?.cards.length) && !outline.value?.drawing.locked,
  async run() {
    await simulate({ tree: openTree.value ?? "" });
    stage.focus();
    setPlaying(moment.peek() !== undefined);
  },
});

toolbarItems.add(
  () =>
    !driver.value &&
    h(
      "button.button.labelled-tool",
      { key: "simulate", title: `Run this tree with no game (${shortcutOf(start)})`, disabled: !start.enabled?.(), onclick: start.run },
      icon("play"),
      "Simulate",
    ),
);
