// Choosing a key's type, and making a key.

import { tryEdit } from "../app/edits.ts";
import { catalogue, openTree, titleOf } from "../app/state.ts";
import type { Edit } from "../protocol.ts";
import { select } from "../ui/controls.ts";
import { ask, labelled, nameBox } from "../ui/dialog.ts";

export function allKeyTypes(): string[] {
  const plain = catalogue.value?.keyTypes ?? [];
  const holdable = plain.filter((type) => type !== "cooldown" && type !== "message");
  return [...plain, ...holdable.map((type) => `list<${type}>`), ...holdable.map((type) => `message<${type}>`)];
}

/** Asks for a new key of one of these types. The edits that `use` gives are made in the same step. */
export function askForKey(types: string[], use: (name: string) => Edit[] = () => []): void {
  const tree = openTree.value;
  if (tree === undefined) return;
  const scopes: [string, string][] = [
    ["file", "Every tree in this file"],
    ["tree", `Only ${titleOf(tree)}`],
  ];
  const body = [
    nameBox(""),
    labelled(
      "Type",
      select(types[0] ?? "bool", types, () => {}, { name: "type" }),
    ),
    labelled(
      "Seen by",
      select("file", scopes, () => {}, { name: "scope" }),
    ),
  ];
  ask({
    title: "New key",
    action: "Add key",
    body: () => body,
    async submit(answer) {
      const key: Edit = {
        op: "add-key",
        tree,
        name: answer("name"),
        type: answer("type"),
        scope: answer("scope") === "tree" ? "tree" : "file",
      };
      return (await tryEdit([key, ...use(answer("name"))]))?.message;
    },
  });
}
