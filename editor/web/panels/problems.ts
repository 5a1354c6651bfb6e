// The Problems panel: what `kinome check` would say, as it changes.

import { showPanel } from "../app/areas.ts";
import { addCommand } from "../app/commands.ts";
import { edit } from "../app/edits.ts";
import { goTo } from "../app/navigation.ts";
import { panels } from "../app/slots.ts";
import { openTree, selection, titleOf, workspace } from "../app/state.ts";
import type { Problem, Severity } from "../protocol.ts";
import { arrowThroughRows, button, emptyNote } from "../ui/controls.ts";
import { type Content, count, h } from "../ui/dom.ts";
import { icon } from "../ui/icons.ts";
import { editText } from "./text.ts";

const MOST_SHOWN = 200;

/** Errors first, and the open tree's before the others'. */
function problems(): Problem[] {
  const rank = (problem: Problem) => 2 * Number(problem.severity !== "error") + Number(problem.tree !== openTree.value);
  return workspace.value?.problems.toSorted((a, b) => rank(a) - rank(b)) ?? [];
}

function show(problem: Problem): void {
  if (problem.tree !== undefined && problem.id !== undefined) goTo(problem.tree, problem.id);
  else editText(problem.file, problem.line);
}

export function remedyButtons(problem: Problem): Content {
  return problem.remedies?.map((remedy) => button(remedy.label, () => edit(remedy.edits), { key: remedy.label, class: "remedy" }));
}

function row(problem: Problem): Content {
  const place = [problem.tree && titleOf(problem.tree), problem.line ? `${problem.file}:${problem.line}` : problem.file]
    .filter(Boolean)
    .join(" · ");
  return h(
    "div.entry.problem",
    {},
    h(
      "button.row",
      { onclick: () => show(problem) },
      h("span.sign", { role: "img", "aria-label": problem.severity }, icon(problem.severity)),
      h("span.grow", {}, problem.title && h("strong", {}, `${problem.title}: `), problem.message, " ", h("span.faint", {}, place)),
    ),
    remedyButtons(problem),
  );
}

function tally(severity: Severity): Content {
  const n = problems().filter((problem) => problem.severity === severity).length;
  return n > 0 && h("span.tally", { key: severity, role: "img", "aria-label": count(n, severity) }, icon(severity), String(n));
}

panels.add({
  title: "Problems",
  area: "dock",
  badge: () => (problems().length > 0 ? [tally("error"), tally("warning")] : h("span.tally.faint", {}, icon("check"), "none")),
  content() {
    const all = problems();
    if (all.length === 0) return emptyNote("No problems in this folder.");
    return h(
      "div.rows",
      { onkeydown: arrowThroughRows },
      all.slice(0, MOST_SHOWN).map(row),
      all.length > MOST_SHOWN && emptyNote(`And ${all.length - MOST_SHOWN} more.`),
    );
  },
});

addCommand({
  title: "Go to the next problem",
  group: "Get about",
  icon: "warning",
  keys: ["F8"],
  anywhere: true,
  enabled: () => problems().length > 0,
  run() {
    const onParts = workspace.value?.problems.filter(({ id }) => id !== undefined) ?? [];
    const here = onParts.findLastIndex(({ tree, id }) => tree === openTree.value && id === selection.value.at(-1));
    const next = onParts[(here + 1) % onParts.length];
    if (next) show(next);
    else showPanel("Problems");
  },
});
