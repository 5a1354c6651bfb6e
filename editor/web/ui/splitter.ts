import { element } from "./dom.ts";
import { followPress } from "./drag.ts";
import { remembered, watch } from "./signal.ts";

const LEAST = 120;

/** A handle that resizes a pane, whose size in pixels becomes the CSS variable `--name`. `grows` is the way that makes it larger. */
export function splitter(name: string, label: string, initial: number, grows: "left" | "right" | "up"): HTMLElement {
  const size = remembered(`size.${name}`, initial);
  const sign = grows === "right" ? 1 : -1;
  const along = (event: PointerEvent) => (grows === "up" ? event.clientY : event.clientX);
  const resize = (wanted: number) => {
    size.value = Math.round(Math.max(LEAST, Math.min(wanted, grows === "up" ? innerHeight - 200 : innerWidth * 0.4)));
  };
  const handle = element("div.splitter", {
    role: "separator",
    tabindex: 0,
    "aria-label": label,
    "aria-orientation": grows === "up" ? "horizontal" : "vertical",
    ondblclick: () => resize(initial),
    onpointerdown(press) {
      const start = size.value;
      press.preventDefault();
      followPress(press, () => ({ move: (event) => resize(start + sign * (along(event) - along(press))) }));
    },
    onkeydown(event) {
      const step = { ArrowLeft: -16, ArrowUp: -16, ArrowRight: 16, ArrowDown: 16 }[event.key];
      if (step) resize(size.value + sign * step);
    },
  });
  watch(() => {
    document.documentElement.style.setProperty(`--${name}`, `${size.value}px`);
    handle.setAttribute("aria-valuenow", String(size.value));
  });
  return handle;
}
