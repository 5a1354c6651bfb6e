// The Tests panel: runs the folder's scenarios, and goes to where one first differs.

import { showPanel } from "../app/areas.ts";
import { addCommand } from "../app/commands.ts";
import { call, look } from "../app/server.ts";
import { banners, panels } from "../app/slots.ts";
import { workspace } from "../app/state.ts";
import { editText } from "../panels/text.ts";
import { arrowThroughRows, button, emptyNote } from "../ui/controls.ts";
import { type Content, h } from "../ui/dom.ts";
import { type Icon, icon } from "../ui/icons.ts";
import { derived, Signal, watch } from "../ui/signal.ts";
import type { Verdict } from "./protocol.ts";
import { complain, moment, reveal, sentence } from "./session.ts";
import { simulate, simulation } from "./simulation.ts";
import { pins } from "./timeline.ts";
import { jump } from "./transport.ts";

const verdicts = new Signal<Verdict[]>([]);
/** The workspace's revision when the tests were started. */
const testedAt = new Signal<number | undefined>(undefined);
const running = new Signal(false);
/** The test that the open run plays, if that failed. It is judged again after each edit. */
const opened = new Signal<Verdict | undefined>(undefined);

const icons: Record<Verdict["outcome"], Icon> = { failed: "error", broken: "warning", unchecked: "minus", passed: "check" };

function scenarioFiles(): string[] {
  return workspace.value?.files.filter(({ scenario }) => scenario).map(({ path }) => path) ?? [];
}

const runTests = addCommand({
  title: "Run the tests",
  group: "Run",
  icon: "flag",
  keys: ["F7"],
  anywhere: true,
  enabled: () => !running.value && scenarioFiles().length > 0,
  async run() {
    showPanel("Tests");
    running.value = true;
    verdicts.value = [];
    testedAt.value = workspace.value?.revision;
    for (const file of scenarioFiles()) {
      const reply = await call("run-tests", { file }).catch(complain);
      if (!reply) break;
      verdicts.value = [...verdicts.value, ...reply.verdicts];
    }
    running.value = false;
  },
});

async function open(verdict: Verdict): Promise<void> {
  const { file, index, outcome, line, update } = verdict;
  if (outcome === "broken") return editText(file, line);
  await simulate({ test: { file, index } }, update);
  opened.value = outcome === "failed" ? verdict : undefined;
  const now = moment.peek();
  // The event that the message quotes, where it came at all.
  const quoted = now?.log?.find(({ at, subject }) => at.update === update && verdict.message?.split(", got ")[1]?.includes(` ${subject}`));
  reveal(quoted?.target ?? now?.doing?.at(-1)?.target);
}

const playsTest = derived(() => simulation.value?.scenario !== undefined);
const revision = derived(() => workspace.value?.revision);

watch(async () => {
  const test = opened.peek();
  if (revision.value === undefined || !playsTest.value) opened.value = undefined;
  const reply = test && opened.peek() && (await look("run-tests", { file: test.file }));
  if (reply && opened.peek() === test) opened.value = reply.verdicts[test.index] ?? test;
});

pins.add(() => (opened.value?.update ? [{ update: opened.value.update, icon: "error", label: "The first difference" }] : undefined));

banners.add(() => {
  if (!opened.value) return undefined;
  const { file, line, outcome, update, message = "it passes now" } = opened.value;
  return h(
    "div.banner",
    { key: "test", role: "status", "data-severity": outcome === "passed" ? undefined : "error" },
    icon(icons[outcome]),
    h("p.grow", {}, h("strong", {}, file), ` ${sentence(message)}`),
    update !== undefined && [
      button("Go there", () => jump({ update }), { key: "go", class: "quiet" }),
      button("Show its line", () => editText(file, line), { key: "line", class: "quiet" }),
    ],
  );
});

function row(verdict: Verdict): Content {
  const { file, index, name, outcome, message, update } = verdict;
  return h(
    "div.entry.problem",
    { key: `${file} ${index}`, "data-outcome": outcome },
    h(
      "button.row",
      { title: outcome === "failed" ? "Go to the first difference" : "Open it", onclick: () => open(verdict) },
      h("span.sign", { role: "img", "aria-label": outcome }, icon(icons[outcome])),
      h("span.grow", {}, h("strong", {}, name ? `${file}: ${name}` : file), " ", message && h("span.message", {}, sentence(message))),
      update !== undefined && h("span.faint", {}, `update ${update}`),
    ),
  );
}

function summary(): string {
  const counts = [...Map.groupBy(verdicts.value, ({ outcome }) => outcome)].map(([outcome, its]) => `${its.length} ${outcome}`);
  const isStale = testedAt.value !== workspace.value?.revision && counts.length > 0;
  return `${counts.join(", ")}${running.value ? "…" : ""}${isStale ? ", before the last edit" : ""}`;
}

panels.add({
  title: "Tests",
  area: "dock",
  badge() {
    const bad = verdicts.value.filter(({ outcome }) => outcome === "failed" || outcome === "broken").length;
    return bad > 0 && h("span.tally", { role: "img", "aria-label": `${bad} not passing` }, icon("error"), String(bad));
  },
  tools: () => [
    h("span.faint.summary", { role: "status" }, summary()),
    button(runTests.title, runTests.run, { class: "quiet", title: "F7", disabled: !runTests.enabled?.() }),
  ],
  content() {
    const files = scenarioFiles().length;
    if (files === 0) return emptyNote("This folder has no scenarios. Simulate a tree, and choose Save as test.");
    if (verdicts.value.length === 0)
      return emptyNote(running.value ? "Running…" : "Run the tests to see how this folder's scenarios fare.");
    const order = Object.keys(icons);
    const worstFirst = verdicts.value.toSorted((a, b) => order.indexOf(a.outcome) - order.indexOf(b.outcome));
    return h("div.rows", { onkeydown: arrowThroughRows }, worstFirst.map(row));
  },
});
