// Which part of the drawing the canvas shows.

import type { Box } from "../app/outline.ts";
import { outline } from "../app/state.ts";
import type { Drawing } from "../protocol.ts";
import { element } from "../ui/dom.ts";
import type { Point } from "../ui/menu.ts";
import { Signal } from "../ui/signal.ts";

/** A point of the drawing is at `point × scaleAt(zoom) + (x, y)` on the stage. */
export interface Camera extends Point {
  zoom: number;
}

/** Below this zoom no text can be read, and cards are drawn as plain shapes. */
export const CARD_ZOOM = 0.35;
/** Below this one, cards show only their names. */
export const DETAIL_ZOOM = 0.55;
export const READABLE_ZOOM = 0.8;
const LEAST_EVEN_ZOOM = 0.1;
const MARGIN = 28;
/** The largest that the minimap gets, in the lower right corner. */
export const MINIMAP = { w: 148, h: 80 };

export const stage = element("div.stage", { role: "tree", tabindex: 0, "aria-label": "Tree", "aria-multiselectable": true });
export const camera = new Signal<Camera>({ x: 0, y: 0, zoom: 1 });
export const stageSize = new Signal({ w: 0, h: 0 });

new ResizeObserver(() => {
  stageSize.value = { w: stage.clientWidth, h: stage.clientHeight };
}).observe(stage);

/** A huge tree is hundreds of times wider than it is deep. Its levels stop shrinking at some point, or the whole would be a line. */
export function scaleAt(zoom: number): Point {
  const shown = outline.peek();
  if (!shown || zoom >= CARD_ZOOM || fittingZoom() >= LEAST_EVEN_ZOOM) return { x: zoom, y: zoom };
  const { w, h } = stageSize.peek();
  const levelsFit = 0.8 * (shown.sideways ? w / shown.drawing.width : h / shown.drawing.height);
  const deep = Math.max(zoom, Math.min(CARD_ZOOM, levelsFit));
  return shown.sideways ? { x: deep, y: zoom } : { x: zoom, y: deep };
}

export function onStage(event: MouseEvent): Point {
  const { left, top } = stage.getBoundingClientRect();
  return { x: event.clientX - left, y: event.clientY - top };
}

export function inDrawing(event: MouseEvent): Point {
  const { x, y, zoom } = camera.value;
  const point = onStage(event);
  const scale = scaleAt(zoom);
  return { x: (point.x - x) / scale.x, y: (point.y - y) / scale.y };
}

/** The part of the drawing that is in view. */
export function view({ x, y, zoom } = camera.value): Box {
  const scale = scaleAt(zoom);
  return { x: -x / scale.x, y: -y / scale.y, w: stageSize.value.w / scale.x, h: stageSize.value.h / scale.y };
}

export function overlaps(a: Box, b: Box, margin = 0): boolean {
  return a.x - margin <= b.x + b.w && b.x <= a.x + a.w + margin && a.y - margin <= b.y + b.h && b.y <= a.y + a.h + margin;
}

export function pan(dx: number, dy: number): void {
  const { x, y, zoom } = camera.peek();
  camera.value = { x: x + dx, y: y + dy, zoom };
}

/** Zooms, and keeps one point of the stage still: its middle, unless told. */
export function zoomTo(wanted: number, still: Point = { x: stageSize.peek().w / 2, y: stageSize.peek().h / 2 }): void {
  const old = camera.peek();
  const zoom = Math.max(Math.min(LEAST_EVEN_ZOOM, fittingZoom()), Math.min(wanted, 2));
  const [from, to] = [scaleAt(old.zoom), scaleAt(zoom)];
  camera.value = { x: still.x - ((still.x - old.x) * to.x) / from.x, y: still.y - ((still.y - old.y) * to.y) / from.y, zoom };
}

export function centreOn(point: Point, zoom = camera.peek().zoom): void {
  const scale = scaleAt(zoom);
  camera.value = { x: stageSize.peek().w / 2 - point.x * scale.x, y: stageSize.peek().h / 2 - point.y * scale.y, zoom };
}

function fittingZoom(): number {
  const { width = 1, height = 1 } = outline.peek()?.drawing ?? {};
  return Math.max(0.0001, Math.min(1, (stageSize.peek().w - 2 * MARGIN) / width, (stageSize.peek().h - 2 * MARGIN) / height));
}

export function fit(): void {
  const { width = 0, height = 0 } = outline.peek()?.drawing ?? {};
  centreOn({ x: width / 2, y: height / 2 }, fittingZoom());
}

/** Whether the whole of a drawing is on a stage of this size. */
export function showsAll({ width, height }: Drawing, size: { w: number; h: number }, { x, y, zoom } = camera.peek()): boolean {
  const scale = scaleAt(zoom);
  return x >= 0 && y >= 0 && x + width * scale.x <= size.w && y + height * scale.y <= size.h;
}

/** Brings back all of a tree that has outgrown the stage, unless its descriptions would then be too small to read. */
export function refit(): void {
  if (fittingZoom() >= DETAIL_ZOOM) frameTree();
}

/** The first view of a tree: all of it if that can be read, and otherwise its root. */
export function frameTree(): void {
  const shown = outline.peek();
  const root = shown?.cards[0];
  if (!shown || !root) return;
  const { width, height } = shown.drawing;
  const fits = fittingZoom() >= DETAIL_ZOOM;
  centreOn(
    fits ? { x: width / 2, y: height / 2 } : { x: root.x + root.w / 2, y: root.y + root.h / 2 },
    fits ? fittingZoom() : READABLE_ZOOM,
  );
  camera.value = { ...camera.peek(), [shown.sideways ? "x" : "y"]: MARGIN };
}

function isWhole(): boolean {
  const shown = outline.peek();
  return shown !== undefined && showsAll(shown.drawing, stageSize.peek());
}

/** Pans as little as it takes to show a box, or goes right to it if it is far off or too small to read. */
export function reveal(box: Box): void {
  const { x, y, zoom } = camera.peek();
  const shortfall = (start: number, length: number, room: number) => Math.max(MARGIN - start, Math.min(0, room - MARGIN - start - length));
  const dx = shortfall(box.x * zoom + x, box.w * zoom, stageSize.peek().w);
  const isOverMinimap = (box.x + box.w) * zoom + x + dx > stageSize.peek().w - MINIMAP.w - MARGIN && !isWhole();
  const dy = shortfall(box.y * zoom + y, box.h * zoom, stageSize.peek().h - (isOverMinimap ? MINIMAP.h : 0));
  const isFar = Math.abs(dx) > stageSize.peek().w / 2 || Math.abs(dy) > stageSize.peek().h / 2;
  if (zoom < CARD_ZOOM || isFar) centreOn({ x: box.x + box.w / 2, y: box.y + box.h / 2 }, zoom < CARD_ZOOM ? READABLE_ZOOM : zoom);
  else pan(dx, dy);
}
