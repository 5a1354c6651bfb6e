// What lies behind the cards: lines, shading, and the cards themselves as plain shapes when they are too small to read.

import type { Box, Outline } from "../app/outline.ts";
import { outline } from "../app/state.ts";
import { colour } from "../app/theme.ts";
import type { Card } from "../protocol.ts";
import type { Point } from "../ui/menu.ts";
import { CARD_ZOOM, camera, overlaps, scaleAt, stageSize, view } from "./camera.ts";
import { overlay, problemsByPart, problemsFoldedInto, reach, selected, worstOf } from "./marks.ts";

type Pen = CanvasRenderingContext2D;

/** Sizes a canvas for the screen's density, clears it, and gives a pen that draws in CSS pixels. */
export function freshPen(canvas: HTMLCanvasElement, w: number, h: number): Pen {
  const [width, height] = [Math.round(w * devicePixelRatio), Math.round(h * devicePixelRatio)];
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const pen = canvas.getContext("2d") as Pen;
  pen.reset();
  pen.scale(devicePixelRatio, devicePixelRatio);
  return pen;
}

export function paintBackdrop(canvas: HTMLCanvasElement): void {
  const pen = freshPen(canvas, stageSize.value.w, stageSize.value.h);
  const shown = outline.value;
  if (!shown) return;
  const { x, y, zoom } = camera.value;
  const [inView, scale] = [view(), scaleAt(zoom)];
  pen.translate(Math.round(x), Math.round(y));
  pen.scale(scale.x, scale.y);

  paintReach(pen, shown);
  paintLines(pen, shown, inView, scale);
  if (zoom >= CARD_ZOOM) return;
  paintShapes(pen, shown, inView, scale);
  paintNames(pen, shown, inView, scale);
}

/** With x and y swapped, a sideways tree is a top-down one. */
function upright(shown: Outline, box: Box): Box {
  return shown.sideways ? { x: box.y, y: box.x, w: box.h, h: box.w } : box;
}

/** Shades what the selected observer can abort: in each row and column, a band behind its cards that reaches down to their children. */
function paintReach(pen: Pen, shown: Outline): void {
  for (const [mode, reached] of Map.groupBy(reach.value.cards, ([, mode]) => mode)) {
    const rows = Map.groupBy(
      reached.map(([card]) => card),
      (card) => (shown.parent(card)?.column ? shown.parent(card) : shown.ancestors(card).length),
    );
    pen.beginPath();
    for (const [row, cards] of rows) {
      const boxes = cards.map((card) => (typeof row === "object" ? { ...card, x: row.x, w: row.w } : upright(shown, card)));
      const below = cards.flatMap((card) => shown.children(card).slice(0, 1)).map((child) => upright(shown, child).y);
      const [left, right] = [Math.min(...boxes.map(({ x }) => x)) - 13, Math.max(...boxes.map(({ x, w }) => x + w)) + 13];
      const [top, bottom] = [Math.min(...boxes.map(({ y }) => y)) - 21, Math.max(...boxes.map(({ y, h }) => y + h + 12), ...below)];
      const band = upright(shown, { x: left, y: top, w: right - left, h: bottom - top });
      pen.roundRect(band.x, band.y, band.w, band.h, 10);
    }
    pen.fillStyle = colour(`reach-${mode}`);
    pen.fill();
  }
}

/** Lines run at right angles: from the parent to a rail in front of its children, along it, and on to each child. */
function paintLines(pen: Pen, shown: Outline, inView: Box, scale: Point): void {
  const seen = upright(shown, inView);
  const pixel = upright(shown, { x: 0, y: 0, w: 1 / scale.x, h: 1 / scale.y });
  const clamp = (x: number) => Math.max(seen.x - 10, Math.min(x, seen.x + seen.w + 10));
  const bar = (x: number, y: number, w: number, h: number) => (shown.sideways ? pen.fillRect(y, x, h, w) : pen.fillRect(x, y, w, h));
  const join = (parent: Card, children: Card[], weight: number) => {
    const [from, first, last] = [parent, children[0], children.at(-1)].map((card) => card && upright(shown, card));
    if (!from || !first || !last) return;
    const [leg, rail] = [weight * Math.max(1.5, pixel.w), weight * Math.max(1.5, pixel.h)];
    if (parent.column) {
      const spine = from.x + 8;
      if (!overlaps({ ...from, h: last.y + last.h - from.y }, seen) || pixel.w > 8) return;
      bar(spine, from.y + from.h, leg, last.y + 12 + rail - from.y - from.h);
      for (const child of children) bar(spine, child.y + 12, child.x - spine, rail);
      return;
    }
    const middle = (box: Box) => box.x + (box.w >> 1) - leg / 2;
    const [left, right] = [Math.min(middle(from), middle(first)), Math.max(middle(from), middle(last))];
    const railAt = first.y - 26;
    const isTooSmall = weight === 1 && children.length > 1 && right - left < 3 * pixel.w;
    if (isTooSmall || !overlaps({ x: left, y: from.y, w: right - left, h: first.y - from.y }, seen, leg)) return;
    bar(middle(from), from.y + from.h, leg, railAt - from.y - from.h);
    bar(clamp(left), railAt, clamp(right) - clamp(left) + leg, rail);
    const legsAreApart = right - left >= 4 * pixel.w * (children.length - 1);
    for (const child of legsAreApart ? children : []) bar(middle(upright(shown, child)), railAt, leg, first.y - railAt);
  };

  pen.fillStyle = colour("wire");
  for (const card of shown.cards) {
    if (shown.children(card).length > 0) join(card, shown.children(card), 1);
  }
  pen.fillStyle = colour("running");
  for (const [id, mark] of overlay.value.marks) {
    const placed = mark.state === "running" ? shown.find(id) : undefined;
    const parent = placed && placed.part === placed.card.node && shown.parent(placed.card);
    if (parent) join(parent, [placed.card], 2.3);
  }
}

/** Draws each card as a rectangle of its kind's colour, and over them those that run, have a problem or are selected. */
export function paintShapes(pen: Pen, shown: Outline, inView: Box, scale: Point): void {
  const fill = (box: Box, least: number) => pen.fillRect(box.x, box.y, Math.max(box.w, least / scale.x), Math.max(box.h, least / scale.y));
  for (const kind of ["composite", "task"]) {
    pen.fillStyle = colour(`${kind}-shape`);
    // Of the cards that fall on one pixel, one is enough.
    const drawn = new Set<number>();
    for (const card of shown.cards) {
      if (card.node.kind !== kind || !overlaps(card, inView)) continue;
      const pixel = Math.round(card.x * scale.x) * 2 ** 24 + Math.round(card.y * scale.y);
      if (!drawn.has(pixel)) fill(card, 1);
      drawn.add(pixel);
    }
  }
  const highlight = (name: string, ids: Iterable<string | undefined>) => {
    pen.fillStyle = colour(name);
    for (const id of ids) {
      const placed = shown.find(id);
      if (placed) fill(placed.card, 4);
    }
  };
  for (const [id, { heat }] of overlay.value.marks) {
    if (!heat) continue;
    pen.globalAlpha = 0.25 + 0.35 * heat;
    highlight("running", [id]);
  }
  pen.globalAlpha = 1;
  const running = [...overlay.value.marks].filter(([, mark]) => mark.state === "running").map(([id]) => id);
  const broken = [...problemsByPart.value].filter(([, problems]) => worstOf(problems) === "error").map(([id]) => id);
  const brokenBeneath = shown.cards
    .filter((card) => card.hidden && worstOf(problemsFoldedInto(card)) === "error")
    .map(({ node }) => node.id);
  highlight("running", running);
  highlight("error", [...broken, ...brokenBeneath]);
  highlight("accent", selected.value);
}

/** Writes on each shape as much of its node's title as fits. */
function paintNames(pen: Pen, shown: Outline, inView: Box, scale: Point): void {
  const letterWidth = 5.2;
  pen.scale(1 / scale.x, 1 / scale.y);
  Object.assign(pen, { font: "9px Inter, system-ui, sans-serif", textAlign: "center", textBaseline: "middle", fillStyle: colour("text") });
  for (const card of shown.cards) {
    const letters = Math.floor((card.w * scale.x) / letterWidth);
    if (letters < 5 || !overlaps(card, inView)) continue;
    pen.fillText(card.node.title.slice(0, letters), (card.x + card.w / 2) * scale.x, (card.y + card.h / 2) * scale.y, card.w * scale.x);
  }
}
