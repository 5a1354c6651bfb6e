// Choosing a key's type, and making a key.

import { tryEdit } from "../app/edits.ts";
import { catalogue, openTree, titleOf } from "../app/state.ts";
import type { Edit, KeyField } from "../protocol.ts";
import { select } from "../ui/controls.ts";
import { ask, labelled, nameBox } from "../ui/dialog.ts";
import { type Content, h } from "../ui/dom.ts";
import { flush, Signal } from "../ui/signal.ts";

export function allKeyTypes(): string[] {
  const plain = catalogue.value?.keyTypes ?? [];
  const holdable = plain.filter((type) => type !== "cooldown" && type !== "message");
  return [...plain, ...holdable.map((type) => `list<${type}>`), ...holdable.map((type) => `message<${type}>`)];
}

/** An option among the types. No type has its value for a name. */
export const NEW_ENUM: [string, string] = ["enum<>", "enum (new)"];

const meanings: Record<string, string> = {
  bool: "True or false.",
  entity: "Someone or something in the world, such as a target.",
  int: "A whole number.",
  float: "A number that may have a fraction.",
  string: "Text.",
  duration: "A length of time, such as 1.5s.",
  vec2: "A position or a direction, such as [3, 4].",
  tree: "A tree for a DynamicSubtree to run.",
  cooldown: "A timer that several nodes share.",
  message: "Something that happens, such as a hit. OnMessage reacts to it.",
  list: "Any number of values, in order.",
  enum: "One of a few words, such as a mood. It starts at the first.",
};

export function hasConstants(type: string): boolean {
  return !/^(message(<|$)|cooldown$)/.test(type);
}

/** A bare number that is typed for a duration is seconds. The file always has the unit. */
export function withUnit(text: string, type: string): string {
  const isBare = type === "duration" && /^\d*\.?\d+$/.test(text.trim()) && Number(text) !== 0;
  return isBare ? `${text.trim()}s` : text;
}

function answerBox(label: string, name: string, props: { placeholder?: string; required?: boolean }): Content {
  return labelled(label, h("input", { name, spellcheck: "false", autocomplete: "off", ...props }));
}

const wordsBox = () => answerBox("Words", "words", { placeholder: "calm, alert, angry", required: true });

/** Asks for a new key of one of these types. The edits that `use` gives are made in the same step. */
export function askForKey(types: string[], name = "", use: (name: string) => Edit[] = () => []): void {
  const tree = openTree.value;
  if (tree === undefined) return;
  const scopes: [string, string][] = [
    ["file", "Every tree in this file"],
    ["tree", `Only ${titleOf(tree)}`],
  ];
  const [type, scope] = [new Signal(types[0] ?? "bool"), new Signal("file")];
  const isEnum = () => type.value === NEW_ENUM[0];
  // Where both text and numbers will do, so will an enum.
  const takesEnum = types.includes("string") && types.includes("int");
  const options = types.flatMap((name) => (name === "string" && takesEnum ? [name, NEW_ENUM] : [name]));
  const chooseType = (chosen: string) => {
    type.value = chosen;
    flush(); // so that a quick Tab finds the box that goes with it
  };
  const dialog = ask({
    title: "New key",
    action: "Add key",
    body: () => [
      nameBox(name),
      labelled("Type", select(type.value, options, chooseType, {})),
      h("p.help", {}, meanings[type.value.replace(/<.*/, "")] ?? "A type that a file or the game declares."),
      isEnum() ? wordsBox() : hasConstants(type.value) && answerBox("Default", "default", { placeholder: "Optional" }),
      labelled(
        "Seen by",
        select(scope.value, scopes, (chosen) => (scope.value = chosen), {}),
      ),
    ],
    async submit(answer) {
      const name = answer("name");
      const set = (field: KeyField, text: string): Edit => ({ op: "set-key", tree, name, field, text });
      const failure = await tryEdit([
        { op: "add-key", tree, name, type: isEnum() ? "string" : type.value, scope: scope.value === "tree" ? "tree" : "file" },
        isEnum() ? set("enum", answer("words")) : set("default", withUnit(answer("default"), type.value)),
        ...use(name),
      ]);
      return failure?.message;
    },
  });
  if (name) dialog.querySelector("select")?.focus();
}

/** Asks for the words of a new enum, which a key then has for its type. */
export function askForWords(tree: string, name: string): void {
  ask({
    title: `Make ${name} an enum`,
    action: "Make enum",
    body: () => [wordsBox(), h("p.help", {}, meanings.enum)],
    submit: async (answer) => (await tryEdit([{ op: "set-key", tree, name, field: "enum", text: answer("words") }]))?.message,
  });
}
