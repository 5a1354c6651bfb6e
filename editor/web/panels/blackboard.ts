// The Blackboard panel: the open tree's keys, and who uses each.

import { askToRename, deleteAndSay } from "../actions/files.ts";
import { canEdit } from "../actions/selection.ts";
import { addCommand, commandButton } from "../app/commands.ts";
import { edit } from "../app/edits.ts";
import { goTo } from "../app/navigation.ts";
import { online } from "../app/server.ts";
import { type Mark, overlays, panels } from "../app/slots.ts";
import { blackboard, catalogue, openTree, titleOf } from "../app/state.ts";
import type { Key, KeyField } from "../protocol.ts";
import { arrowThroughRows, button, emptyNote, select, textBox } from "../ui/controls.ts";
import { type Content, h } from "../ui/dom.ts";
import { icon } from "../ui/icons.ts";
import { Signal, until } from "../ui/signal.ts";
import { typeAhead } from "../ui/type_ahead.ts";
import { allKeyTypes, askForKey, askForWords, hasConstants, NEW_ENUM, withUnit } from "./keys.ts";

/** The name of the key that is opened out. */
const expanded = new Signal<string | undefined>(undefined);
const useIcons = { reads: "constant", writes: "pencil", observes: "eye" } as const;

const newKey = addCommand({
  title: "New key",
  group: "Add",
  icon: "plus",
  keys: ["K"],
  enabled: canEdit,
  run: () => typeAhead(until(() => catalogue.value !== undefined || !online.value).then(() => askForKey(allKeyTypes()))),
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
  const set = (field: KeyField) => (text: string) => edit([{ op: "set-key", tree, name, field, text }]);
  const rename = () =>
    askToRename(name, (to, was) => {
      expanded.value = to;
      return { op: "rename-key", tree, name, to, was };
    });
  const line = (label: string, control: Content) => h("label.labelled", { key: label }, h("span", {}, label), control);
  const retype = (_: Event, list: HTMLSelectElement) => {
    if (list.value !== NEW_ENUM[0]) return set("type")(list.value);
    list.value = key.type;
    return askForWords(tree, name);
  };
  const isMessage = /^message\b/.test(key.type);
  const keeping: [string, string][] = [
    ["", "Every message"],
    ["latest", "Only the latest"],
  ];
  const wordsHint = "In order, with commas between. Typing over one word renames it everywhere.";
  return h(
    "div",
    { role: "group", "aria-label": `Key ${name}` },
    line("Type", select(key.type, [...allKeyTypes(), NEW_ENUM], set("type"), { onchange: retype })),
    key.words && line("Words", textBox("textarea", key.words, set("words"), { rows: 1, title: wordsHint })),
    hasConstants(key.type) &&
      line(
        "Default",
        textBox("input", key.default ?? "", (text) => set("default")(withUnit(text, key.type))),
      ),
    isMessage && [
      line("Keep", select(key.keep ?? "", keeping, set("keep"), {})),
      line(
        "Expires",
        textBox("input", key.ttl ?? "", (text) => set("ttl")(withUnit(text, "duration")), { placeholder: "never, or such as 2s" }),
      ),
    ],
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

function schemaRows(tree: string, schemas: string[]): Content {
  const row = (name: string) =>
    h("button.row", { key: name, onclick: () => edit([{ op: "extend", tree, name }]) }, icon("plus"), h("span.grow", {}, `Use ${name}`));
  return [h("h3", { key: "schemas" }, "Keys that the game offers"), schemas.map(row)];
}

panels.add({
  title: "Blackboard",
  area: "left-lower",
  tools: () => commandButton(newKey),
  content() {
    const board = blackboard.value;
    if (!board) return emptyNote("Open a tree to see its keys.");
    const groups = [...Map.groupBy(board.keys, headingOf)];
    return h(
      "div.rows",
      { onkeydown: arrowThroughRows },
      groups.length === 0 && emptyNote("This tree has no keys. They hold what an agent knows."),
      groups.map(([heading, keys]) => [h("h3", { key: heading }, heading), keys.map((key) => keyRow(board.sent.tree, key))]),
      board.schemas && canEdit() && schemaRows(board.sent.tree, board.schemas),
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
