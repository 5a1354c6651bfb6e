// The cards in view, as elements.

import { heightOf, isNode, type Outline, partsOf } from "../app/outline.ts";
import type { Mark } from "../app/slots.ts";
import { current, outline } from "../app/state.ts";
import type { Card, Part } from "../protocol.ts";
import { type Content, count, h, type Shape } from "../ui/dom.ts";
import { type Icon, icon, iconOf } from "../ui/icons.ts";
import { derived } from "../ui/signal.ts";
import { CARD_ZOOM, camera, overlaps, view } from "./camera.ts";
import { overlay, problemsByPart, problemsFoldedInto, reach, selected, worstOf } from "./marks.ts";

export const stateIcons: Record<NonNullable<Mark["state"]>, Icon> = {
  running: "play",
  succeeded: "check",
  failed: "cross",
  aborted: "bolt",
  refused: "ban",
  unused: "minus",
};

/** Descriptions are kept until what they show changes, so that panning only touches the cards that come and go. */
const described = derived(() => ({
  shapes: new Map<Card, Shape>(),
  dependsOn: [outline.value, selected.value, problemsByPart.value, overlay.value, reach.value],
}));

export function visibleCards(): Content {
  const shown = outline.value;
  const { shapes } = described.value;
  const inView = view();
  const readable = camera.value.zoom >= CARD_ZOOM;
  // The current card is always there, for a screen reader to read.
  const currentCard = current()?.card;
  return shown?.cards
    .filter((card) => card === currentCard || (readable && overlaps(card, inView, 40)))
    .map((card) => {
      const shape = shapes.get(card) ?? describeCard(shown, card);
      shapes.set(card, shape);
      return shape;
    });
}

export function elementId(id: string): string {
  return `part-${encodeURIComponent(id)}`;
}

function describeCard(shown: Outline, card: Card): Shape {
  const ancestors = shown.ancestors(card);
  const hasChildren = Boolean(card.hidden) || shown.children(card).length > 0;
  const aborted = reach.value.cards.get(card);
  const isFirstReached = aborted && reach.value.firsts.has(card);
  const caption = [isFirstReached && (aborted === "self" ? "Aborts itself" : "Aborts these"), card.role].filter(Boolean).join(" · ");
  return h(
    "div.card",
    {
      key: card.node.id,
      role: "none",
      "data-id": card.node.id,
      "data-in-column": ancestors[0]?.column,
      style: { left: `${card.x}px`, top: `${card.y}px`, width: `${card.w}px` },
      "data-state": overlay.value.marks.get(card.node.id)?.state,
      "data-reach": aborted,
      "data-off": [card, ...ancestors].some(({ node }) => node.disabled),
    },
    partsOf(card).map((part) => describePart(card, part, ancestors, hasChildren)),
    h("span.number", { "aria-hidden": true, title: "Priority" }, String(card.number)),
    caption && h("span.caption", { "aria-hidden": true }, caption),
    hasChildren ? foldButton(card) : card.node.kind === "composite" && firstChildButton(),
  );
}

function firstChildButton(): Shape {
  return h("span.sprout", { "aria-hidden": true }, icon("plus"), "Add a child", h("kbd", {}, "A"));
}

function foldButton(card: Card): Shape {
  const problems = problemsFoldedInto(card);
  const severity = worstOf(problems);
  const title = card.hidden
    ? `Unfold ${count(card.hidden, "node")}${severity ? `, with ${count(problems.length, "problem")}` : ""}`
    : "Fold";
  return h(
    "span.fold",
    { "aria-hidden": true, title, "data-folded": Boolean(card.hidden), "data-severity": severity },
    card.hidden ? `+${card.hidden}` : icon("minus"),
    severity && h("span.trouble", {}, icon(severity), String(problems.length)),
  );
}

function describePart(card: Card, part: Part, ancestors: Card[], hasChildren: boolean): Shape {
  const mark = overlay.value.marks.get(part.id) ?? {};
  const problems = problemsByPart.value.get(part.id) ?? [];
  const severity = worstOf(problems);
  const foldedProblems = isNode(part) ? problemsFoldedInto(card).length : 0;
  const lines = part.lines?.map((line, index) => mark.lines?.[index] ?? line) ?? [];
  const observing = part.aborts && `Aborts ${part.aborts}${part.polled ? ", polled" : ""}`;
  const remarks = [
    observing,
    part.disabled && "Disabled",
    part.note,
    ...problems.map((problem) => `${problem.severity}: ${problem.message}`),
    foldedProblems > 0 && `${count(foldedProblems, "problem")} folded away`,
  ];
  const about = [
    part.title === part.type ? part.kind : `${part.type} ${part.kind}`,
    lines.join(" "),
    ...remarks,
    mark.state,
    mark.badge,
  ].filter(Boolean);
  return h(
    "div.part",
    {
      key: part.id,
      id: elementId(part.id),
      role: "treeitem",
      title: [part.title, ...about].join("\n"),
      style: { height: `${heightOf(part)}px`, "--heat": String(mark.heat ?? 0) },
      "aria-label": part.title,
      "aria-description": about.join(". "),
      "aria-level": ancestors.length + 1,
      "aria-selected": selected.value.has(part.id),
      "aria-expanded": isNode(part) && hasChildren ? !card.hidden : undefined,
      "data-kind": part.kind,
      "data-state": mark.state,
      "data-severity": severity,
      "data-off": part.disabled,
    },
    h(
      "div.heading",
      {},
      icon(severity ?? iconOf(part)),
      h("span.title", {}, part.title),
      part.note && icon("note"),
      isNode(part) && card.anchor && card.anchor !== ancestors[0]?.anchor && icon("link"),
      part.aborts && h("span.aborts", {}, icon(part.polled ? "loop" : "bolt"), part.aborts.replace("-priority", "")),
    ),
    lines.map((line) => h("div.line", {}, line)),
    mark.breakpoint && h("span.breakpoint", { title: "Breakpoint" }),
    (mark.state || mark.badge) && h("span.status", {}, mark.state && icon(stateIcons[mark.state]), mark.badge),
    mark.progress !== undefined && h("span.progress", { style: { width: `${100 * mark.progress}%` } }),
  );
}
