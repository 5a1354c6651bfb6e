// The Details panel: the selected part's properties and note.

import { changeType } from "../actions/add.ts";
import { canEdit } from "../actions/selection.ts";
import { disable, duplicate, remove, unshare } from "../actions/structure.ts";
import { commandButton, selectionMenu } from "../app/commands.ts";
import { edit } from "../app/edits.ts";
import { stepInto } from "../app/navigation.ts";
import { isNode } from "../app/outline.ts";
import { detailSections, panels } from "../app/slots.ts";
import { details, outline, selection, titleOf } from "../app/state.ts";
import { problemsByPart } from "../canvas/marks.ts";
import type { Details, Field, Spot } from "../protocol.ts";
import { button, emptyNote, iconButton, textBox } from "../ui/controls.ts";
import { type Content, h } from "../ui/dom.ts";
import { icon, iconOf } from "../ui/icons.ts";
import { remembered } from "../ui/signal.ts";
import { fieldRows } from "./field.ts";
import { remedyButtons } from "./problems.ts";

/** Otherwise the foot of the panel has the help of the property that is pointed at, so that more of them fit. */
const fullHelp = remembered("full-help", innerHeight >= 1000);

function heading({ part }: Details): Content {
  return h(
    "div.subject",
    { "data-kind": part.kind },
    icon(iconOf(part)),
    h("h2", {}, part.type),
    h("span.faint.grow", {}, part.disabled ? `${part.kind}, disabled` : part.kind),
    [changeType, duplicate].map((command) => commandButton(command)),
    commandButton(disable, { "aria-pressed": part.disabled === true }),
    commandButton(remove),
  );
}

function showsProblem(fields: Field[], message: string): boolean {
  return fields.some((field) => field.problem === message || showsProblem(field.fields ?? [], message));
}

function notices(spot: Spot, { part, fields }: Details): Content {
  const { calls, anchor } = outline.value?.find(spot.id)?.card ?? {};
  const problems = problemsByPart.value.get(spot.id)?.filter(({ message }) => !showsProblem(fields, message));
  return h(
    "div.notices",
    {},
    problems?.map((problem) =>
      h(
        "div.notice",
        { "data-severity": problem.severity },
        icon(problem.severity),
        h("div", {}, h("p", {}, problem.message), remedyButtons(problem)),
      ),
    ),
    anchor &&
      h(
        "div.notice",
        {},
        icon("link"),
        h("p.grow", {}, `Edits change every copy of &${anchor}.`),
        canEdit() && button("Separate", unshare.run, { title: unshare.title }),
      ),
    part.polled && h("div.notice", {}, icon("loop"), h("p", {}, "Polled: it reads more than keys, so it keeps its agent awake.")),
    calls && isNode(part) && button(`Step into ${titleOf(calls)}`, () => stepInto(spot, calls)),
  );
}

function single(spot: Spot, shown: Details): Content {
  const groups = [...Map.groupBy(shown.fields, (field) => field.group)];
  const note = textBox("textarea", shown.part.note ?? "", (text) => edit([{ op: "note", ...spot, text }]), {
    rows: 1,
    spellcheck: "true",
    placeholder: "Kept as a comment in the file",
    "aria-label": "Note",
  });
  return h(
    "div.details",
    { key: `${spot.tree} ${spot.id}`, "aria-busy": spot.id !== selection.value.at(-1), class: !fullHelp.value && "terse" },
    heading(shown),
    h("p.about", {}, shown.help || "Its type has no help."),
    notices(spot, shown),
    h(
      "div",
      { key: "added" },
      detailSections.all.map((section) => section(shown)),
    ),
    h(
      "fieldset",
      { disabled: !canEdit() },
      groups.map(([group, fields]) => h("section", { key: group ?? "" }, group && h("h3", {}, group), fieldRows(spot, fields))),
      h("section.note", {}, h("h3", {}, "Note"), note),
    ),
  );
}

function several(): Content {
  const rows = selectionMenu()
    .slice(1)
    .flat()
    .map((item) =>
      h(
        "button.row",
        { onclick: item.run },
        item.icon ? icon(item.icon) : h("span.icon"),
        h("span.grow", {}, item.label),
        h("span.faint", {}, item.shortcut),
      ),
    );
  return h("div.details", {}, h("div.subject", {}, h("h2", {}, `${selection.value.length} selected`)), h("div.rows", {}, rows));
}

function hints(): Content {
  const hint = (key: string, words: string) => h("div", {}, h("dt", {}, words), h("dd", {}, h("kbd", {}, key)));
  return [
    emptyNote("Select a node, decorator or service to see its properties."),
    outline.value &&
      h(
        "dl.hints",
        {},
        hint("A", "Add a node"),
        hint("D", "Add a decorator"),
        hint("Arrows", "Walk the tree"),
        hint("F", "Fit the tree"),
        hint("F6", "Go to the next panel"),
        hint("?", "All shortcuts"),
      ),
  ];
}

panels.add({
  title: "Details",
  area: "right",
  tools: () =>
    iconButton("info", "Show help under every property", () => (fullHelp.value = !fullHelp.value), { "aria-pressed": fullHelp.value }),
  content() {
    if (selection.value.length > 1) return several();
    return details.value && selection.value.length > 0 ? single(details.value.sent, details.value) : hints();
  },
});
