// The list of completions under a text box. There is one at a time.

import type { Completion } from "../protocol.ts";
import type { TextBox } from "./controls.ts";
import { element, h, render } from "./dom.ts";
import { placeNear } from "./menu.ts";

/** With `take`, choosing it does that instead of typing its text. */
export type Suggestion = Completion["options"][number] & { take?(): void };
type Suggestions = Omit<Completion, "options"> & { options: Suggestion[] };

const list = element("div.menu.suggestions", { id: "suggestions", popover: "manual", role: "listbox", "aria-label": "Completions" });
let open: { box: TextBox; completion: Suggestions; active: number } | undefined;

/** Opens the list, unless it would offer nothing new. It reports whether a word that was begun can be finished from it. */
export function suggest(box: TextBox, completion: Suggestions, asked: boolean): boolean {
  const typed = box.value.slice(completion.from, completion.to);
  const options = completion.options.slice(0, 200);
  hideSuggestions();
  // With no word begun, a list would only hide what is wrong with the rest.
  const isWanted = asked || typed !== "" || /[.$]$/.test(box.value.slice(0, completion.from));
  if (!isWanted || options.every(({ text }) => text === typed) || document.activeElement !== box) return false;
  // Enter commits, and takes a suggestion only in the middle of a word that is not yet one.
  const unfinished = typed !== "" && !options.some(({ text }) => text === typed);
  open = { box, completion: { ...completion, options }, active: unfinished ? 0 : -1 };
  document.body.append(list);
  list.showPopover();
  draw();
  list.style.width = `${Math.max(box.offsetWidth, 220)}px`;
  placeNear(list, box);
  return unfinished;
}

export function hideSuggestions(): void {
  if (open?.box.role === "combobox") open.box.ariaExpanded = "false";
  open?.box.removeAttribute("aria-controls");
  open?.box.removeAttribute("aria-activedescendant");
  open = undefined;
  list.remove();
}

/** Lets the list take a key that was pressed in its box. */
export function steerSuggestions(event: KeyboardEvent): void {
  if (!open) return;
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  const accepts = (event.key === "Enter" || event.key === "Tab") && open.active >= 0;
  if (event.key === "Enter" && !accepts) hideSuggestions();
  if (!step && !accepts && event.key !== "Escape") return;
  // Tab goes on to the next control, after taking a whole value.
  if (event.key !== "Tab" || !open?.completion.options[open.active]?.take) event.preventDefault();
  if (!open || event.key === "Escape") {
    hideSuggestions();
  } else if (step) {
    open.active = Math.max(0, Math.min(open.active + step, open.completion.options.length - 1));
    draw();
  } else {
    accept(open.active);
  }
}

function accept(index: number): void {
  if (!open) return;
  const { box, completion } = open;
  const { text = "", take } = completion.options[index] ?? {};
  hideSuggestions();
  if (take) {
    take();
    return;
  }
  box.setRangeText(text, completion.from, completion.to, "end");
  box.dispatchEvent(new Event("input"));
}

function draw(): void {
  if (!open) return;
  const { box, completion, active } = open;
  const rows = completion.options.map(({ text, detail }, index) => {
    const onpointerdown = (event: Event) => {
      event.preventDefault();
      accept(index);
    };
    return h(
      "div.row",
      { id: `suggestion-${index}`, role: "option", "aria-selected": index === active, onpointerdown },
      h("code", {}, text),
      h("span.faint.grow", {}, detail),
    );
  });
  render(list, rows);
  list.children[active]?.scrollIntoView({ block: "nearest" });
  if (box.role === "combobox") box.ariaExpanded = "true";
  box.setAttribute("aria-controls", list.id);
  box.setAttribute("aria-activedescendant", `suggestion-${active}`);
}
