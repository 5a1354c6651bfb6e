// The mouse on the canvas.

import { addNode } from "../actions/add.ts";
import { toggleFold } from "../actions/view.ts";
import { open } from "../actions/walk.ts";
import { isEnabled, selectionMenu } from "../app/commands.ts";
import { edit } from "../app/edits.ts";
import { isNode, type Placed, partsOf } from "../app/outline.ts";
import { current, outline, selection } from "../app/state.ts";
import { count } from "../ui/dom.ts";
import { type Drag, followPress } from "../ui/drag.ts";
import { openMenu } from "../ui/menu.ts";
import { CARD_ZOOM, camera, DETAIL_ZOOM, inDrawing, onStage, overlaps, pan, READABLE_ZOOM, stage, zoomTo } from "./camera.ts";
import { elementId } from "./cards.ts";
import { dragOntoCanvas, guide } from "./drop.ts";

export function listenToPointer(): void {
  stage.addEventListener("pointerdown", onPress);
  stage.addEventListener("wheel", onWheel, { passive: false });
  stage.addEventListener("dblclick", (event) => {
    const placed = partAt(event);
    if (!placed || handleAt(event)) return;
    if (camera.value.zoom < DETAIL_ZOOM) zoomTo(READABLE_ZOOM, onStage(event));
    else open.run();
  });
  // The right button pans, as in Unreal, so its menu waits for the release.
  stage.addEventListener("contextmenu", (event) => event.preventDefault());
}

export function openSelectionMenu(): void {
  const part = document.getElementById(elementId(current()?.part.id ?? ""));
  openMenu(part ?? stage.getBoundingClientRect(), ...selectionMenu());
}

function partAt(event: MouseEvent): Placed | undefined {
  const point = { ...inDrawing(event), w: 0, h: 0 };
  const card = outline.value?.cards.find((card) => overlaps(card, point));
  return (
    card &&
    partsOf(card)
      .map((part) => outline.value?.find(part.id))
      .find((placed) => placed && overlaps(placed, point))
  );
}

/** What the button under the pointer does, of those that hang from a card. */
function handleAt(event: MouseEvent): (() => void) | undefined {
  const handle = (event.target as Element).closest(".fold, .sprout");
  const card = outline.value?.find(handle?.parentElement?.dataset.id)?.card;
  if (!card) return undefined;
  if (handle?.matches(".fold")) return () => toggleFold([card]);
  return () => {
    selection.value = [card.node.id];
    if (isEnabled(addNode)) addNode.run();
  };
}

function onPress(press: PointerEvent): void {
  const handle = handleAt(press);
  const placed = partAt(press);
  const id = placed?.part.id;
  const isSelected = id !== undefined && selection.value.includes(id);
  const extending = press.shiftKey || press.ctrlKey || press.metaKey;
  const selectAlone = () => {
    selection.value = id === undefined ? [] : [id];
  };
  stage.focus();

  if (press.button !== 0) {
    followPress(
      press,
      () => panning(press),
      () => {
        if (press.button !== 2) return;
        if (!isSelected) selectAlone();
        openMenu({ x: press.clientX, y: press.clientY }, ...selectionMenu());
      },
    );
  } else if (handle) {
    followPress(press, () => undefined, handle);
  } else if (extending) {
    followPress(
      press,
      () => marquee(press),
      () => {
        if (id !== undefined) selection.value = isSelected ? selection.value.filter((other) => other !== id) : [...selection.value, id];
      },
    );
  } else if (placed && camera.value.zoom >= CARD_ZOOM) {
    if (!isSelected) selectAlone();
    followPress(press, () => moving(placed), selectAlone);
  } else {
    followPress(press, () => panning(press), selectAlone);
  }
}

function onWheel(event: WheelEvent): void {
  event.preventDefault();
  const pixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 32;
  const isPinch = event.ctrlKey && Math.abs(event.deltaY) < 50;
  if (event.shiftKey || Math.abs(event.deltaX) > Math.abs(event.deltaY)) pan(-(event.deltaX || event.deltaY) * pixels, 0);
  else zoomTo(camera.value.zoom * Math.exp(-event.deltaY * pixels * (isPinch ? 0.01 : 0.0015)), onStage(event));
}

function panning(press: PointerEvent): Drag {
  let last = press;
  return {
    move(event) {
      pan(event.clientX - last.clientX, event.clientY - last.clientY);
      last = event;
    },
  };
}

function marquee(press: PointerEvent): Drag {
  const start = inDrawing(press);
  const before = selection.value;
  return {
    move(event) {
      const end = inDrawing(event);
      const box = { x: Math.min(start.x, end.x), y: Math.min(start.y, end.y), w: Math.abs(end.x - start.x), h: Math.abs(end.y - start.y) };
      const inside = outline.value?.cards.filter((card) => overlaps(card, box)).map((card) => card.node.id) ?? [];
      guide.value = { ...box, look: "marquee" };
      selection.value = [...new Set([...before, ...inside])];
    },
    end() {
      guide.value = undefined;
    },
  };
}

/** Drags the part under the pointer, with the other selected parts that can go where it goes. */
function moving({ part }: Placed): Drag | undefined {
  const shown = outline.value;
  if (!shown) return undefined;
  const goesAlong = (id: string) => {
    const other = shown.find(id)?.part;
    return other && (isNode(part) ? isNode(other) : other.kind === part.kind);
  };
  const moved = shown.outermost(selection.value.filter(goesAlong));
  const ids = moved.map((placed) => placed.part.id);
  const carried = new Set(isNode(part) ? moved.flatMap(({ card }) => shown.branch(card)) : []);
  const label = ids.length > 1 ? count(ids.length, isNode(part) ? "node" : part.kind) : part.title;
  return dragOntoCanvas(label, part.kind, carried, (to) => {
    // In front of one of the moved parts means in front of the next that stays.
    const next = shown.find(to.before);
    const row = next ? shown.siblings(next) : [];
    const before = next && row.slice(row.indexOf(next.part)).find(({ id }) => !ids.includes(id))?.id;
    edit([{ op: "move", tree: shown.tree, ids, to: { parent: to.parent, before } }]);
  });
}
