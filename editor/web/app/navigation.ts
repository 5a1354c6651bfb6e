import type { Id, Spot } from "../protocol.ts";
import { remembered, Signal, watch } from "../ui/signal.ts";
import { inTurn } from "./queue.ts";
import { look, onPush } from "./server.ts";
import { folded, load, openTree, outline, selection, titleOf, workspace } from "./state.ts";

/** The calls that were stepped into to reach the open tree, outermost first. */
export const trail = new Signal<Spot[]>([]);
/** The canvas brings this part into view whenever it is set. */
export const spotlight = new Signal<{ id: Id } | undefined>(undefined);

export function select(ids: Id[]): void {
  const id = ids.at(-1);
  selection.value = ids;
  if (id !== undefined) spotlight.value = { id };
}

/** Loads a tree and selects parts of it, unfolding what hides them. It is for steps that are already in turn. */
export async function loadAndSelect(tree: string | undefined, ids?: Id[]): Promise<void> {
  await load(tree, ids);
  const id = ids?.at(-1);
  if (tree === undefined || id === undefined) return;
  if (!outline.value?.find(id)) {
    const hidden = await look("details", { tree, id });
    for (const ancestor of hidden?.ancestors ?? []) folded.delete(ancestor);
    await load(tree, ids);
  }
  spotlight.value = { id };
}

/** Shows a tree, or a part of one. */
export function goTo(tree: string, id?: Id, through?: Spot[]): Promise<void> {
  return inTurn(async () => {
    const leaves = tree !== openTree.value;
    if (leaves) history.pushState(null, "", addressOf(tree));
    await loadAndSelect(tree, id === undefined ? undefined : [id]);
    if (leaves || through) trail.value = through ?? [];
  });
}

export function stepInto(call: Spot, tree: string): Promise<void> {
  return goTo(tree, undefined, [...trail.value, call]);
}

/** Goes back to one of the trail's calls: the last, unless told. */
export function stepOut(depth = trail.value.length - 1): void {
  const call = trail.value[depth];
  if (call) goTo(call.tree, call.id, trail.value.slice(0, depth));
}

const lastTree = remembered("tree", "");

function addressOf(tree: string): string {
  return `#${new URLSearchParams({ tree })}`;
}

function loadAddress(): Promise<void> {
  return inTurn(async () => {
    await load(new URLSearchParams(location.hash.slice(1)).get("tree") ?? (lastTree.value || undefined));
    const back = trail.value.findLastIndex((call) => call.tree === openTree.value);
    trail.value = trail.value.slice(0, Math.max(back, 0));
  });
}

/** Opens the tree in the address, and from then on follows the browser's history and the server's changes. */
export function startNavigation(): void {
  loadAddress();
  addEventListener("popstate", loadAddress);
  onPush("changed", ({ revision }) => inTurn(() => (revision === workspace.value?.revision ? undefined : load(openTree.value))));
  watch(() => {
    if (openTree.value === undefined) return;
    lastTree.value = openTree.value;
    history.replaceState(null, "", addressOf(openTree.value));
  });
  watch(() => {
    document.title = openTree.value === undefined ? "Kinome" : `${titleOf(openTree.value)} · Kinome`;
  });
}
