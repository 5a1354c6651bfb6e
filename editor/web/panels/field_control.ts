// The control for one value: a list of keys or of choices, a check box, a pair of numbers, or text with completion.

import { look } from "../app/server.ts";
import { catalogue } from "../app/state.ts";
import type { Form } from "../protocol.ts";
import { select, type TextBox, textBox } from "../ui/controls.ts";
import { type Content, drafts, h } from "../ui/dom.ts";
import { hideSuggestions, steerSuggestions, suggest } from "../ui/suggestions.ts";
import type { Editing } from "./field_state.ts";
import { allKeyTypes, askForKey, withUnit } from "./keys.ts";

/** No key can have this name, since it is too long. */
const NEW_KEY = "+".repeat(201);

export function control(it: Editing, form: Form, label?: string): Content {
  const { field } = it;
  const text = field.form === form ? field.text : "";
  const props = {
    key: form,
    id: it.id,
    "aria-label": label,
    "aria-describedby": `${it.id}-problem ${it.id}-help`,
    "aria-invalid": Boolean(it.problem()),
  };
  const put = (value: string) => it.set(value === "" ? "absent" : form, value);
  const unset: [string, string] = [
    "",
    field.default ? `${field.default.replace(/^\$/, "")} (default)` : field.required ? "Choose…" : "Not set",
  ];

  if (form === "key") {
    const makeKey = () =>
      askForKey(field.keyTypes ?? allKeyTypes(), (name) => [{ op: "set", ...it.spot, path: field.path, form, text: name }]);
    const onchange = (_: Event, list: HTMLSelectElement) => {
      if (list.value !== NEW_KEY) return put(list.value);
      list.value = text;
      return makeKey();
    };
    return select(text, [unset, ...(field.keys ?? []), [NEW_KEY, "New key…"]], put, { ...props, onchange });
  }
  if (form === "constant" && field.type === "condition") {
    return select(text, [unset, ...(catalogue.value?.types.filter((type) => type.condition).map((type) => type.name) ?? [])], put, props);
  }
  if (form === "constant" && field.type === "bool") {
    // A check box cannot tell false from nothing, which differ in a map, a list or a required property.
    if (field.required || field.path.at(-2) === "map" || label) return select(text, [unset, "true", "false"], put, props);
    const isOn = (word = "") => /^(true|yes|on)$/i.test(word);
    // Going back to the default takes the property out of the file.
    const onchange = (_: Event, box: HTMLInputElement) => put(box.checked === isOn(field.default) ? "" : String(box.checked));
    return h("input", { ...props, type: "checkbox", checked: isOn(text || field.default), onchange });
  }
  if (form === "constant" && field.choices) return select(text, [unset, ...field.choices], put, props);
  if (form === "constant" && field.type === "vec2") return pair(it, text, props.id);
  return typed(it, form, text, props);
}

function pair(it: Editing, text: string, id: string): Content {
  const numbers = (written = "") => written.match(/[-+]?[\d.]+(e[-+]?\d+)?/gi) ?? [];
  const [now, fallback] = [numbers(text), numbers(it.field.default)];
  return ["x", "y"].map((axis, index) => {
    const commit = (typed: string) => {
      // The other box may be newer than the file, when Tab has just left it.
      const boxes = [id, `${id}-y`].map((boxId) => document.getElementById(boxId) as HTMLInputElement | null);
      const both = boxes.map((box, at) => (at === index ? typed : box?.value) || fallback[at] || "0");
      it.set("constant", `[${both.join(", ")}]`);
    };
    const props = {
      key: axis,
      id: index ? `${id}-y` : id,
      inputmode: "decimal",
      placeholder: fallback[index] ?? axis,
      "aria-label": `${it.field.name} ${axis}`,
    };
    return textBox("input", now[index] ?? "", commit, props);
  });
}

const examples: Record<string, string> = { duration: "such as 1.5s", int: "a whole number", float: "a number" };

function typed(it: Editing, form: Form, text: string, props: Record<string, unknown>): Content {
  const { field, spot } = it;
  /** As in a file, `$Key` and `$(…)` give another form. */
  const read = (value: string): { form: Form; text: string; skipped: number } => {
    const mayEscape = form === "constant" && field.type !== "string";
    if (mayEscape && value.startsWith("$(") && field.forms.includes("expression"))
      return { form: "expression", text: value.slice(2).replace(/\)\s*$/, ""), skipped: 2 };
    if (mayEscape && value.startsWith("$") && field.forms.includes("key")) return { form: "key", text: value.slice(1), skipped: 1 };
    return { form: value.trim() === "" ? "absent" : form, text: form === "constant" ? withUnit(value, field.type) : value, skipped: 0 };
  };
  const check = async (box: TextBox, asked = false) => {
    const value = box.value;
    // A check costs as much as an edit, so it waits for a pause in the typing.
    await new Promise((resolve) => setTimeout(resolve, 80));
    const isOverdue = () => box.value !== value || !(asked || drafts.has(box));
    if (isOverdue()) return;
    const { skipped, ...setting } = read(value);
    const caret = Math.max(0, Math.min((box.selectionStart ?? 0) - skipped, setting.text.length));
    const found = await look("complete", {
      ...spot,
      ...setting,
      form: setting.form === "absent" ? form : setting.form,
      path: field.path,
      caret,
    });
    if (!found || isOverdue()) return;
    const isOffering = suggest(box, { ...found, from: found.from + skipped, to: found.to + skipped }, asked);
    // Half a word is no mistake yet.
    it.judge((value && !isOffering && found.problem) || "");
  };
  const onkeydown = (event: KeyboardEvent, box: TextBox) => {
    steerSuggestions(event);
    if (event.defaultPrevented) return;
    const step = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (event.key === "Escape") it.judge(undefined);
    if (event.key === " " && event.ctrlKey) check(box, true);
    if (step && form === "constant" && field.type in examples) {
      event.preventDefault();
      box.value = stepped(box.value || field.default || (field.type === "duration" ? "0s" : "0"), step * (event.shiftKey ? 10 : 1), it);
      box.dispatchEvent(new Event("input"));
    }
  };
  const commit = (value: string) => {
    const setting = read(value);
    it.set(setting.form, field.type === "string" && setting.form === "constant" ? setting.text : setting.text.trim());
  };
  const isExpression = form === "expression";
  const isName = field.path[0] === "name";
  return textBox(isExpression ? "textarea" : "input", text, commit, {
    ...props,
    class: isExpression && "code",
    rows: isExpression && 1,
    role: !isExpression && !isName && "combobox",
    placeholder: field.default ? `${field.default} (default)` : isExpression ? "An expression" : examples[field.type],
    "aria-autocomplete": isName ? undefined : "list",
    "aria-expanded": isName || isExpression ? undefined : false,
    oninput(_, box) {
      hideSuggestions();
      if (!isName) check(box);
    },
    onblur: hideSuggestions,
    onkeydown,
  });
}

/** Steps a number by its last digit, and keeps its unit: 1.5s becomes 1.6s, and 300ms becomes 350ms. */
function stepped(text: string, steps: number, { field }: Editing): string {
  const [, digits, unit = ""] = text.match(/^(-?\d*\.?\d+)\s*([a-z]*)$/) ?? [];
  if (digits === undefined) return text;
  const decimals = digits.split(".")[1]?.length ?? 0;
  const value = Number(digits) + steps * (unit === "ms" ? 50 : 10 ** -decimals);
  const [least, most] = unit ? [0, Infinity] : [Number(field.min ?? -Infinity), Number(field.max ?? Infinity)];
  return Math.max(least, Math.min(value, most)).toFixed(decimals) + unit;
}
