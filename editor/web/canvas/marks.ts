// What is shown on the open tree besides its parts: problems, the reach of the selected observer, and the overlays.

import { type Mark, overlays } from "../app/slots.ts";
import { details, openTree, outline, selection, workspace } from "../app/state.ts";
import type { Card, Id, Problem, Severity } from "../protocol.ts";
import { derived } from "../ui/signal.ts";

// Nothing stays the same object, so that it redraws nothing.
const noOverlay = { marks: new Map<Id, Mark>(), arrows: [] };
const noReach = { cards: new Map<Card, "self" | "lower">(), firsts: new Set<Card>() };

export const selected = derived(() => new Set(selection.value));

export const problemsByPart = derived(() => {
  const here = workspace.value?.problems.filter((problem) => problem.tree === openTree.value) ?? [];
  return Map.groupBy(here, (problem) => problem.id);
});

/** The problems of the parts that are folded away beneath a card. */
export function problemsFoldedInto({ hidden, node }: Card): Problem[] {
  if (!hidden) return [];
  const beneath = node.path ? `${node.path}.children.` : "children.";
  return [...problemsByPart.value.values()].flat().filter(({ path }) => path?.startsWith(beneath));
}

export function worstOf(problems: Problem[]): Severity | undefined {
  return problems.some(({ severity }) => severity === "error") ? "error" : problems[0]?.severity;
}

export const overlay = derived(() => {
  const all = overlays.all.map((give) => give());
  const marks = new Map<Id, Mark>();
  for (const [id, mark] of all.flatMap((one) => [...(one?.marks ?? [])])) marks.set(id, { ...marks.get(id), ...mark });
  const arrows = all.flatMap((one) => one?.arrows ?? []);
  return marks.size + arrows.length > 0 ? { marks, arrows } : noOverlay;
});

/** The cards that the selected observer can abort, and the first of each mode, which bears its caption. */
export const reach = derived(() => {
  const shown = outline.value;
  const cards = new Map<Card, "self" | "lower">();
  const firsts = new Set<Card>();
  for (const mode of ["self", "lower"] as const) {
    for (const id of details.value?.aborts?.[mode] ?? []) {
      const top = shown?.find(id)?.card;
      if (!shown || !top) continue;
      if (id === details.value?.aborts?.[mode]?.[0]) firsts.add(top);
      for (const card of shown.branch(top)) cards.set(card, mode);
    }
  }
  return cards.size > 0 ? { cards, firsts } : noReach;
});
