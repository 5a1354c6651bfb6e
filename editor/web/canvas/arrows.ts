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
  const isNeighbour = gap > 0 && gap < LEAST_GAP; // which leaves no room for an arch, or for the label
  // It leaves by the side that faces its target. Between parts that lie over each other, it loops out to the right.
  const leaves = to.x + to.w < from.x ? -1 : 1;
  const arrives = to.x > from.x + from.w ? -1 : 1;
  const edge = (box: Box, side: number) => ({ x: box.x + (side > 0 ? box.w : 0), y: box.y + 13 });
  const [a, b] = [edge(from, leaves), edge(to, arrives)];
  const pull = isNeighbour ? gap / 2 : Math.max(44, Math.min(Math.abs(b.x - a.x) / 3, 120));
  const lift = isNeighbour ? 0 : Math.min(Math.abs(b.x - a.x) / 4, 70);
  const curve = `M${a.x} ${a.y}C${a.x + leaves * pull} ${a.y - lift} ${b.x + arrives * pull} ${b.y - lift} ${b.x + arrives * 6} ${b.y}`;
  const head = `M${b.x} ${b.y}l${arrives * 10} -7v12z`;
  const middle = isNeighbour
    ? { x: to.x + to.w / 2, y: to.y - 13 }
    : { x: (a.x + b.x) / 2 + 0.375 * pull * (leaves + arrives), y: (a.y + b.y) / 2 - 0.75 * lift };
  return [
    h("svg.arrow", { "aria-hidden": true }, h("path", { d: curve }), h("path.head", { d: head })),
    label && h("span.arrow-label", { style: { left: `${middle.x}px`, top: `${middle.y}px` } }, label),
  ];
}
