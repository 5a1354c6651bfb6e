// The text box of a value. It takes a constant, a key or an expression, completes them, and says what is wrong as they are typed.

import { edit } from "../app/edits.ts";
import { look } from "../app/server.ts";
import { blackboard } from "../app/state.ts";
import type { Edit, Field, Form } from "../protocol.ts";
import { type TextBox, textBox } from "../ui/controls.ts";
import { type Content, drafts } from "../ui/dom.ts";
import { hideSuggestions, type Suggestion, steerSuggestions, suggest } from "../ui/suggestions.ts";
import { type Editing, formOf } from "./field_state.ts";
import { allKeyTypes, askForKey, withUnit } from "./keys.ts";

const examples: Record<string, string> = { duration: "such as 1.5s", int: "a whole number", float: "a number" };

/** What was typed, and how many of its first letters only say which form it has. */
interface Reading {
  form: Form;
  text: string;
  skipped: number;
}

/** As in a file, `$Key` and `$(…)` give another form. So does a key's bare name, and a number that is typed over a key. */
function read({ type, forms, keys }: Field, shown: Form, value: string): Reading {
  const text = value.trim();
  if (text === "") return { form: "absent", text, skipped: 0 };
  if (shown === "expression" || (shown === "constant" && type === "string")) return { form: shown, text: value, skipped: 0 };
  if (keys?.includes(text)) return { form: "key", text, skipped: 0 };
  if (value.startsWith("$(") && forms.includes("expression")) {
    const isClosed = value.split(")").length >= value.split("(").length;
    return { form: "expression", text: isClosed ? text.slice(2).replace(/\)$/, "") : value.slice(2), skipped: 2 };
  }
  if (value.startsWith("$") && forms.includes("key")) return { form: "key", text: text.slice(1), skipped: 1 };
  const isConstant = shown === "constant" || (forms.includes("constant") && /^[-\d.[]/.test(text));
  return isConstant ? { form: "constant", text: withUnit(text, type), skipped: 0 } : { form: "key", text, skipped: 0 };
}

/** Makes a key and gives it to the field. It asks only if the name or the type is still open. */
function makeKey({ spot, field }: Editing, name: string): void {
  const use = (text: string): Edit[] => [{ op: "set", ...spot, path: field.path, form: "key", text }];
  const [type, ...others] = field.keyTypes ?? [];
  if (name && type && others.length === 0) edit([{ op: "add-key", tree: spot.tree, name, type, scope: "file" }, ...use(name)]);
  else askForKey(field.keyTypes ?? allKeyTypes(), name, use);
}

/** Lists the fitting keys that have some letters, and perhaps a new one of that name. It reports whether there was anything to list. */
function suggestKeys(it: Editing, box: TextBox, letters: string, mayMake: boolean): boolean {
  const { keys = [], keyTypes = [], form, text: written } = it.field;
  const typeOf = (key: string) => blackboard.peek()?.keys.find(({ name }) => name === key)?.type;
  const place = (key: string) => key.toLowerCase().indexOf(letters.toLowerCase());
  const ending = (shown: string, act: () => void) => () => {
    drafts.delete(box);
    box.value = shown;
    act();
  };
  const options = keys
    .filter((key) => place(key) >= 0)
    .sort((a, b) => Math.sign(place(a)) - Math.sign(place(b)))
    .map((text): Suggestion => ({ text, detail: typeOf(text), take: ending(text, () => it.set("key", text)) }));
  if (mayMake && typeOf(letters) === undefined) {
    const take = ending(form === formOf(it) ? written : "", () => makeKey(it, letters));
    options.push({ text: letters ? `New key ${letters}` : "New key…", detail: keyTypes.length === 1 ? keyTypes[0] : undefined, take });
  }
  suggest(box, { from: box.value.lastIndexOf(letters), to: box.value.length, options }, true);
  return options.length > 0;
}

/** Asks the server what is wrong with the text, and what could follow. */
async function check(it: Editing, shown: Form, box: TextBox, asked = false): Promise<void> {
  const value = box.value;
  // A check costs as much as an edit, so it waits for a pause in the typing.
  await new Promise((resolve) => setTimeout(resolve, 80));
  const isOverdue = () => box.value !== value || !(asked || drafts.has(box));
  if (isOverdue()) return;
  const { skipped, form, text } = read(it.field, shown, value);
  const caret = Math.max(0, Math.min((box.selectionStart ?? 0) - skipped, text.length));
  const found = await look("complete", { ...it.spot, path: it.field.path, form: form === "absent" ? shown : form, text, caret });
  if (!found || isOverdue()) return;
  const isOffering = suggest(box, { ...found, from: found.from + skipped, to: found.to + skipped }, asked);
  // Half a word is no mistake yet.
  it.judge((value && !isOffering && found.problem) || "");
}

export function typed(it: Editing, shown: Form, text: string, props: Record<string, unknown>): Content {
  const { field } = it;
  const [isExpression, isKey, isName] = [shown === "expression", shown === "key", field.path[0] === "name"];
  const oninput = (_: Event, box: TextBox) => {
    hideSuggestions();
    if (isName) return;
    const typing = read(field, shown, box.value);
    const wantsKey = typing.form === "key" || (isKey && typing.form === "absent");
    const mayBeKey = typing.form === "constant" && field.type !== "string" && /^\p{L}/u.test(typing.text);
    box.classList.toggle("code", isExpression || typing.form === "expression");
    if ((wantsKey || mayBeKey) && suggestKeys(it, box, typing.text, wantsKey)) it.judge("");
    else check(it, shown, box);
  };
  const onkeydown = (event: KeyboardEvent, box: TextBox) => {
    steerSuggestions(event);
    if (event.defaultPrevented) return;
    const step = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    const asksForList = event.key === " " && event.ctrlKey;
    if (event.key === "Escape") {
      it.judge(undefined);
      box.classList.toggle("code", isExpression);
    }
    if (isKey && (step || asksForList)) suggestKeys(it, box, "", true);
    else if (asksForList) check(it, shown, box, true);
    if (step && shown === "constant" && field.type in examples) {
      event.preventDefault();
      box.value = stepped(box.value || field.default || (field.type === "duration" ? "0s" : "0"), step * (event.shiftKey ? 10 : 1), field);
      box.dispatchEvent(new Event("input"));
    }
  };
  const listKeys = (_: Event, box: TextBox) => {
    if (drafts.has(box)) return;
    box.select();
    suggestKeys(it, box, "", true);
  };
  const commit = (value: string) => {
    const setting = read(field, shown, value);
    it.set(setting.form, setting.form === "expression" ? setting.text.trim() : setting.text);
  };
  const hint = isExpression ? "An expression" : isKey ? "A key" : (examples[field.type] ?? (field.keys?.length ? "A key or a value" : ""));
  return textBox(isExpression ? "textarea" : "input", text, commit, {
    ...props,
    class: isExpression ? "code" : isKey && "picking",
    rows: isExpression && 1,
    role: !isExpression && !isName && "combobox",
    placeholder: field.default ? `${field.default} (default)` : hint,
    "aria-autocomplete": isName ? undefined : "list",
    "aria-expanded": isName || isExpression ? undefined : false,
    onclick: isKey ? listKeys : undefined,
    oninput,
    onblur: hideSuggestions,
    onkeydown,
  });
}

/** Steps a number by its last digit, and keeps its unit: 1.5s becomes 1.6s, and 300ms becomes 350ms. */
function stepped(text: string, steps: number, field: Field): string {
  const [, digits, unit = ""] = text.match(/^(-?\d*\.?\d+)\s*([a-z]*)$/) ?? [];
  if (digits === undefined) return text;
  const decimals = digits.split(".")[1]?.length ?? 0;
  const value = Number(digits) + steps * (unit === "ms" ? 50 : 10 ** -decimals);
  const [least, most] = unit ? [0, Infinity] : [Number(field.min ?? -Infinity), Number(field.max ?? Infinity)];
  return Math.max(least, Math.min(value, most)).toFixed(decimals) + unit;
}
