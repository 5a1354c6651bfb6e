// The groups of tabs round the canvas.

import { iconButton } from "../ui/controls.ts";
import { element, h, live } from "../ui/dom.ts";
import { flush, remembered, Signal } from "../ui/signal.ts";
import { type Area, type Panel, panels } from "./slots.ts";

const fronts = remembered<Partial<Record<Area, string>>>("tabs", {});
const collapsed = remembered<Partial<Record<Area, boolean>>>("collapsed", { dock: true });
export const sidesHidden = new Signal(false);

/** Brings a panel to the front, by its title. */
export function showPanel(title: string): void {
  const area = panels.all.find((panel) => panel.title === title)?.area;
  if (!area) return;
  fronts.value = { ...fronts.value, [area]: title };
  collapsed.value = { ...collapsed.value, [area]: false };
  if (area !== "dock") sidesHidden.value = false;
  flush();
}

export function areaElement(area: Area): HTMLElement {
  const collapsible = area !== "left" && area !== "right";
  return live(element("section.area", { "data-area": area, "aria-label": area === "dock" ? "Dock" : undefined }), () => {
    const here = panels.all.filter((panel) => panel.area === area && !panel.hidden?.());
    const front = here.find((panel) => panel.title === fronts.value[area]) ?? here[0];
    if (!front) return undefined;
    const open = !collapsed.value[area];
    const toggle = () => {
      collapsed.value = { ...collapsed.value, [area]: open };
    };
    const onkeydown = (event: KeyboardEvent, list: HTMLElement) => {
      const step = { ArrowRight: 1, ArrowLeft: -1 }[event.key];
      const next = step && here.at((here.indexOf(front) + step) % here.length);
      if (!next) return;
      showPanel(next.title);
      list.querySelector<HTMLElement>("[aria-selected=true]")?.focus();
    };
    const tab = (panel: Panel) =>
      h(
        "button.tab",
        {
          key: panel.title,
          role: "tab",
          "aria-selected": panel === front,
          tabindex: panel === front ? 0 : -1,
          onclick: () => showPanel(panel.title),
        },
        panel.title,
        panel.badge?.(),
      );
    return [
      h(
        "header",
        {},
        h("div.tabs", { role: "tablist", onkeydown }, here.map(tab)),
        open && front.tools?.(),
        collapsible &&
          iconButton(open ? "down" : "up", `${open ? "Hide" : "Show"} ${front.title}`, toggle, { key: "toggle", "aria-expanded": open }),
      ),
      open && h("div.panel", { key: front.title, role: "tabpanel", "aria-label": front.title }, front.content()),
    ];
  });
}
