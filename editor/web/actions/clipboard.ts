// The clipboard holds YAML, so parts can go between trees, tabs and text editors.

import { addCommand, isOnCanvas } from "../app/commands.ts";
import { edit } from "../app/edits.ts";
import { inTurn } from "../app/queue.ts";
import { call } from "../app/server.ts";
import { current, outline } from "../app/state.ts";
import { toast } from "../ui/toast.ts";
import { canEdit, canEditSelection, chosen, placeForNode } from "./selection.ts";
import { deleteSelection } from "./structure.ts";

/** What is on its way to the clipboard, for a paste that comes first. */
let copying: Promise<string> | undefined;

async function copy(): Promise<boolean> {
  const yaml = inTurn(async () => {
    const selected = chosen();
    return selected ? (await call("copy", { tree: selected.tree, ids: selected.ids })).yaml : "";
  });
  copying = yaml;
  try {
    // The item is made at once, with a promise inside, since Safari allows a write only during the key press.
    await navigator.clipboard.write([new ClipboardItem({ "text/plain": yaml.then((text) => new Blob([text], { type: "text/plain" })) })]);
    return true;
  } catch (error) {
    toast({ tone: "error", message: `Nothing was copied: ${(error as Error).message}` });
    return false;
  } finally {
    copying = undefined;
  }
}

/** All its steps are queued at once, so that no later key changes the selection between them. */
function cut(): void {
  const copied = copy();
  let isCopied = false;
  inTurn(async () => (isCopied = await copied));
  deleteSelection(() => isCopied);
}

function paste(yaml: string): void {
  edit(() => {
    const shown = outline.value;
    const onto = (current()?.card ?? shown?.cards[0])?.node.id;
    return shown && yaml.trim() ? [{ op: "paste", tree: shown.tree, to: placeForNode(shown), onto, yaml }] : undefined;
  });
}

const common = { group: "Clipboard", inMenu: true };

addCommand({ ...common, title: "Cut", keys: ["Mod+X"], enabled: canEditSelection, run: cut });
addCommand({ ...common, title: "Copy", keys: ["Mod+C"], enabled: () => current() !== undefined && !getSelection()?.toString(), run: copy });
addCommand({
  ...common,
  title: "Paste",
  keys: ["Mod+V"],
  native: true,
  enabled: canEdit,
  run: () =>
    navigator.clipboard
      .readText()
      .then(paste, () => toast({ tone: "error", message: "The browser keeps the clipboard from menus. Paste with the keyboard." })),
});

addEventListener("paste", async (event) => {
  if (!isOnCanvas(document.activeElement) || !canEdit()) return;
  const text = event.clipboardData?.getData("text/plain") ?? "";
  paste(copying ? await copying : text);
});
