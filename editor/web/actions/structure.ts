// Commands that rearrange what is there.

import { addCommand } from "../app/commands.ts";
import { change, tryEdit } from "../app/edits.ts";
import { select } from "../app/navigation.ts";
import { isNode } from "../app/outline.ts";
import { inTurn } from "../app/queue.ts";
import { call } from "../app/server.ts";
import { current, outline, workspace } from "../app/state.ts";
import type { Target } from "../protocol.ts";
import { ask, nameBox } from "../ui/dialog.ts";
import { type Chosen, canEditNode, canEditOne, canEditSelection, chosen, editSelection } from "./selection.ts";
import { arrowKeys, type Direction, directionOf } from "./walk.ts";

const history = (name: "undo" | "redo", title: string, keys: string[]) =>
  addCommand({
    title,
    group: "Edit",
    icon: name,
    keys,
    anywhere: true,
    enabled: () => Boolean(workspace.value?.[name]),
    run: () => change(() => (workspace.value?.[name] ? call(name, {}) : undefined)),
  });

export const undo = history("undo", "Undo", ["Mod+Z"]);
export const redo = history("redo", "Redo", ["Mod+Shift+Z", "Mod+Y"]);

addCommand({
  title: "Extract a subtree",
  group: "Restructure",
  icon: "subtree",
  keys: ["X"],
  inMenu: true,
  enabled: () => canEditOne() && canEditNode(),
  run() {
    const { title = "", type } = current()?.part ?? {};
    const extract = (name: string) => {
      const selected = chosen();
      return selected && [{ op: "extract" as const, tree: selected.tree, id: selected.last.card.node.id, name }];
    };
    ask({
      title: "Extract a subtree",
      action: "Extract",
      body: () => nameBox(title === type ? "" : title, "The new tree's name"),
      submit: async (answer) => (await tryEdit(() => extract(answer("name"))))?.message,
    });
  },
});

export const unshare = addCommand({
  title: "Make a separate copy",
  group: "Restructure",
  icon: "link",
  inMenu: true,
  enabled: () => canEditSelection() && Boolean(current()?.card.anchor),
  run: () => editSelection(({ tree, last }) => [{ op: "unshare", tree, id: last.card.node.id }]),
});

export const duplicate = addCommand({
  title: "Duplicate",
  group: "Edit",
  icon: "copy",
  keys: ["Mod+D"],
  inMenu: true,
  enabled: canEditSelection,
  run: () => editSelection(({ tree, ids }) => [{ op: "duplicate", tree, ids }]),
});

export const disable = addCommand({
  title: "Disable or enable",
  group: "Edit",
  icon: "ban",
  keys: ["E"],
  inMenu: true,
  enabled: canEditSelection,
  run: () => editSelection(({ tree, ids, parts }) => [{ op: "disable", tree, ids, disabled: parts.some(({ part }) => !part.disabled) }]),
});

export const remove = addCommand({
  title: "Delete",
  group: "Edit",
  icon: "trash",
  keys: ["Delete", "Backspace"],
  inMenu: true,
  enabled: canEditSelection,
  run: () => deleteSelection(),
});

/** Deletes the selection, if that is still wanted when its turn comes, and selects what was next to it. */
export function deleteSelection(isWanted = () => true): void {
  let heirs: string[] = [];
  editSelection((selected) => {
    heirs = neighbours(selected);
    return isWanted() ? [{ op: "delete", tree: selected.tree, ids: selected.ids }] : undefined;
  });
  inTurn(() => current() ?? select(heirs.filter((id) => outline.value?.find(id)).slice(0, 1)));
}

/** What to select when the selection has gone, best first: a later sibling, an earlier one, then whatever held it. */
function neighbours({ shown, last }: Chosen): string[] {
  const row = shown.siblings(last);
  const at = row.indexOf(last.part);
  const holders = [last.card, ...shown.ancestors(last.card)].map((card) => card.node);
  return [...row.slice(at), ...row.slice(0, at).reverse(), ...holders].map(({ id }) => id);
}

/** Where a step takes the selection: along its list, out to behind its parent, or into the composite in front of it. */
function stepTarget({ shown, parts }: Chosen, direction: Direction): Target | undefined {
  const [first, last] = [parts[0], parts.at(-1)];
  if (!first || !last) return undefined;
  const row = shown.siblings(first);
  const previous = row[row.indexOf(first.part) - 1];
  const parent = shown.find(shown.parent(first.card)?.node.id);
  switch (direction) {
    case "previous":
      return previous && shown.beside(first, -1);
    case "next":
      return last.part === shown.siblings(last).at(-1) ? undefined : shown.beside(last, 2);
    case "out":
      return parent && shown.beside(parent, 1);
    case "in":
      return previous?.kind === "composite" ? { parent: previous.id } : undefined;
  }
}

for (const arrow of arrowKeys) {
  addCommand({
    title: `Move ${arrow.toLowerCase()}`,
    group: "Restructure",
    keys: [`Alt+Arrow${arrow}`],
    enabled: canEditSelection,
    run: () =>
      editSelection((selected) => {
        // Decorators and services are stacked, whichever way the tree lies.
        const inStack = !isNode(selected.last.part);
        const direction = directionOf(arrow, inStack || selected.shown.isInColumn(selected.last.card));
        const to = inStack && (direction === "in" || direction === "out") ? undefined : stepTarget(selected, direction);
        return to && [{ op: "move", tree: selected.tree, ids: selected.ids, to }];
      }),
  });
}
