// A property in the Details panel: its label, the control for its form, and what is nested in it.

import { edit } from "../app/edits.ts";
import { blackboard, outline } from "../app/state.ts";
import { problemsByPart } from "../canvas/marks.ts";
import type { Field, Form, Spot } from "../protocol.ts";
import { button, iconButton } from "../ui/controls.ts";
import { ask, nameBox } from "../ui/dialog.ts";
import { type Content, count, h } from "../ui/dom.ts";
import { icon } from "../ui/icons.ts";
import { type MenuItem, openMenu } from "../ui/menu.ts";
import { flush, Signal } from "../ui/signal.ts";
import { control } from "./field_control.ts";
import { type Editing, editing, formOf } from "./field_state.ts";
import { remedyButtons } from "./problems.ts";

const forms = {
  constant: { label: "Constant", icon: "constant" },
  key: { label: "Key", icon: "key" },
  expression: { label: "Expression", icon: "expression" },
} as const;

/** Items and entries that were added but have no value yet, so are not in the file. */
const blanks = new Signal<{ owner: string; blank: Field } | undefined>(undefined);

export function fieldRows(spot: Spot, fields: Field[], parent?: Field): Content {
  return fields.map((field, index) => fieldRow(editing(spot, field), parent?.type === "list" ? { list: parent, index } : undefined));
}

function fieldRow(it: Editing, item?: { list: Field; index: number }): Content {
  const { field } = it;
  const form = formOf(it);
  const child = item && childFor(it.spot, item.list, item.index);
  const label = item ? (child ?? `${item.index + 1}`) : field.name.replaceAll("-", " ");
  const isGroup = (field.type === "list" || field.type === "map") && form === "constant";
  const problem = it.problem();
  return h(
    "div.field",
    {
      key: field.path.at(-1),
      "data-name": field.path.join("."),
      "data-numbered": item !== undefined && !child,
      "data-set": field.form !== "absent",
      "data-wanted": Boolean(problem) || (field.required && field.form === "absent"),
    },
    h(
      "label",
      { for: it.id, title: `${field.name}: ${field.type}` },
      label,
      field.required && !item && h("span.required", { title: "Required", "aria-hidden": true }, "*"),
    ),
    h("div.control", {}, isGroup ? adder(it) : control(it, form, item && `${item.list.name} ${label}`)),
    h("div.extras", {}, formSwitch(it, form), item ? itemMenu(it, item.list, item.index) : resetButton(it)),
    problem && h("p.complaint", { id: `${it.id}-problem`, role: "alert" }, icon("error"), h("span", {}, problem)),
    remedies(it),
    !item && help(it),
    (isGroup || field.type === "condition") && nested(it),
  );
}

function remedies({ spot, field }: Editing): Content {
  const mendable = problemsByPart.value.get(spot.id)?.find(({ message, remedies }) => remedies && message === field.problem);
  return mendable && h("div.remedies", {}, remedyButtons(mendable));
}

/** The title of the child that an item belongs to, in a list that has one for each, such as scores. */
function childFor(spot: Spot, list: Field, index: number): string | undefined {
  const placed = outline.value?.find(spot.id);
  const children = placed?.part.kind === "composite" ? outline.value?.children(placed.card) : undefined;
  const child = children?.length === list.fields?.length ? children?.[index] : undefined;
  return child?.role ? child.node.title : undefined;
}

const abortModes: Record<string, string> = {
  none: "It interrupts nothing: it is asked only when its node's turn comes. To react at once, choose both.",
  self: "When it stops passing, its own branch is interrupted.",
  "lower-priority": "When it starts to pass, it interrupts the branches that come after it.",
  both: "It interrupts later branches when it starts to pass, and its own when it stops.",
};

function help({ field, id }: Editing): Content {
  const mode = field.name === "aborts" && field.group && abortModes[field.text || (field.default ?? "none")];
  if (mode) return h("p.help.advice", { id: `${id}-help` }, mode);
  const { min, max } = field;
  const range = min && max ? `${min} to ${max}` : (min && `${min} or more`) || (max && `up to ${max}`);
  // A check box or a list shows its default by itself.
  const showsDefault = field.form === "absent" || field.type === "bool" || field.choices;
  const facts = [range, field.default && !showsDefault && `default ${field.default}`].filter(Boolean).join(", ");
  const words = field.path[0] === "name" ? undefined : field.help;
  return (
    (words || facts) &&
    h(
      "p.help",
      { id: `${id}-help` },
      h("strong", { "aria-hidden": true }, field.name.replaceAll("-", " ")),
      h("span.words", {}, words),
      facts && h("span.facts", {}, facts),
    )
  );
}

function focusControl(id: string): void {
  flush();
  document.getElementById(id)?.focus();
}

function formSwitch(it: Editing, form: Exclude<Form, "absent">): Content {
  const isGroup = it.field.type === "list" || it.field.type === "map";
  const offered = [...new Set(isGroup ? (["constant", ...it.field.forms] as const) : it.field.forms)];
  if (offered.length < 2) return undefined;
  const choice = (other: typeof form): MenuItem => ({
    ...forms[other],
    checked: other === form,
    run() {
      // A list gets its rows from the server, so it has to be one in the file first.
      if (other === "constant" && it.field.type.startsWith("list<")) it.set(other, "");
      else it.switchTo(other);
      focusControl(it.id);
    },
  });
  const label = `Form of ${it.field.name}: ${form}`;
  // Where typing changes the form, Tab goes on to the next value.
  const isTypedOver = !isGroup && !it.field.choices && !["string", "bool", "vec2"].includes(it.field.type);
  return iconButton(forms[form].icon, label, (_, self) => openMenu(self, offered.map(choice)), {
    key: "form",
    class: "form",
    tabindex: isTypedOver ? -1 : undefined,
    "aria-haspopup": "menu",
  });
}

function resetButton(it: Editing): Content {
  // Tab goes on to the next value. By keyboard, a value is reset by emptying it.
  const props = { class: "reset", tabindex: -1, disabled: it.field.form === "absent" };
  return iconButton("undo", `Reset ${it.field.name}`, () => it.set("absent", ""), props);
}

function itemMenu(it: Editing, list: Field, index: number): Content {
  const moveTo = (to: number) => () => edit([{ op: "move-item", ...it.spot, path: it.field.path, index: to }]);
  const length = list.fields?.length ?? 0;
  const remove = () => {
    blanks.value = undefined;
    if (index < length) it.set("absent", "");
  };
  const items: (MenuItem | false)[] = [
    index > 0 && index < length && { label: "Move up", icon: "up", run: moveTo(index - 1) },
    index < length - 1 && { label: "Move down", icon: "down", run: moveTo(index + 1) },
    { label: "Remove", icon: "trash", run: remove },
  ];
  return iconButton(
    "more",
    `Actions for ${list.name} ${index + 1}`,
    (_, self) =>
      openMenu(
        self,
        items.filter((item) => item !== false),
      ),
    { "aria-haspopup": "menu" },
  );
}

function adder(it: Editing): Content {
  const { blank, path, type, fields = [] } = it.field;
  if (!blank) return fields.length === 0 && h("span.faint", {}, "Nothing to set");
  const start = (name: string) => {
    const fresh = { ...blank, name, path: [...path, name] };
    blanks.value = { owner: it.id, blank: fresh };
    setTimeout(() => focusControl(editing(it.spot, fresh).id));
  };
  const askForName = () =>
    ask({
      title: `Add to ${it.field.name}`,
      action: "Add",
      body: () => nameBox("", "Key"),
      submit: async (answer) => void start(answer("name")),
    });
  return button("Add", type === "list" ? () => start(String(fields.length)) : askForName, {
    id: it.id,
    class: "quiet",
    "aria-label": `Add to ${it.field.name}`,
  });
}

function nested(it: Editing): Content {
  const written = it.field.fields ?? [];
  const pending = blanks.value?.owner === it.id ? blanks.value.blank : undefined;
  const isWritten = written.some(({ path }) => path.at(-1) === pending?.path.at(-1));
  if (isWritten) blanks.value = undefined;
  const fields = pending && !isWritten ? [...written, pending] : written;
  // What a map leaves out is the caller's key of that name, which is most often what is wanted.
  const isPassed = ({ form, name }: Field) =>
    it.field.type === "map" && !pending && form === "absent" && blackboard.value?.keys.some((key) => key.name === name);
  const passed = fields.filter(isPassed);
  const rest = fields.filter((field) => !isPassed(field));
  const folded =
    passed.length > 0 &&
    h("details", {}, h("summary", {}, `${count(passed.length, "key")} shared with the caller`), fieldRows(it.spot, passed));
  return fields.length > 0 && h("div.nested", { role: "group", "aria-label": it.field.name }, fieldRows(it.spot, rest, it.field), folded);
}
