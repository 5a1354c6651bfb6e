// The YAML panel: the selection as its file has it.

import { addCommand, commandButton } from "../app/commands.ts";
import { panels } from "../app/slots.ts";
import { openFile, openTree, outline, query, selection } from "../app/state.ts";
import { emptyNote } from "../ui/controls.ts";
import { type Content, h } from "../ui/dom.ts";
import { derived } from "../ui/signal.ts";
import { editText } from "./text.ts";

const MOST_LINES = 120;

const file = derived(() => outline.value?.drawing.file);
const id = derived(() => selection.value.at(-1));
const source = query("source", () => (file.value === undefined ? undefined : { file: file.value, tree: openTree.value, id: id.value }));

const editAsText = addCommand({
  title: "Edit the file as text",
  group: "Files",
  icon: "code",
  keys: ["Y"],
  enabled: () => openFile() !== undefined,
  run: () => file.value && editText(file.value, source.value?.line),
});

const tokens =
  /(?<quoted>"[^"]*"|'[^']*')|(?<comment>(?<!\S)#.*)|(?<name>[\w-]+(?=:(?:\s|$)))|(?<reference>(?<![\w])[$&*][\w-]+)|[\w-]+|./g;

function coloured(line: string): Content {
  const pieces: Content[] = [""];
  for (const match of line.matchAll(tokens)) {
    const kind = Object.entries(match.groups ?? {}).find(([, text]) => text)?.[0];
    if (kind) pieces.push(h("span", { class: kind }, match[0]), "");
    else pieces.push(`${pieces.pop()}${match[0]}`);
  }
  return pieces;
}

panels.add({
  title: "YAML",
  area: "right-lower",
  tools: () => commandButton(editAsText),
  content() {
    if (!source.value?.text) return emptyNote("The selection's lines appear here.");
    const { text, line: first } = source.value;
    const lines = text.trimEnd().split(/\r?\n/);
    const shown = lines.slice(0, MOST_LINES);
    const indent = Math.min(...shown.filter((line) => line.trim()).map((line) => line.search(/\S/)));
    return h(
      "div.source",
      { tabindex: 0, role: "group", "aria-label": "The selection's YAML" },
      shown.map((line, index) => {
        const style = { "--indent": `${Math.max(0, line.search(/\S/) - indent)}ch` };
        return h("div", { "data-line": first + index }, h("code", { style }, coloured(line.trimStart().slice(0, 400))));
      }),
      lines.length > MOST_LINES && emptyNote(`And ${lines.length - MOST_LINES} more lines.`),
    );
  },
});
