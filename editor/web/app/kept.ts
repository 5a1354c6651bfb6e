// Edits that were made while the server was stopped. The browser stores them, for this page or the next one of the same folder.

import type { Edit, Id, Versions } from "../protocol.ts";
import { remembered } from "../ui/signal.ts";
import { Outline } from "./outline.ts";
import { look } from "./server.ts";
import { outline, workspace } from "./state.ts";

interface Kept {
  edits: Edit[];
  base: Versions;
  /** Where each part was, since a new server gives new ids. */
  paths: Record<Id, string>;
}

const byFolder = remembered<Record<string, Kept | undefined>>("kept", {});

export function kept(): Kept | undefined {
  return byFolder.value[workspace.value?.folder ?? ""];
}

export function keep(edits: Edit[], base: Versions): void {
  const paths = Object.fromEntries(outline.value?.all().map(({ part }) => [part.id, part.path]) ?? []);
  const before = kept();
  // The canvas cannot show a kept edit, so people make it again.
  const isRepeat = JSON.stringify(before?.edits.slice(-edits.length)) === JSON.stringify(edits);
  if (isRepeat) return;
  store({ edits: [...(before?.edits ?? []), ...edits], base: { ...base, ...before?.base }, paths: { ...paths, ...before?.paths } });
}

export function dropKept(): void {
  store(undefined);
}

function store(now: Kept | undefined): void {
  byFolder.value = { ...byFolder.value, [workspace.value?.folder ?? ""]: now };
}

/** The kept edits, with the ids that their parts have now. */
export function renumbered({ edits, paths }: Kept): Promise<Edit[]> {
  const renumber = async (edit: Edit): Promise<Edit> => {
    const drawing = "tree" in edit && (await look("tree", { tree: edit.tree, sideways: false, folded: [] }));
    if (!drawing) return edit;
    const ids = new Map(new Outline(edit.tree, false, drawing).all().map(({ part }) => [part.path, part.id]));
    const now = (id: Id) => ids.get(paths[id] ?? "?") ?? id;
    return JSON.parse(JSON.stringify(edit), (field, value) => {
      if (field === "ids") return value.map(now);
      return ["id", "parent", "before", "onto"].includes(field) ? now(value) : value;
    });
  };
  return Promise.all(edits.map(renumber));
}
