// What a run puts on the canvas, above it, and in the Details panel.

import { addCommand, commandButton } from "../app/commands.ts";
import { goTo } from "../app/navigation.ts";
import { online } from "../app/server.ts";
import { banners, detailSections, type Mark, overlays } from "../app/slots.ts";
import { openTree } from "../app/state.ts";
import { stateIcons } from "../canvas/cards.ts";
import { button } from "../ui/controls.ts";
import { type Content, h } from "../ui/dom.ts";
import { icon } from "../ui/icons.ts";
import type { Link, Moment } from "./protocol.ts";
import { currentEvent, driver, follows, moment, problem, reveal, sentence, showsAgent } from "./session.ts";

/** The longest active path that is spelt out. */
const MOST_STEPS = 4;

const follow = addCommand({
  title: "Keep the active node in view",
  group: "Run",
  icon: "target",
  enabled: () => driver.value !== undefined,
  run() {
    follows.value = !follows.value;
  },
});

overlays.add(() => {
  const now = moment.value;
  return now && showsAgent.value && now.shown === openTree.value
    ? { marks: new Map(Object.entries(now.marks)), arrows: now.arrows }
    : undefined;
});

export function link({ name, target }: Link, key?: string): Content {
  return target ? h("button.link", { key, type: "button", onclick: () => reveal(target) }, name) : h("span", { key }, name);
}

function activePath(now: Moment): Content {
  if (!now.shown)
    return [h("span.faint", {}, "The agent does not run this tree."), button("Show its tree", () => goTo(now.tree), { class: "quiet" })];
  const event = currentEvent(now);
  if (event)
    return h(
      "span.grow",
      { title: `${event.subject} ${event.text}` },
      link({ name: event.subject, target: event.target }),
      ` ${event.text}`,
    );
  if (now.standstill) return h("span.faint", {}, `The agent is ${now.standstill}.`);
  const steps = now.doing?.slice(now.doing.length > 1 ? 1 : 0) ?? [];
  if (steps.length === 0)
    return h(
      "span.faint",
      {},
      driver.value?.kind === "simulation" && now.at.update === 0
        ? "Not started: press Space to play, or . to step."
        : "No node is running.",
    );
  return [
    steps.length > MOST_STEPS && [h("span.faint", {}, "…"), icon("right")],
    steps.slice(-MOST_STEPS).map((step, index) => [index > 0 && icon("right"), link(step, String(index))]),
  ];
}

const showWhole = addCommand({
  title: "Show the tree just as the agent runs it",
  group: "Debug",
  icon: "subtree",
  enabled: () => moment.value?.whole !== undefined && moment.value.whole !== moment.value.tree,
  run() {
    const { tree = "", whole = "" } = moment.value ?? {};
    goTo(openTree.value === whole ? tree : whole);
  },
});

function version({ whole, differs }: Moment): Content {
  const isWhole = whole === openTree.value;
  const title = "The files have changed since. The marks are on the nodes that are still the same.";
  return [
    differs && !isWhole && h("span.tag", { title }, "another version"),
    showWhole.enabled?.() && commandButton(showWhole, { "aria-pressed": isWhole }),
  ];
}

banners.add(() => {
  const [active, now] = [driver.value, moment.value];
  if (!active) return undefined;
  return [
    h(
      "div.run-strip",
      { key: "run" },
      h("span.source", {}, active.kind === "game" ? (showsAgent.value ? "live" : "crowd") : active.kind),
      now?.agent && h("strong.agent", {}, now.agent),
      h("nav.doing", { "aria-label": "Active path" }, now && activePath(now)),
      active.strip(),
      now && version(now),
      commandButton(follow, { "aria-pressed": follows.value }),
    ),
    problem.value &&
      online.value &&
      h(
        "div.banner",
        { key: "run-problem", role: "alert", "data-severity": "warning" },
        icon("warning"),
        h("p.grow", {}, sentence(problem.value)),
      ),
  ];
});

export function stateSign(state: Mark["state"]): Content {
  return h("span.state-sign", { "data-state": state }, icon(state ? stateIcons[state] : "info"));
}

detailSections.add(({ part }) => {
  const why = moment.value?.why;
  if (!moment.value?.shown) return undefined;
  // While the answer is on its way, the last one holds the room.
  const isCurrent = why?.id === part.id;
  const values = why?.values?.filter((value) => !why.cause.includes(value) && !why.details?.includes(value));
  return h(
    "section.why",
    { key: "why", "aria-label": "Why", "aria-busy": !isCurrent },
    h("h3", {}, "Why"),
    h(
      "div.reasons",
      { tabindex: 0 },
      stateSign(why?.state),
      h(
        "div",
        {},
        h("p.cause", {}, why ? sentence(why.cause) : "It is not in the tree that the agent runs."),
        why?.details?.map((detail) => h("p.faint", {}, detail)),
        values?.map((value) => h("p.faint", {}, value)),
      ),
    ),
  );
});
