// Puts the canvas together, and keeps the camera steady while the tree changes under it.

import { spotlight } from "../app/navigation.ts";
import type { Outline } from "../app/outline.ts";
import { outline, selection } from "../app/state.ts";
import type { Id } from "../protocol.ts";
import { element, h, live } from "../ui/dom.ts";
import { watch, watchLazily } from "../ui/signal.ts";
import { arrows } from "./arrows.ts";
import {
  CARD_ZOOM,
  type Camera,
  camera,
  DETAIL_ZOOM,
  frameTree,
  overlaps,
  pan,
  refit,
  reveal,
  scaleAt,
  showsAll,
  stage,
  stageSize,
  view,
} from "./camera.ts";
import { elementId, visibleCards } from "./cards.ts";
import { guide } from "./drop.ts";
import { paintBackdrop } from "./paint.ts";
import { listenToPointer } from "./pointer.ts";

export function canvas(): HTMLElement {
  followOutline();
  const backdrop = element("canvas", { "aria-hidden": true });
  const cards = live(element("div", { role: "none" }), visibleCards);
  const above = live(element("div.above", { "aria-hidden": true }), () => {
    const box = guide.value;
    const style = box && { left: `${box.x}px`, top: `${box.y}px`, width: `${box.w}px`, height: `${box.h}px` };
    return [arrows(), box && h("div", { class: box.look, style })];
  });
  const world = element("div.world", { role: "none" }, cards, above);
  stage.append(backdrop, world);

  watchLazily(requestAnimationFrame, () => paintBackdrop(backdrop));
  watch(() => {
    const { x, y, zoom } = camera.value;
    world.style.setProperty("--zoom", String(zoom));
    cards.classList.toggle("unseen", zoom < CARD_ZOOM);
    world.classList.toggle("distant", zoom < DETAIL_ZOOM);
    world.style.transform = `translate(${Math.round(x)}px, ${Math.round(y)}px) scale(${scaleAt(zoom).x}, ${scaleAt(zoom).y})`;
  });
  watch(() => {
    const id = selection.value.at(-1);
    stage.setAttribute("aria-activedescendant", id === undefined ? "" : elementId(id));
    stage.setAttribute("aria-label", `Tree ${outline.value?.tree ?? ""}`);
    stage.classList.toggle("sideways", outline.value?.sideways === true);
  });
  listenToPointer();
  return stage;
}

function followOutline(): void {
  const cameras = new Map<string, Camera>();
  let before: Outline | undefined;
  let shown: { id: Id } | undefined;
  let size = stageSize.peek();
  watch(() => {
    const now = outline.value;
    const wanted = spotlight.value;
    if (stageSize.value.w === 0) return;
    if (now && before?.tree === now.tree && before.sideways === now.sideways && before.cards.length > 0) {
      const wasWhole = showsAll(before.drawing, size);
      holdStill(before, now);
      if (wasWhole && !showsAll(now.drawing, stageSize.value)) refit();
    } else if (now) {
      if (before) cameras.set(`${before.sideways} ${before.tree}`, camera.peek());
      const last = before?.tree === now.tree ? undefined : cameras.get(`${now.sideways} ${now.tree}`);
      if (last) camera.value = last;
      else frameTree();
    }
    const lit = wanted !== shown && now?.find(wanted?.id);
    if (lit) reveal(lit.card);
    [before, shown, size] = [now, wanted, stageSize.value];
  });
}

/** A new layout moves every card. This pans so that the one that the user is looking at stays where it was. */
function holdStill(before: Outline, now: Outline): void {
  if (before === now) return;
  const [seen, scale] = [view(camera.peek()), scaleAt(camera.peek().zoom)];
  const chosen = now.find(selection.peek().at(-1))?.card;
  const changedFold = now.cards.filter((card) => card.hidden !== before.find(card.node.id)?.card.hidden);
  const candidates = [...changedFold, ...(chosen ? now.ancestors(chosen).slice(0, 1) : []), ...now.cards];
  for (const card of candidates) {
    const was = before.find(card.node.id)?.card;
    if (!was || !overlaps(was, seen)) continue;
    pan((was.x + was.w / 2 - card.x - card.w / 2) * scale.x, (was.y - card.y) * scale.y);
    return;
  }
  frameTree();
}
