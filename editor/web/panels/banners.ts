// What stands between the user and their files: a stopped server, a failed write, a conflict, a syntax error.

import { change, tryEdit } from "../app/edits.ts";
import { dropKept, kept, renumbered } from "../app/kept.ts";
import { call, online } from "../app/server.ts";
import { banners } from "../app/slots.ts";
import { openFile, titleOf, workspace } from "../app/state.ts";
import type { Edit, TreeFile } from "../protocol.ts";
import { button } from "../ui/controls.ts";
import { type Content, count, h } from "../ui/dom.ts";
import { icon } from "../ui/icons.ts";
import { toast } from "../ui/toast.ts";
import { editText } from "./text.ts";

function banner(key: string, severity: "error" | "warning", words: string, ...buttons: Content[]): Content {
  return h("div.banner", { key, role: "alert", "data-severity": severity }, icon(severity), h("p.grow", {}, words), buttons);
}

async function applyKept(): Promise<void> {
  const waiting = kept();
  if (!waiting) return;
  const failure = await tryEdit(await renumbered(waiting), waiting.base);
  if (failure) toast({ tone: "error", message: `The kept edits no longer fit: ${failure.message}` });
  else dropKept();
}

/** Enough to make the edits again by hand, should they no longer fit the files. */
function summary(edits: Edit[] = []): string {
  const words = (edit: Edit) =>
    edit.op === "set"
      ? `set ${edit.path.join(".")} to ${edit.text || "its default"}`
      : `${edit.op.replace("-", " ")} ${"type" in edit ? edit.type : ""}`.trim();
  return edits.map((edit) => ("tree" in edit ? `${words(edit)} in ${titleOf(edit.tree)}` : words(edit))).join("; ");
}

function serverBanner(): Content {
  const edits = kept()?.edits.length;
  if (online.value && edits) {
    return banner(
      "kept",
      "warning",
      `This browser kept ${count(edits, "edit")} while the server was stopped: ${summary(kept()?.edits)}.`,
      button("Apply", applyKept, { class: "primary" }),
      button("Discard", dropKept),
    );
  }
  const promise = edits ? `This browser is keeping ${count(edits, "edit")}.` : "This browser will keep your edits.";
  return (
    (!online.value || edits !== undefined) &&
    banner(
      "offline",
      "error",
      `The server has stopped. ${promise} Run kinome edit again on port ${location.port}, and open the address that it prints.`,
    )
  );
}

function unsavedBanner({ path, unsaved }: TreeFile): Content {
  const settle = (keep: "mine" | "disk") => () => change(() => call("settle", { file: path, keep }));
  const [mine, disk] = unsaved?.conflict ? ["Keep my edits", "Take the disk's"] : ["Try again", "Discard my edits"];
  return (
    unsaved && banner(path, "error", unsaved.message, button(mine, settle("mine"), { class: "primary" }), button(disk, settle("disk")))
  );
}

function lockedBanner(): Content {
  const file = openFile();
  const problem = workspace.value?.problems.find((problem) => problem.file === file?.path && problem.severity === "error");
  return (
    file?.locked && banner("locked", "warning", file.locked, problem && button("Edit as text", () => editText(file.path, problem.line)))
  );
}

banners.add(() => [serverBanner(), workspace.value?.files.map(unsavedBanner), lockedBanner()]);
