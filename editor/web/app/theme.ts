import { derived, remembered, Signal } from "../ui/signal.ts";

const systemIsLight = matchMedia("(prefers-color-scheme: light)");
const system = new Signal(systemIsLight.matches ? "light" : "dark");
systemIsLight.addEventListener("change", () => {
  system.value = systemIsLight.matches ? "light" : "dark";
});

/** Empty while the page follows the system. */
const chosen = remembered("theme", "");

const palette = derived(() => {
  document.documentElement.dataset.theme = chosen.value || system.value;
  return new Map<string, string>();
});

export function toggleTheme(): void {
  const next = (chosen.value || system.value) === "dark" ? "light" : "dark";
  chosen.value = next === system.value ? "" : next;
}

/** The value of one of the style sheet's colours, for drawing on a canvas. */
export function colour(name: string): string {
  const value = palette.value.get(name) ?? getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);
  palette.value.set(name, value);
  return value;
}
