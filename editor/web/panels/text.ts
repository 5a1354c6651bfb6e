// A file as text, for what the canvas cannot edit: a syntax error, a schema, a scenario.

import { tryEdit } from "../app/edits.ts";
import { look, online } from "../app/server.ts";
import { workspace } from "../app/state.ts";
import { ask } from "../ui/dialog.ts";
import { element, h, render } from "../ui/dom.ts";
import { toast } from "../ui/toast.ts";

const LINE_HEIGHT = 18;

export async function editText(file: string, line = 1): Promise<void> {
  const versionNow = () => workspace.value?.files.find(({ path }) => path === file)?.version ?? "";
  let version = versionNow();
  const source = await look("source", { file });
  if (!source) {
    toast({
      tone: "error",
      message: online.value ? `${file} is not one of this folder's tree files.` : "The editor's server has stopped.",
    });
    return;
  }
  const gutter = element("pre.gutter", { "aria-hidden": true });
  const box = element("textarea", { value: source.text, wrap: "off", spellcheck: "false", "aria-label": `Text of ${file}` });
  const original = box.value;
  const number = () => {
    const numbers = box.value.split("\n").map((_, index) => `${index + 1}\n`);
    render(gutter, [numbers.slice(0, line - 1).join(""), h("mark", {}, numbers[line - 1]), numbers.slice(line).join("")]);
    gutter.scrollTop = box.scrollTop;
  };
  const problems = workspace.value?.problems.filter((problem) => problem.file === file && problem.line === line) ?? [];

  const dialog = ask({
    title: file,
    action: "Save",
    kind: "text",
    body: () => [problems.map(({ message }) => h("p.complaint", {}, `Line ${line}: ${message}`)), h("div.editor", {}, gutter, box)],
    async submit() {
      const failure = await tryEdit([{ op: "write-file", file, text: box.value }], { [file]: version });
      if (failure?.code !== "stale") return failure?.message;
      version = versionNow();
      return `${file} has changed since you opened it here. Save again to overwrite that change.`;
    },
  });
  dialog.addEventListener("cancel", (event) => box.value !== original && event.preventDefault());
  box.addEventListener("input", number);
  box.addEventListener("scroll", () => gutter.scrollTo(0, box.scrollTop));
  box.addEventListener("keydown", (event) => {
    if (!(event.ctrlKey || event.metaKey) || (event.key !== "s" && event.key !== "Enter")) return;
    event.preventDefault();
    box.form?.requestSubmit();
  });

  const caret = box.value.split("\n", line - 1).reduce((length, text) => length + text.length + 1, 0);
  box.setSelectionRange(caret, caret);
  box.focus();
  box.scrollTop = (line - 6) * LINE_HEIGHT;
  number();
}
