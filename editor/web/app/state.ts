// What the page knows: the server's last word, and what the user is looking at.

import type { Calls, Id, TreeFile, Workspace } from "../protocol.ts";
import { derived, remembered, Signal, watchLazily } from "../ui/signal.ts";
import { Outline, type Placed } from "./outline.ts";
import { look } from "./server.ts";

export const workspace = new Signal<Workspace | undefined>(undefined);
/** The open tree. */
export const outline = new Signal<Outline | undefined>(undefined);
export const openTree = derived(() => outline.value?.tree);
/** The last one is the one that Details shows and the arrow keys start from. */
export const selection = new Signal<Id[]>([]);
export const sideways = remembered("sideways", false);
/** Of all trees, since no two share an id. So folds survive a tree's renaming. */
export const folded = new Set<Id>();

const revision = derived(() => workspace.value?.revision);
const currentId = derived(() => selection.value.at(-1));

export function current(): Placed | undefined {
  return outline.value?.find(selection.value.at(-1));
}

export function openFile(): TreeFile | undefined {
  return workspace.value?.files.find((file) => file.path === outline.value?.drawing.file);
}

/** What people call a tree. Its name also says which file it is in, where several files have a tree of that title. */
export function titleOf(tree: string): string {
  return workspace.value?.files.flatMap((file) => file.trees).find(({ name }) => name === tree)?.title ?? tree.replace(/@running:\w+$/, "");
}

const MOST_UNFOLDED = 200;
const seenRoots = new Set<Id>();

/** The first time that a huge tree is seen, this folds all beneath its root: unfolded, the root's children would be screens apart. */
function foldIfHuge({ tree, cards: [root, ...others] }: Outline): boolean {
  if (!root) return false;
  const isNew = !seenRoots.has(root.node.id) && tree !== outline.peek()?.tree;
  seenRoots.add(root.node.id);
  if (!isNew || others.length < MOST_UNFOLDED) return false;
  for (const { node } of others) {
    if (node.kind === "composite") folded.add(node.id);
  }
  return true;
}

/** Asks for the workspace and a tree, and shows them together. If the tree is gone, the first one of its file is shown. */
export async function load(tree: string | undefined, select?: Id[]): Promise<void> {
  const draw = async (name: string | undefined): Promise<Outline | undefined> => {
    if (name === undefined) return undefined;
    const turned = sideways.peek();
    const drawing = await look("tree", { tree: name, sideways: turned, folded: [...folded] });
    const drawn = drawing && new Outline(name, turned, drawing);
    return drawn && foldIfHuge(drawn) ? draw(name) : drawn;
  };
  const [known, wanted] = await Promise.all([look("workspace", {}), draw(tree)]);
  if (!known) return;
  const sameFile = known.files.filter((file) => file.path === outline.peek()?.drawing.file);
  // Failing that, the largest of the trees that head a file is the likeliest to be an agent's main one.
  const heads = (files: TreeFile[]) => files.flatMap(({ trees }) => trees.slice(0, 1)).sort((a, b) => b.nodes - a.nodes);
  const [fallback] = [sameFile, known.files.filter((file) => !file.scenario), known.files].flatMap(heads);
  const shown = wanted ?? (await draw(fallback?.name));
  const stays = shown?.tree === outline.peek()?.tree;
  workspace.value = known;
  outline.value = shown;
  selection.value = (select ?? (stays ? selection.peek() : [])).filter((id) => shown?.find(id));
}

/** Panels ask their questions once the cards are on the screen, so as not to hold those up. */
function afterPainting(run: () => void): void {
  requestAnimationFrame(() => setTimeout(run));
}

/** A call's reply, with what was sent. It is asked again when the workspace changes, or a signal that `question` reads. */
export function query<N extends keyof Calls>(name: N, question: () => Calls[N]["send"] | undefined) {
  const answer = new Signal<(Calls[N]["reply"] & { sent: Calls[N]["send"] }) | undefined>(undefined);
  let latest = 0;
  watchLazily(afterPainting, async () => {
    const mine = ++latest;
    const sent = revision.value === undefined ? undefined : question();
    const reply = sent && (await look(name, sent));
    // With no server, the last answer is better than none.
    if (mine === latest && (reply || !sent)) answer.value = reply && sent && { ...reply, sent };
  });
  return answer;
}

const aboutTree = () => (openTree.value === undefined ? undefined : { tree: openTree.value });

export const catalogue = query("catalogue", aboutTree);
export const blackboard = query("keys", aboutTree);
export const details = query("details", () => {
  const [tree, id] = [openTree.value, currentId.value];
  return tree === undefined || id === undefined ? undefined : { tree, id };
});
