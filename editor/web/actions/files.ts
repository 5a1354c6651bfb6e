// Making, renaming, deleting and importing files and trees.

import { addCommand } from "../app/commands.ts";
import { edit, importNotes, showImportNotes, tryEdit } from "../app/edits.ts";
import { fileOpeners } from "../app/slots.ts";
import { openFile, titleOf, workspace } from "../app/state.ts";
import { stage } from "../canvas/camera.ts";
import type { Edit } from "../protocol.ts";
import { ask, labelled, nameBox } from "../ui/dialog.ts";
import { type Content, count, element, h } from "../ui/dom.ts";
import { toast } from "../ui/toast.ts";
import { undo } from "./structure.ts";

/** Asks for a name, and perhaps more, until the edits that are made of the answers go through. */
function askToEdit(title: string, action: string, body: Content, plan: (answer: (name: string) => string) => Edit[]): HTMLDialogElement {
  return ask({ title, action, body: () => body, submit: async (answer) => (await tryEdit(plan(answer)))?.message });
}

/** Deletes something that is out of sight afterwards, and so offers the way back. */
export async function deleteAndSay(what: string, deletion: Edit): Promise<void> {
  const failure = await tryEdit([deletion]);
  toast(failure ? { tone: "error", message: failure.message } : { message: `Deleted ${what}.`, action: { label: "Undo", run: undo.run } });
}

function withEnding(file: string): string {
  return /\.(ya?ml|json)$/i.test(file) ? file : `${file}.yaml`;
}

function exists(file: string): boolean {
  return workspace.value?.files.some(({ path }) => path === file) ?? false;
}

export function askForTree(file = openFile()?.path ?? ""): void {
  const known = h(
    "datalist",
    { id: "files" },
    workspace.value?.files.map(({ path }) => h("option", { value: path })),
  );
  const fileBox = h("input", {
    name: "file",
    value: file,
    list: "files",
    placeholder: "A new file, named after the tree",
    autocomplete: "off",
  });
  const dialog = askToEdit("New tree", "Create", [nameBox(""), labelled("File", fileBox), known], (answer) => {
    const path = withEnding(answer("file") || answer("name").toLowerCase().replaceAll(" ", "-"));
    const tree: Edit = { op: "add-tree", file: path, name: answer("name") };
    return exists(path) ? [tree] : [{ op: "add-file", file: path }, tree];
  });
  dialog.addEventListener("close", () => stage.focus());
}

/** Asks for the new name of a tree or a key, which saved games know by its old one. */
export function askToRename(old: string, plan: (to: string, was: boolean) => Edit): void {
  const body = [
    nameBox(old),
    h("p.help", {}, "Every use follows, in every file."),
    h("label.ticked", {}, h("input", { type: "checkbox", name: "was" }), "Remember the old name, so that saved games carry over"),
  ];
  const submit = async (answer: (name: string) => string) => {
    const before = new Set(workspace.value?.files.map(({ version }) => version));
    const failure = await tryEdit([plan(answer("name"), answer("was") !== "")]);
    const changed = workspace.value?.files.filter(({ version }) => !before.has(version)).length;
    if (!failure && changed) toast({ message: `Renamed ${old} to ${answer("name")} in ${count(changed, "file")}.` });
    return failure?.message;
  };
  ask({ title: `Rename ${old}`, action: "Rename", body: () => body, submit });
}

export function renameTree(tree: string): void {
  askToRename(titleOf(tree), (to, was) => ({ op: "rename-tree", tree, to, was }));
}

export function renameFile(file: string): void {
  askToEdit(`Rename ${file}`, "Rename", nameBox(file), (answer) => [{ op: "rename-file", file, to: withEnding(answer("name")) }]);
}

export function startWithExample(): void {
  let file = "guard.yaml";
  for (let n = 2; exists(file); n++) file = `guard-${n}.yaml`;
  stage.focus();
  edit([{ op: "add-file", file, starter: true }]);
}

function take(files: Iterable<File>): void {
  for (const file of files) {
    if (fileOpeners.all.some((opens) => opens(file))) continue;
    const reader = new FileReader();
    reader.onload = () => edit([{ op: "import", name: file.name, data: String(reader.result).split(",").at(-1) ?? "" }]);
    reader.onerror = () => toast({ tone: "error", message: `${file.name} could not be read.` });
    reader.readAsDataURL(file);
  }
}

const group = "Files";

export const newTree = addCommand({ title: "New tree", group, icon: "plus", keys: ["Shift+N"], run: () => askForTree() });
export const newFile = addCommand({ title: "New file", group, icon: "newFile", run: () => askForTree("") });
export const importFile = addCommand({
  title: "Import a behavior3 or BehaviorTree.CPP file",
  group,
  icon: "upload",
  run: () => element("input", { type: "file", multiple: true, onchange: (_, box) => take(box.files ?? []) }).click(),
});

addCommand({
  title: "Show the last import's notes",
  group,
  icon: "note",
  enabled: () => importNotes.value.length > 0,
  run: showImportNotes,
});

addEventListener("dragover", (event) => {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  document.body.classList.add("dropping");
});
addEventListener("dragleave", (event) => {
  if (!event.relatedTarget) document.body.classList.remove("dropping");
});
addEventListener("drop", (event) => {
  document.body.classList.remove("dropping");
  if (!event.dataTransfer?.files.length) return;
  event.preventDefault();
  take(event.dataTransfer.files);
});
