// Dragging parts onto the canvas: where they would land, and showing it.

import { type Box, isNode, type Outline, partsOf } from "../app/outline.ts";
import { outline } from "../app/state.ts";
import type { Card, Kind, Target } from "../protocol.ts";
import { element, h, render } from "../ui/dom.ts";
import type { Drag } from "../ui/drag.ts";
import type { Point } from "../ui/menu.ts";
import { Signal } from "../ui/signal.ts";
import { camera, inDrawing, onStage, pan, stage } from "./camera.ts";

interface Landing {
  to: Target;
  /** What to light up: a thin box is a gap between siblings. */
  box: Box;
  words: string;
}

/** A box that a gesture draws over the cards. */
export const guide = new Signal<(Box & { look: "landing" | "marquee" }) | undefined>(undefined);

const REACH = 90;
const EDGE = 28;

/** A drag of something of one kind. `carried` are the cards that move, which cannot take it. */
export function dragOntoCanvas(label: string, kind: Kind, carried: Set<Card>, drop: (to: Target) => void): Drag {
  const ghost = element("div.ghost", { "data-kind": kind });
  let pointer: PointerEvent | undefined;
  let landing: Landing | undefined;

  const aim = (event: PointerEvent) => {
    const shown = outline.value;
    const isOver = stage.contains(document.elementFromPoint(event.clientX, event.clientY));
    pointer = isOver ? event : undefined;
    landing = shown && isOver ? landingAt(shown, inDrawing(event), kind, carried) : undefined;
    guide.value = landing && { ...landing.box, look: "landing" };
    render(ghost, [h("strong", {}, label), landing && h("span", {}, landing.words)]);
    ghost.style.translate = `${event.clientX + 14}px ${event.clientY + 14}px`;
  };
  // Resting near an edge pans. It waits a moment, since a drag from the palette has to cross one.
  let rested = 0;
  const nudging = setInterval(() => {
    const push = (at: number, room: number) => Math.max(0, EDGE - at) - Math.max(0, at - room + EDGE);
    const { x, y } = pointer ? onStage(pointer) : { x: EDGE, y: EDGE };
    const [dx, dy] = [push(x, stage.clientWidth), push(y, stage.clientHeight)];
    rested = dx || dy ? rested + 1 : 0;
    if (!pointer || rested < 12) return;
    pan(dx / 2, dy / 2);
    aim(pointer);
  }, 16);

  document.body.append(ghost);
  return {
    move: aim,
    drop: () => landing && drop(landing.to),
    end() {
      clearInterval(nudging);
      ghost.remove();
      guide.value = undefined;
    },
  };
}

function landingAt(shown: Outline, point: Point, kind: Kind, carried: Set<Card>): Landing | undefined {
  if (shown.cards.length === 0) return isNode({ kind }) ? { to: {}, box: { ...point, w: 0, h: 0 }, words: "as the root" } : undefined;
  const away = (box: Box) =>
    Math.hypot(Math.max(box.x - point.x, 0, point.x - box.x - box.w), Math.max(box.y - point.y, 0, point.y - box.y - box.h));
  const card = shown.cards.reduce((best, next) => (away(next) < away(best) ? next : best));
  if (carried.has(card) || away(card) > REACH / Math.min(1, camera.value.zoom)) return undefined;
  return isNode({ kind }) ? amongNodes(shown, card, point) : amongAttachments(shown, card, point, kind);
}

/** The middle of a composite takes a node in, as its last child. Its sides, and any side of a task, put it next to them. */
function amongNodes(shown: Outline, card: Card, point: Point): Landing | undefined {
  const across = shown.isInColumn(card) ? (point.y - card.y) / card.h : (point.x - card.x) / card.w;
  const isComposite = card.node.kind === "composite";
  const isRoot = card.parent < 0;
  if (isComposite && (isRoot || Math.abs(across - 0.5) < 0.3))
    return { to: { parent: card.node.id }, box: card, words: `into ${card.node.title}` };

  const offset = across < 0.5 ? 0 : 1;
  const placed = shown.find(card.node.id);
  const to = placed && shown.beside(placed, offset);
  const half = shown.parent(card)?.column ? 7 : 12;
  const gap = (start: number, length: number) => (offset ? start + length + half : start - half) - 2;
  const box = shown.isInColumn(card) ? { ...card, y: gap(card.y, card.h), h: 4 } : { ...card, x: gap(card.x, card.w), w: 4 };
  return to && { to, box, words: `${offset ? "after" : "before"} ${card.node.title}` };
}

function amongAttachments(shown: Outline, card: Card, point: Point, kind: Kind): Landing {
  const others = partsOf(card).flatMap((part) => (part.kind === kind ? (shown.find(part.id) ?? []) : []));
  const next = others.find((other) => point.y < other.y + other.h / 2);
  const end = kind === "decorator" ? (shown.find(card.node.id)?.y ?? card.y) : card.y + card.h;
  return {
    to: { parent: card.node.id, before: next?.part.id },
    box: { x: card.x - 6, y: (next?.y ?? end) - 2, w: card.w + 12, h: 4 },
    words: next ? `above ${next.part.title}` : `on ${card.node.title}`,
  };
}
