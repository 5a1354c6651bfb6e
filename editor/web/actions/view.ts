import { sidesHidden } from "../app/areas.ts";
import { addCommand } from "../app/commands.ts";
import { loadAndSelect } from "../app/navigation.ts";
import { inTurn } from "../app/queue.ts";
import { current, folded, load, outline, selection, sideways } from "../app/state.ts";
import { camera, fit, frameTree, zoomTo } from "../canvas/camera.ts";
import type { Card } from "../protocol.ts";
import { flush } from "../ui/signal.ts";

/** Changes which nodes are folded. A selection that is folded away passes to the node that hides it. */
function refold(change: () => void): Promise<void> {
  return inTurn(async () => {
    const [shown, from] = [outline.value, current()];
    if (!shown) return;
    change();
    await load(shown.tree);
    const hider = from && !current() && shown.ancestors(from.card).find(({ node }) => outline.value?.find(node.id));
    if (hider) selection.value = [hider.node.id];
  });
}

function flip(cards: Card[]): void {
  for (const { node } of cards) {
    if (!folded.delete(node.id) && node.kind === "composite") folded.add(node.id);
  }
}

export function toggleFold(cards: Card[]): void {
  refold(() => flip(cards));
}

const group = "View";
const hasTree = () => outline.value !== undefined;

addCommand({
  title: "Fold or unfold",
  group,
  icon: "fold",
  keys: ["C"],
  inMenu: true,
  enabled: () => current()?.card.node.kind === "composite",
  run: () => refold(() => flip(outline.value?.outermost(selection.value).map(({ card }) => card) ?? [])),
});

export const foldAll = addCommand({
  title: "Fold or unfold all",
  group,
  icon: "fold",
  keys: ["Shift+C"],
  enabled: hasTree,
  async run() {
    await refold(() => {
      const cards = outline.value?.cards ?? [];
      if (cards.some((card) => card.hidden)) folded.clear();
      else flip(cards.slice(1));
    });
    flush();
    frameTree();
  },
});

export const turnLayout = addCommand({
  title: "Lay out from left to right",
  group,
  icon: "sideways",
  keys: ["L"],
  run() {
    sideways.value = !sideways.value;
    inTurn(() => loadAndSelect(outline.value?.tree, selection.value));
  },
});

export const hidePanels = addCommand({
  title: "Hide or show the side panels",
  group,
  icon: "wide",
  keys: ["H"],
  run: () => (sidesHidden.value = !sidesHidden.value),
});

export const fitTree = addCommand({ title: "Fit the tree", group, icon: "fit", keys: ["F"], enabled: hasTree, run: fit });
export const zoomIn = addCommand({ title: "Zoom in", group, icon: "plus", keys: ["+", "="], run: () => zoomTo(camera.value.zoom * 1.25) });
export const zoomOut = addCommand({ title: "Zoom out", group, icon: "minus", keys: ["-"], run: () => zoomTo(camera.value.zoom / 1.25) });
addCommand({ title: "Zoom to 100%", group, keys: ["0"], run: () => zoomTo(1) });
