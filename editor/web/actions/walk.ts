// Getting about with the keyboard.

import { showPanel } from "../app/areas.ts";
import { addCommand } from "../app/commands.ts";
import { select, stepInto, stepOut, trail } from "../app/navigation.ts";
import { isNode, type Outline, type Placed, partsOf } from "../app/outline.ts";
import { inTurn, waiting } from "../app/queue.ts";
import { online } from "../app/server.ts";
import { current, details, outline, selection } from "../app/state.ts";
import { stage } from "../canvas/camera.ts";
import type { Card, Part } from "../protocol.ts";
import { flush, until } from "../ui/signal.ts";
import { typeAhead } from "../ui/type_ahead.ts";
import { canEditOne } from "./selection.ts";
import { toggleFold } from "./view.ts";

export const arrowKeys = ["Up", "Down", "Left", "Right"] as const;
type Arrow = (typeof arrowKeys)[number];
export type Direction = "out" | "in" | "previous" | "next";

export function directionOf(arrow: Arrow, inColumn: boolean): Direction {
  const topDown = { Up: "out", Down: "in", Left: "previous", Right: "next" } as const;
  const leftToRight = { Left: "out", Right: "in", Up: "previous", Down: "next" } as const;
  return (inColumn ? leftToRight : topDown)[arrow];
}

/** Up and down pass through a card's stack before they leave it. Sideways steps go on to cousins, so they follow the row. */
function neighbour(shown: Outline, { part, card }: Placed, arrow: Arrow, withinStack: boolean): Part | undefined {
  const stack = partsOf(card);
  const step = { Up: -1, Down: 1, Left: 0, Right: 0 }[arrow];
  const inStack = withinStack && step !== 0 && stack[stack.indexOf(part) + step];
  if (inStack) return inStack;

  const parent = shown.parent(card);
  if (parent?.column) {
    const column = [parent, ...shown.children(parent)];
    return (step ? column[column.indexOf(card) + step] : nearestBeside(shown, card, arrow === "Left"))?.node;
  }
  const direction = directionOf(arrow, shown.sideways);
  if (direction === "out") return parent?.node;
  if (direction === "in") return shown.children(card)[0]?.node;
  const depth = shown.ancestors(card).length;
  const row = shown.cards.filter((other) => !shown.parent(other)?.column && shown.ancestors(other).length === depth);
  return row[row.indexOf(card) + (direction === "next" ? 1 : -1)]?.node;
}

function nearestBeside(shown: Outline, card: Card, toLeft: boolean): Card | undefined {
  const gap = (other: Card) => (toLeft ? card.x - other.x - other.w : other.x - card.x - card.w);
  const away = (other: Card) => gap(other) + Math.abs(other.y - card.y);
  return shown.cards.filter((other) => gap(other) > 0).sort((a, b) => away(a) - away(b))[0];
}

function walk(arrow: Arrow, extending: boolean): void {
  inTurn(() => {
    const [shown, from] = [outline.value, current()];
    if (!shown) return;
    if (from?.card.hidden && directionOf(arrow, shown.sideways) === "in") toggleFold([from.card]);
    const next = from ? neighbour(shown, from, arrow, !extending || !isNode(from.part)) : shown.cards[0]?.node;
    if (!next) return;
    const goesBack = selection.value.at(-2) === next.id;
    const others = selection.value.slice(0, goesBack ? -1 : undefined).filter((id) => id !== next.id);
    select(extending ? [...others, next.id] : [next.id]);
  });
}

const group = "Get about";

for (const arrow of arrowKeys) {
  addCommand({ title: `Select ${arrow.toLowerCase()}`, group, keys: [`Arrow${arrow}`], run: () => walk(arrow, false) });
  addCommand({ title: `Extend the selection ${arrow.toLowerCase()}`, group, keys: [`Shift+Arrow${arrow}`], run: () => walk(arrow, true) });
}

addCommand({
  title: "Select the root",
  group,
  keys: ["Home"],
  run: () => inTurn(() => select(outline.value?.cards.slice(0, 1).map(({ node }) => node.id) ?? [])),
});

addCommand({
  title: "Select all siblings",
  group,
  keys: ["Mod+A"],
  run() {
    const [shown, from] = [outline.value, current()];
    const row = from && from.card.parent >= 0 ? shown?.siblings(from) : shown?.children(shown.cards[0]).map(({ node }) => node);
    selection.value = row?.map(({ id }) => id) ?? [];
  },
});

addCommand({
  title: "Back to the canvas, or select nothing",
  group,
  keys: ["Escape"],
  anywhere: true,
  run() {
    if (document.activeElement === stage) inTurn(() => select([]));
    stage.focus();
  },
});

/** Waits for the steps before, and then for the Details panel to show their result. It gives nothing if there will be none. */
async function detailsShown(): Promise<Element | undefined> {
  const id = await inTurn(() => current()?.part.id);
  if (id === undefined) return undefined;
  showPanel("Details");
  await until(() => details.value?.sent.id === id || selection.value.at(-1) !== id || !online.value);
  flush();
  return document.querySelector(".details") ?? undefined;
}

/** Focuses the first control in Details that one of the selectors finds. What is typed in the meantime goes there too. */
function focusDetails(...selectors: string[]): void {
  const focus = (panel: Element | undefined) => {
    const control = selectors.map((selector) => panel?.querySelector<HTMLElement>(selector)).find(Boolean);
    control?.focus();
    if (control instanceof HTMLInputElement) control.select();
  };
  typeAhead(detailsShown().then(focus));
}

const controls = ".control :is(input, textarea, select, .button)";

const wanted = `.field[data-wanted] ${controls}`;

/** Goes to the first property of the selection that lacks its value, if there is one. */
export function focusWhatIsWanted(): void {
  focusDetails(wanted);
}

export const open = addCommand({
  title: "Step into the subtree, or edit properties",
  group,
  keys: ["Enter"],
  run() {
    const [tree, placed] = [outline.value?.tree, current()];
    // While steps wait, the selection is not known yet, and the user is most likely about to fill in what they have added.
    const calls = waiting.value === 0 && placed && isNode(placed.part) && placed.card.calls;
    if (tree && calls) stepInto({ tree, id: placed.part.id }, calls);
    else focusDetails(wanted, `.field:not([data-name=name]) ${controls}`, controls);
  },
});

addCommand({ title: "Step back out", group, keys: ["Shift+Enter"], enabled: () => trail.value.length > 0, run: () => stepOut() });
addCommand({
  title: "Rename",
  group: "Edit",
  icon: "pencil",
  keys: ["F2"],
  inMenu: true,
  enabled: canEditOne,
  run: () => focusDetails("[data-name=name] input"),
});
addCommand({
  title: "Write a note",
  group: "Edit",
  icon: "note",
  keys: ["N"],
  enabled: canEditOne,
  run: () => focusDetails(".note textarea"),
});
