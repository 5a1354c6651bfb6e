// What the commands that edit have in common.

import { edit } from "../app/edits.ts";
import { isNode, type Outline, type Placed } from "../app/outline.ts";
import { current, openFile, outline, selection } from "../app/state.ts";
import type { Edit, Target } from "../protocol.ts";

export function canEdit(): boolean {
  return outline.value !== undefined && !outline.value.drawing.locked && !openFile()?.locked;
}

export function canEditSelection(): boolean {
  return canEdit() && current() !== undefined;
}

export function canEditOne(): boolean {
  return canEditSelection() && selection.value.length === 1;
}

export function canEditNode(): boolean {
  const placed = current();
  return canEdit() && placed !== undefined && isNode(placed.part);
}

export interface Chosen {
  shown: Outline;
  tree: string;
  /** The selected parts that no other selected part holds, in tree order, and their ids. */
  parts: Placed[];
  ids: string[];
  last: Placed;
}

export function chosen(): Chosen | undefined {
  const [shown, last] = [outline.value, current()];
  if (!shown || !last) return undefined;
  const parts = shown.outermost(selection.value);
  return { shown, tree: shown.tree, parts, ids: parts.map(({ part }) => part.id), last };
}

/** Edits whatever is selected once the steps before have finished. */
export function editSelection(plan: (selected: Chosen) => Edit[] | undefined): Promise<void> {
  return edit(() => {
    const selected = chosen();
    return selected && plan(selected);
  });
}

/** Where a new node goes: into the selected composite, or after the selected task. With no selection, the root stands in. */
export function placeForNode(shown: Outline, asSibling = false): Target {
  const node = shown.find((current()?.card ?? shown.cards[0])?.node.id);
  if (!node) return {};
  const inside = { parent: node.part.id };
  return node.part.kind === "composite" && !asSibling ? inside : (shown.beside(node, 1) ?? inside);
}
