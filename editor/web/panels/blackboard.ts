// The Blackboard panel: the open tree's keys, and who uses each.

import { askToRename, deleteAndSay } from "../actions/files.ts";
import { canEdit } from "../actions/selection.ts";
import { addCommand, commandButton } from "../app/commands.ts";
import { edit } from "../app/edits.ts";
import { goTo } from "../app/navigation.ts";
import { type Mark, overlays, panels } from "../app/slots.ts";
import { blackboard, openTree, titleOf } from "../app/state.ts";
import type { Key } from "../protocol.ts";
import { arrowThroughRows, button, emptyNote, select, textBox } from "../ui/controls.ts";
import { type Content, h } from "../ui/dom.ts";
import { icon } from "../ui/icons.ts";
import { Signal } from "../ui/signal.ts";
import { allKeyTypes, askForKey } from "./keys.ts";

/** The name of the key that is opened out. */
const expanded = new Signal<string | undefined>(undefined);
const useIcons = { reads: "constant", writes: "pencil", observes: "eye" } as const;

const newKey = addCommand({
  title: "New key",
  group: "Add",
  icon: "plus",
  keys: ["K"],
  enabled: canEdit,
  run: () => askForKey(allKeyTypes()),
});

function headingOf(key: Key): string {
  return { tree: "This tree", file: "This file", schema: key.schema ?? "A schema", game: `${key.schema ?? "Keys"}, from the game` }[
    key.scope
  ];
}

function keyRow(tree: string, key: Key): Content {
  const isOpen = expanded.value === key.name;
  const onclick = (_: Event, row: HTMLElement) => {
    expanded.value = isOpen ? undefined : key.name;
    requestAnimationFrame(() => row.parentElement?.parentElement?.scrollIntoView({ block: "nearest" }));
  };
  const row = h(
    "button.row",
    { title: key.help, "aria-expanded": isOpen, "aria-label": key.name, "aria-description": key.type, onclick },
    icon(isOpen ? "down" : "right"),
    h("span.grow", { class: key.uses.length === 0 && "faint" }, key.name),
    h("code.faint", {}, key.type),
  );
  return h("div.key", { key: key.name }, h("div.entry", {}, row), isOpen && h("div.opened", {}, keyForm(tree, key), uses(tree, key)));
}

function keyForm(tree: string, key: Key): Content {
  const { name } = key;
  if (key.scope === "game" || !canEdit()) return h("p.help", {}, key.help, key.default && ` Default: ${key.default}.`);
  const set = (field: "type" | "default" | "help") => (text: string) => edit([{ op: "set-key", tree, name, field, text }]);
  const rename = () =>
    askToRename(name, (to, was) => {
      expanded.value = to;
      return { op: "rename-key", tree, name, to, was };
    });
  const line = (label: string, control: Content) => h("label.labelled", { key: label }, h("span", {}, label), control);
  return h(
    "div",
    { role: "group", "aria-label": `Key ${name}` },
    line("Type", select(key.type, allKeyTypes(), set("type"), {})),
    line("Default", textBox("input", key.default ?? "", set("default"))),
    line("Help", textBox("textarea", key.help ?? "", set("help"), { rows: 1 })),
    h(
      "div.buttons",
      {},
      button("Rename", rename, { class: "quiet" }),
      button("Delete", () => deleteAndSay(`the key ${name}`, { op: "delete-key", tree, name }), { class: "quiet" }),
    ),
  );
}

function uses(tree: string, key: Key): Content {
  if (key.uses.length === 0) return h("p.help", {}, "No node uses it.");
  return key.uses.map((use) =>
    h(
      "button.row",
      { title: `${use.title}, in ${titleOf(use.tree)}, ${use.how} ${key.name}`, onclick: () => goTo(use.tree, use.id) },
      icon(useIcons[use.how]),
      h("span.grow", {}, use.title, use.tree !== tree && h("span.faint", {}, ` in ${titleOf(use.tree)}`)),
      h("span.faint", {}, use.how),
    ),
  );
}

panels.add({
  title: "Blackboard",
  area: "left-lower",
  tools: () => commandButton(newKey),
  content() {
    const board = blackboard.value;
    if (!board?.keys.length)
      return emptyNote(board ? "This tree has no keys. They hold what an agent knows." : "Open a tree to see its keys.");
    const groups = [...Map.groupBy(board.keys, headingOf)];
    return h(
      "div.rows",
      { onkeydown: arrowThroughRows },
      groups.map(([heading, keys]) => [h("h3", { key: heading }, heading), keys.map((key) => keyRow(board.sent.tree, key))]),
    );
  },
});

// The opened key's users say on their cards how they use it.
overlays.add(() => {
  const here = blackboard.value?.keys.find(({ name }) => name === expanded.value)?.uses.filter(({ tree }) => tree === openTree.value) ?? [];
  const marks = [...Map.groupBy(here, ({ id }) => id)].map(([id, its]): [string, Mark] => [
    id,
    { badge: its.map(({ how }) => how).join(", ") },
  ]);
  return { marks: new Map(marks) };
});
