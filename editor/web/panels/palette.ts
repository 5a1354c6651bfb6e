// The Palette panel: every type, to click or to drag onto the canvas.

import { add, type Offer, offers } from "../actions/add.ts";
import { canEdit } from "../actions/selection.ts";
import { panels } from "../app/slots.ts";
import { dragOntoCanvas } from "../canvas/drop.ts";
import { arrowThroughRows, emptyNote } from "../ui/controls.ts";
import { type Content, h } from "../ui/dom.ts";
import { followPress } from "../ui/drag.ts";
import { icon, iconOf } from "../ui/icons.ts";
import { matching } from "../ui/picker.ts";
import { Signal } from "../ui/signal.ts";

const filter = new Signal("");

function row(offer: Offer): Content {
  const drag = () => dragOntoCanvas(offer.label, offer.kind, new Set(), (to) => add(offer, to));
  return h(
    "button.row.offer",
    {
      key: offer.label,
      title: `${offer.label}, a ${offer.kind}\n${offer.detail ?? ""}`,
      disabled: !canEdit(),
      "aria-label": offer.label,
      "aria-description": offer.detail,
      "data-kind": offer.kind,
      onpointerdown: (press) => press.button === 0 && canEdit() && followPress(press, drag, () => add(offer)),
      onclick: (event) => event.detail === 0 && add(offer), // by keyboard
    },
    icon(iconOf(offer)),
    h("span.label", {}, offer.label),
    h("span.detail", {}, offer.detail),
  );
}

panels.add({
  title: "Palette",
  area: "left",
  content() {
    const found = matching(offers(), filter.value.trim());
    const groups = Map.groupBy(found, (offer) => (filter.value ? "Matches" : (offer.category ?? "Other")));
    return h(
      "div.rows",
      { onkeydown: arrowThroughRows },
      h(
        "div.filter",
        {},
        h("input", {
          type: "search",
          placeholder: "Filter",
          "aria-label": "Filter the palette",
          value: filter.value,
          oninput: (_, box) => (filter.value = box.value),
        }),
      ),
      [...groups].map(([heading, members]) =>
        h("div", { key: heading, role: "group", "aria-label": heading }, h("h3", {}, heading), members.map(row)),
      ),
      found.length === 0 && emptyNote(filter.value ? "Nothing matches." : "Open a tree to see what it can use."),
    );
  },
});
