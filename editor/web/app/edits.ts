import type { Edit, Outcome, Versions } from "../protocol.ts";
import { inform } from "../ui/dialog.ts";
import { h } from "../ui/dom.ts";
import { Signal } from "../ui/signal.ts";
import { toast } from "../ui/toast.ts";
import { keep } from "./kept.ts";
import { loadAndSelect, trail } from "./navigation.ts";
import { inTurn } from "./queue.ts";
import { CallError, call } from "./server.ts";
import { load, openTree, selection, workspace } from "./state.ts";

/** Edits, or a function that gives them once the steps before have finished, and may give none. */
export type Plan = Edit[] | (() => Edit[] | undefined);

/** Makes edits as one step of undo, and shows the result. It gives the reason if they were refused. */
export function tryEdit(plan: Plan, base?: Versions): Promise<CallError | undefined> {
  return inTurn(async () => {
    const edits = typeof plan === "function" ? plan() : plan;
    if (!edits?.length) return undefined;
    const shown = base ?? Object.fromEntries(workspace.value?.files.map((file) => [file.path, file.version]) ?? []);
    // A field is committed by clicking elsewhere, and that click's selection must stand.
    const staysPut = edits.every(({ op }) => op === "set" || op === "note" || op === "extend" || op.endsWith("-key"));
    const failure = await showOutcome(call("edit", { edits, base: shown }), staysPut);
    if (failure?.code !== "offline") return failure;
    keep(edits, shown);
    return undefined;
  });
}

/** As `tryEdit`, and tells the user of a refusal. */
export async function edit(plan: Plan): Promise<void> {
  let planned: Edit[] = [];
  const failure = await tryEdit(() => {
    planned = (typeof plan === "function" ? plan() : plan) ?? [];
    return planned;
  });
  if (!failure) return;
  const action = failure.code === "stale" ? { label: "Make the edit anyway", run: () => edit(planned) } : undefined;
  toast({ tone: "error", message: failure.message, action });
}

/** Makes a call that changes the workspace but is no edit, such as undo. */
export function change(request: () => Promise<Outcome> | undefined): Promise<void> {
  return inTurn(async () => {
    const reply = request();
    const failure = reply && (await showOutcome(reply, false));
    if (failure) toast({ tone: "error", message: failure.message });
  });
}

async function showOutcome(reply: Promise<Outcome>, staysPut: boolean): Promise<CallError | undefined> {
  const outcome = await reply.catch((error: unknown) => (error instanceof CallError ? error : Promise.reject(error)));
  if (outcome instanceof CallError || staysPut) {
    await load(openTree.value);
    if (outcome instanceof CallError) return outcome;
    if (outcome.notes) toast({ message: outcome.notes.join(" ") });
    return undefined;
  }
  const tree = outcome.tree ?? openTree.value;
  const stays = tree === openTree.value;
  if (!stays) trail.value = [];
  await loadAndSelect(tree, outcome.select ?? (stays && selection.value.length > 0 ? undefined : []));
  if (outcome.notes) {
    importNotes.value = outcome.notes;
    showImportNotes();
  }
  return undefined;
}

/** What the last import could not carry over. */
export const importNotes = new Signal<string[]>([]);

export function showImportNotes(): void {
  const item = (note: string) => {
    const [, place, words = note] = note.match(/^(\S+:\d+:\d+): (.*)/s) ?? [];
    return h("li", {}, words, " ", h("span.faint", {}, place));
  };
  inform("Notes on the import", "wide", [
    h("p", {}, "The file was converted. Look these over:"),
    h("ul.notes", {}, importNotes.value.map(item)),
  ]);
}
