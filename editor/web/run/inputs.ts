// What a simulation is made of: the Inputs panel, and how the selected stub behaves.

import { detailSections, panels } from "../app/slots.ts";
import { details } from "../app/state.ts";
import { arrowThroughRows, emptyNote, iconButton, select, textBox } from "../ui/controls.ts";
import { labelled } from "../ui/dialog.ts";
import { type Content, h } from "../ui/dom.ts";
import { type Icon, icon } from "../ui/icons.ts";
import type { Input, Manner, Stub } from "./protocol.ts";
import { inOrder, moment, seconds, sentence } from "./session.ts";
import { arrange, simulation, withdraw } from "./simulation.ts";
import { pins } from "./timeline.ts";
import { jump } from "./transport.ts";

const MOST_SHOWN = 300;
const icons: Record<Input["kind"], Icon> = {
  set: "pencil",
  send: "mail",
  finish: "flag",
  passes: "decorator",
  move: "move",
  remove: "trash",
};

function words({ kind, name, text, to = [0, 0] }: Input): string {
  return {
    set: `Set ${name} to ${text}`,
    send: `Send ${name} ${text ?? ""}`,
    finish: `Finish ${name} as ${text}`,
    passes: `${name} ${text === "true" ? "holds" : "does not hold"}`,
    move: `Move ${name} to [${to.join(", ")}]`,
    remove: `Remove ${name}`,
  }[kind].trim();
}

pins.add(() => simulation.value?.inputs?.map((input) => ({ update: input.update - 1, icon: icons[input.kind], label: words(input) })));

function row(input: Input, index: number): Content {
  const { at = { update: 0 }, interval = 0 } = moment.value ?? {};
  return h(
    "div.entry",
    { "data-future": input.update > at.update + 1 },
    h(
      "button.row.grow",
      { title: input.skipped, onclick: () => jump({ update: input.update - 1 }) },
      h("span.faint.time", {}, seconds((input.update - 1) * interval)),
      icon(input.skipped ? "warning" : icons[input.kind]),
      h(
        "span.grow",
        {},
        input.skipped ? [h("s", {}, words(input)), h("span.faint", {}, ` Skipped. ${sentence(input.skipped)}`)] : words(input),
      ),
    ),
    iconButton("close", `Take back: ${words(input)}`, () => withdraw(index)),
  );
}

panels.add({
  title: "Inputs",
  area: "dock",
  hidden: () => !simulation.value || simulation.value.scenario !== undefined,
  badge() {
    const inputs = simulation.value?.inputs ?? [];
    return inputs.length > 0 && h("span.tally.faint", {}, inputs.some(({ skipped }) => skipped) && icon("warning"), String(inputs.length));
  },
  content() {
    const { inputs = [], step = "", seed = 0 } = simulation.value ?? {};
    const first = Math.max(0, inputs.length - MOST_SHOWN);
    const setSeed = (text: string) => arrange(() => ({ seed: Math.abs(Math.trunc(Number(text) || 0)) % 2 ** 32 }));
    return h(
      "div.beside",
      {},
      h(
        "div.rows",
        { onkeydown: arrowThroughRows },
        inputs.length === 0 &&
          emptyNote(
            "Change a key in Values, send a message, finish a stub or drag an entity. Each is listed here, and replayed after every edit.",
          ),
        first > 0 && emptyNote(`The first ${first} are not listed.`),
        inputs.slice(first).map((input, index) => row(input, first + index)),
      ),
      h(
        "div.settings",
        {},
        labelled(
          "Update",
          textBox("input", step, (text) => arrange(() => ({ step: text })), { title: "How long each update is" }),
        ),
        labelled(
          "Seed",
          textBox("input", String(seed), setSeed, { inputmode: "numeric", title: "Another seed makes other random choices" }),
        ),
      ),
    );
  },
});

function conditionControls({ name, part }: Stub): Content {
  const passes = moment.value?.marks[part ?? ""]?.state === "succeeded";
  const choose = (text: string) => inOrder((active) => active.giver()?.({ kind: "passes", name, part, text }));
  return [
    h("h3", {}, "Its stub, from now on"),
    labelled(
      "Condition",
      select(
        String(passes !== isNegated()),
        [
          ["true", "holds"],
          ["false", "does not hold"],
        ],
        choose,
        {},
      ),
    ),
  ];
}

/** A card shows the verdict after `not`, and a stub gives the one before. */
function isNegated(): boolean {
  return details.value?.fields.some(({ name, text }) => name === "not" && text === "true") ?? false;
}

function taskControls({ name, after = "", result = "" }: Stub): Content {
  const choice = (label: string, field: keyof Manner, value: string, options: [string, string][]) => {
    const choose = (text: string) => arrange(({ stubs }) => ({ stubs: { ...stubs, [name]: { after, result, [field]: text } } }));
    return labelled(label, select(value, options, choose, {}));
  };
  const times = ["200ms", "500ms", "1s", "2s", "5s"].map((time): [string, string] => [time, time]);
  return [
    h("h3", {}, "Its stub, for the whole run"),
    choice("Takes", "after", after, [["", "no time"], ...times, ["never", "until I finish it"]]),
    choice("Then", "result", result, [
      ["", "succeeds"],
      ["failed", "fails"],
    ]),
  ];
}

detailSections.add(({ part }) => {
  const stub = simulation.value?.selected;
  return (
    stub?.part === part.id &&
    h("section.settings", { key: "stub", "aria-label": "Stub" }, part.kind === "task" ? taskControls(stub) : conditionControls(stub))
  );
});
