// The control for one value: a list of choices, a check box, a pair of numbers, or text.

import { catalogue } from "../app/state.ts";
import type { Form } from "../protocol.ts";
import { select, textBox } from "../ui/controls.ts";
import { type Content, h } from "../ui/dom.ts";
import type { Editing } from "./field_state.ts";
import { typed } from "./field_text.ts";

export function control(it: Editing, form: Form, label?: string): Content {
  const { field } = it;
  const text = field.form === form ? field.text : "";
  const props = {
    key: "value",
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
      const isWhole = numbers(typed).length === 2 && /[\s[]/.test(typed.trim()); // pasted, as in "3, 4"; but "1,5" is a slip
      const both = isWhole ? numbers(typed) : boxes.map((box, at) => (at === index ? typed : box?.value) || fallback[at] || "0");
      if (!isWhole && typed.includes(",")) it.judge("Write one number here, with a point for decimals.");
      else it.set("constant", `[${both.join(", ")}]`);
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
