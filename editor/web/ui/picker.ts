// A box to type in, over a list to choose from. It serves the palette, the search and the list of commands.

import { emptyNote } from "./controls.ts";
import { closeOnBackdrop, openDialog } from "./dialog.ts";
import { h } from "./dom.ts";
import { type Icon, icon } from "./icons.ts";
import { flush, Signal } from "./signal.ts";
import { typeAhead } from "./type_ahead.ts";

export interface Choice {
  label: string;
  icon: Icon;
  /** Colours the icon. */
  kind?: string;
  detail?: string;
  /** Stands at the right. */
  aside?: string;
  run(): void;
}

export function pick(title: string, choicesFor: (text: string) => Choice[] | Promise<Choice[]>): void {
  const choices = new Signal<Choice[]>([]);
  const active = new Signal(0);
  let asked = 0;
  /** Set while the list is older than the text. */
  let pending: Promise<void> | undefined;

  const look = (text: string) => {
    const mine = ++asked;
    const show = (found: Choice[]) => {
      if (mine !== asked) return;
      choices.value = found;
      active.value = 0;
      pending = undefined;
    };
    const found = choicesFor(text.trim());
    if (Array.isArray(found)) show(found);
    else pending = found.then(show);
  };
  const choose = (choice: Choice | undefined) => {
    if (!choice) return;
    dialog.close();
    choice.run();
  };
  const onkeydown = (event: KeyboardEvent) => {
    const step = { ArrowDown: 1, ArrowUp: -1, PageDown: 8, PageUp: -8 }[event.key];
    if (step) {
      event.preventDefault();
      active.value = Math.max(0, Math.min(active.value + step, choices.value.length - 1));
      flush();
      dialog.querySelector("[aria-selected=true]")?.scrollIntoView({ block: "nearest" });
    } else if (event.key === "Tab") {
      event.preventDefault(); // there is nowhere else to go, and outside the box letters are shortcuts
    } else if (event.key === "Enter" && !event.isComposing) {
      event.preventDefault();
      const chooseActive = () => choose(choices.value[active.value]);
      if (pending) typeAhead(pending.then(chooseActive));
      else chooseActive();
    }
  };
  const option = (choice: Choice, index: number) =>
    h(
      "div.choice",
      {
        id: `choice-${index}`,
        role: "option",
        "aria-selected": index === active.value,
        "data-kind": choice.kind,
        onclick: () => choose(choice),
        onpointermove: () => (active.value = index),
      },
      icon(choice.icon),
      h("span.label", {}, choice.label),
      h("span.faint", {}, choice.aside),
      choice.detail && h("span.detail", {}, choice.detail),
    );

  look("");
  const dialog = openDialog(title, "picker", () => [
    h(
      "header",
      {},
      icon("search"),
      h("input", {
        role: "combobox",
        placeholder: title,
        spellcheck: "false",
        "aria-label": title,
        "aria-expanded": true,
        "aria-controls": "choices",
        "aria-activedescendant": `choice-${active.value}`,
        oninput: (_, box) => look(box.value),
        onkeydown,
      }),
    ),
    h("div.choices", { id: "choices", role: "listbox", "aria-label": "Matches", tabindex: -1 }, choices.value.map(option)),
    choices.value.length === 0 && !pending && emptyNote("Nothing matches."),
  ]);
  closeOnBackdrop(dialog);
}

/** The items that match what was typed, best first: by name, by its initials or letters, then by the words of its detail. */
export function matching<T extends { label: string; detail?: string }>(items: T[], text: string): T[] {
  const wanted = text.toLowerCase().replaceAll(" ", "");
  if (!wanted) return items;
  const rank = ({ label, detail }: T) => {
    const name = label.toLowerCase().replaceAll(" ", "");
    const initials = label.replace(/[^A-Z]/g, "").toLowerCase();
    const prose = `${label} ${detail ?? ""}`.toLowerCase();
    const inProse = text
      .toLowerCase()
      .split(" ")
      .every((word) => prose.includes(word));
    return [name.startsWith(wanted), initials === wanted, name.includes(wanted), inProse, hasInOrder(name, wanted)].indexOf(true);
  };
  return items
    .map((item) => ({ item, rank: rank(item) }))
    .filter(({ rank }) => rank >= 0)
    .sort((a, b) => a.rank - b.rank || a.item.label.length - b.item.label.length)
    .map(({ item }) => item);
}

function hasInOrder(name: string, letters: string): boolean {
  let found = 0;
  for (const letter of name) {
    if (letter === letters[found]) found++;
  }
  return found === letters.length;
}
