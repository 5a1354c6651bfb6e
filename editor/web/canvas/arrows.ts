import type { Box } from "../app/outline.ts";
import { outline } from "../app/state.ts";
import { type Content, h } from "../ui/dom.ts";
import { overlay } from "./marks.ts";

const LEAST_GAP = 120;

/** The overlays' arrows, which arch over the cards from one part to another. */
export function arrows(): Content {
  return overlay.value.arrows.map(({ from, to, label }) => {
    const [start, end] = [outline.value?.find(from), outline.value?.find(to)];
    return start && end && arrow(start, end, label);
  });
}

function arrow(from: Box, to: Box, label: string | undefined): Content {
  const gap = Math.max(to.x - from.x - from.w, from.x - to.x - to.w);
  if (gap > 0 && gap < LEAST_GAP) return hop(from, to, label);
  // It leaves by the side that faces its target. Between parts that lie over each other, it loops out to the right.
  const leaves = to.x + to.w < from.x ? -1 : 1;
  const arrives = to.x > from.x + from.w ? -1 : 1;
  const edge = (box: Box, side: number) => ({ x: box.x + (side > 0 ? box.w : 0), y: box.y + 13 });
  const [a, b] = [edge(from, leaves), edge(to, arrives)];
  const pull = Math.max(44, Math.min(Math.abs(b.x - a.x) / 3, 120));
  const lift = Math.min(Math.abs(b.x - a.x) / 4, 70);
  const curve = `M${a.x} ${a.y}C${a.x + leaves * pull} ${a.y - lift} ${b.x + arrives * pull} ${b.y - lift} ${b.x + arrives * 6} ${b.y}`;
  const head = `M${b.x} ${b.y}l${arrives * 10} -7v12z`;
  const middle = { left: `${(a.x + b.x) / 2 + 0.375 * pull * (leaves + arrives)}px`, top: `${(a.y + b.y) / 2 - 0.75 * lift}px` };
  return drawn(curve, head, middle, label);
}

/** Between neighbours there is no room for an arrow, so it rises through the gap and comes down on its target. */
function hop(from: Box, to: Box, label: string | undefined): Content {
  const side = to.x > from.x ? 1 : -1;
  const a = { x: from.x + (side > 0 ? from.w : 0), y: from.y + 13 };
  const b = { x: to.x + (side > 0 ? 34 : to.w - 34), y: to.y };
  const top = Math.min(a.y, b.y) - 46;
  const curve = `M${a.x} ${a.y}C${a.x + side * 26} ${a.y} ${a.x} ${top} ${(a.x + b.x) / 2} ${top + 12}S${b.x} ${top + 12} ${b.x} ${b.y - 6}`;
  return drawn(curve, `M${b.x} ${b.y}l-6 -10h12z`, { left: `${(a.x + b.x) / 2}px`, top: `${top}px` }, label);
}

function drawn(curve: string, head: string, middle: Record<string, string>, label: string | undefined): Content {
  return [
    h("svg.arrow", { "aria-hidden": true }, h("path", { d: curve }), h("path.head", { d: head })),
    label && h("span.arrow-label", { style: middle }, label),
  ];
}
