// What lies behind the cards: lines, shading, and the cards themselves as plain shapes when they are too small to read.

import type { Box, Outline } from "../app/outline.ts";
import { outline } from "../app/state.ts";
import { colour } from "../app/theme.ts";
import type { Card } from "../protocol.ts";
import { CARD_ZOOM, camera, overlaps, stageSize, view } from "./camera.ts";
import { overlay, problemsByPart, reach, selected } from "./marks.ts";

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
  const inView = view();
  pen.translate(Math.round(x), Math.round(y));
  pen.scale(zoom, zoom);

  paintReach(pen, shown);
  paintLines(pen, shown, inView, zoom);
  if (zoom < CARD_ZOOM) paintShapes(pen, shown, inView, zoom);
}

/** With x and y swapped, a sideways tree is a top-down one. */
function upright(shown: Outline, box: Box): Box {
  return shown.sideways ? { x: box.y, y: box.x, w: box.h, h: box.w } : box;
}

/** Shades what the selected observer can abort: in each row, a band behind its cards that reaches down to their children. */
function paintReach(pen: Pen, shown: Outline): void {
  for (const [mode, reached] of Map.groupBy(reach.value.cards, ([, mode]) => mode)) {
    const rows = Map.groupBy(
      reached.map(([card]) => card),
      (card) => shown.ancestors(card).length,
    );
    pen.beginPath();
    for (const cards of rows.values()) {
      const boxes = cards.map((card) => upright(shown, card));
      const below = cards.flatMap((card) => shown.children(card).slice(0, 1)).map((child) => upright(shown, child).y);
      const [left, right] = [Math.min(...boxes.map(({ x }) => x)) - 10, Math.max(...boxes.map(({ x, w }) => x + w)) + 10];
      const [top, bottom] = [Math.min(...boxes.map(({ y }) => y)) - 21, Math.max(...boxes.map(({ y, h }) => y + h + 12), ...below)];
      const band = upright(shown, { x: left, y: top, w: right - left, h: bottom - top });
      pen.roundRect(band.x, band.y, band.w, band.h, 10);
    }
    pen.fillStyle = colour(`reach-${mode}`);
    pen.fill();
  }
}

/** Lines run at right angles: from the parent to a rail in front of its children, along it, and on to each child. */
function paintLines(pen: Pen, shown: Outline, inView: Box, zoom: number): void {
  const turn = (box: Box) => upright(shown, box);
  const seen = turn(inView);
  const clamp = (x: number) => Math.max(seen.x - 10, Math.min(x, seen.x + seen.w + 10));
  const bar = (x: number, y: number, w: number, h: number) => (shown.sideways ? pen.fillRect(y, x, h, w) : pen.fillRect(x, y, w, h));
  const join = (parent: Card, children: Card[], width: number) => {
    const [from, first, last] = [parent, children[0], children.at(-1)].map((card) => card && turn(card));
    if (!from || !first || !last) return;
    const middle = (box: Box) => box.x + box.w / 2 - width / 2;
    const [left, right] = [Math.min(middle(from), middle(first)), Math.max(middle(from), middle(last))];
    const rail = first.y - 26;
    if (!overlaps({ x: left, y: from.y, w: right - left, h: first.y - from.y }, seen, width)) return;
    bar(middle(from), from.y + from.h, width, rail - from.y - from.h);
    bar(clamp(left), rail, clamp(right) - clamp(left) + width, width);
    const legsShow = zoom > 0.04;
    for (const child of legsShow ? children : []) bar(middle(turn(child)), rail, width, turn(child).y - rail);
  };

  pen.fillStyle = colour("wire");
  for (const card of shown.cards) {
    if (card.node.kind === "composite") join(card, shown.children(card), Math.max(1.5, 1 / zoom));
  }
  pen.fillStyle = colour("running");
  for (const [id, mark] of overlay.value.marks) {
    const placed = mark.state === "running" ? shown.find(id) : undefined;
    const parent = placed && placed.part === placed.card.node && shown.parent(placed.card);
    if (parent) join(parent, [placed.card], Math.max(3.5, 2 / zoom));
  }
}

/** Draws each card as a rectangle of its kind's colour, and over them those that run, have a problem or are selected. */
export function paintShapes(pen: Pen, shown: Outline, inView: Box, zoom: number): void {
  const fill = (box: Box, least: number) => pen.fillRect(box.x, box.y, Math.max(box.w, least / zoom), Math.max(box.h, least / zoom));
  for (const kind of ["composite", "task"]) {
    pen.fillStyle = colour(`${kind}-shape`);
    for (const card of shown.cards) {
      if (card.node.kind === kind && overlaps(card, inView)) fill(card, 1);
    }
  }
  const highlight = (name: string, ids: Iterable<string | undefined>) => {
    pen.fillStyle = colour(name);
    for (const id of ids) {
      const placed = shown.find(id);
      if (placed) fill(placed.card, 4);
    }
  };
  const running = [...overlay.value.marks].filter(([, mark]) => mark.state === "running").map(([id]) => id);
  const broken = [...problemsByPart.value]
    .filter(([, problems]) => problems.some(({ severity }) => severity === "error"))
    .map(([id]) => id);
  highlight("running", running);
  highlight("error", broken);
  highlight("accent", selected.value);
}
