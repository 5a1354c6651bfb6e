import { type Content, drafts, h, type Props, type Shape } from "./dom.ts";
import { type Icon, icon } from "./icons.ts";

export function button(label: string, onclick: () => void, props: Props<HTMLButtonElement> = {}): Shape {
  return h("button.button", { type: "button", onclick, ...props }, label);
}

export function iconButton(
  name: Icon,
  label: string,
  onclick: Props<HTMLButtonElement>["onclick"],
  props: Props<HTMLButtonElement> = {},
): Shape {
  return h("button.tool", { type: "button", key: name, "aria-label": label, title: label, onclick, ...props }, icon(name));
}

/** A drop-down list. An option is its text, or a value and a label. The present value is always among them. */
export function select(
  value: string,
  options: (string | [string, string])[],
  choose: (value: string) => void,
  props: Props<HTMLSelectElement>,
): Shape {
  const pairs = options.map((option) => (typeof option === "string" ? [option, option] : option));
  if (!pairs.some(([known]) => known === value)) pairs.unshift([value, value]);
  return h(
    "select",
    { value, onchange: (_, list) => choose(list.value), ...props },
    pairs.map(([known, label]) => h("option", { key: known, value: known }, label)),
  );
}

export type TextBox = HTMLInputElement | HTMLTextAreaElement;

/** A text box that commits on Enter and on leaving, and goes back on Escape. In a textarea, Shift+Enter starts a line. */
export function textBox(tag: "input" | "textarea", value: string, commit: (text: string) => void, props: Props<TextBox> = {}): Shape {
  const finish = (box: TextBox) => {
    if (drafts.delete(box) && box.value !== value) commit(box.value);
  };
  const own: Props<TextBox> = {
    value,
    spellcheck: "false",
    autocomplete: "off",
    ...props,
    oninput(event, box) {
      drafts.add(box);
      props.oninput?.(event, box);
    },
    onblur(event, box) {
      props.onblur?.(event, box);
      finish(box);
    },
    onkeydown(event, box) {
      props.onkeydown?.(event, box);
      if (event.defaultPrevented || event.isComposing) return;
      if (event.key === "Enter" && !(tag === "textarea" && event.shiftKey)) {
        event.preventDefault();
        finish(box);
      } else if (event.key === "Escape") {
        drafts.delete(box);
        box.value = value;
      }
    },
  };
  return h(tag, own);
}

/** What a panel says when it has nothing to list. */
export function emptyNote(...content: Content[]): Shape {
  return h("p.empty", {}, content);
}

/** Moves the focus among a list's rows with the arrow keys. */
export function arrowThroughRows(event: KeyboardEvent, list: HTMLElement): void {
  const rows = [...list.querySelectorAll<HTMLElement>(".row, [type=search]")];
  const at = rows.indexOf(event.target as HTMLElement);
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (at < 0 || !step) return;
  event.preventDefault();
  rows[at + step]?.focus();
}
