import { element, h } from "./dom.ts";
import { type Icon, icon } from "./icons.ts";

export interface MenuItem {
  label: string;
  icon?: Icon;
  shortcut?: string;
  /** Makes it one of a set of choices. */
  checked?: boolean;
  run(): void;
}

export interface Point {
  x: number;
  y: number;
}

/** Opens a menu at a point or under an element. A line parts the groups. */
export function openMenu(at: Point | Element, ...groups: MenuItem[][]): void {
  const opener = document.activeElement as HTMLElement | null;
  const close = () => {
    menu.hidePopover();
    opener?.focus();
  };
  const row = (item: MenuItem) =>
    h(
      "button.row",
      {
        role: item.checked === undefined ? "menuitem" : "menuitemradio",
        "aria-checked": item.checked,
        onpointermove: (_, self) => self.focus(),
        onclick() {
          close();
          item.run();
        },
      },
      item.icon ? icon(item.icon) : h("span.icon"),
      h("span.grow", {}, item.label),
      item.checked && icon("check"),
      item.shortcut && h("span.faint", { "aria-hidden": true }, item.shortcut),
    );
  const onkeydown = (event: KeyboardEvent) => {
    const rows = [...menu.querySelectorAll("button")];
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    event.stopPropagation();
    if (step) rows.at((rows.indexOf(event.target as HTMLButtonElement) + step) % rows.length)?.focus();
    else if (event.key === "Escape" || event.key === "Tab") close();
    else return;
    event.preventDefault();
  };
  const sections = groups.filter((items) => items.length > 0).map((items) => h("div", { role: "group" }, items.map(row)));
  const menu = element(
    "div.menu",
    { popover: "manual", role: "menu", onkeydown, oncontextmenu: (event) => event.preventDefault() },
    sections,
  );
  // It is dismissed by focus, since the browser's own way would close it when the right button that opened it is let go.
  menu.addEventListener("focusout", (event) => {
    if (!menu.contains(event.relatedTarget as Node | null)) setTimeout(() => menu.remove());
  });
  document.body.append(menu);
  menu.showPopover();
  placeNear(menu, at);
  menu.querySelector("button")?.focus();
}

/** Puts a floating element at a point or under an element, and within the window. */
export function placeNear(floating: HTMLElement, at: Point | Element): void {
  const anchor = at instanceof Element ? at.getBoundingClientRect() : new DOMRect(at.x, at.y, 0, 0);
  const fitsBelow = anchor.bottom + floating.offsetHeight + 8 < innerHeight;
  floating.style.left = `${Math.max(4, Math.min(anchor.left, innerWidth - floating.offsetWidth - 8))}px`;
  floating.style.top = `${Math.max(4, fitsBelow ? anchor.bottom + 2 : anchor.top - floating.offsetHeight - 2)}px`;
}
