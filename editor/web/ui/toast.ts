import { button, iconButton } from "./controls.ts";
import { element, h, live } from "./dom.ts";
import { icon } from "./icons.ts";
import { Signal } from "./signal.ts";

interface Toast {
  message: string;
  tone?: "info" | "error";
  action?: { label: string; run(): void };
}

const shown = new Signal<Toast | undefined>(undefined);

/** Says something briefly, in place of what was said before. An error with an action stays until it is answered. */
export function toast(said: Toast): void {
  shown.value = said;
  if (said.tone === "error" && said.action) return;
  setTimeout(() => shown.value === said && dismiss(), said.tone === "error" ? 10_000 : 5000);
}

function dismiss(): void {
  shown.value = undefined;
}

export const toasts = live(element("div.toasts", { role: "status" }), () => {
  if (!shown.value) return undefined;
  const { message, tone = "info", action } = shown.value;
  const act = () => {
    dismiss();
    action?.run();
  };
  return h(
    "div.toast",
    {},
    icon(tone),
    h("span.grow", {}, message),
    action && button(action.label, act),
    iconButton("close", "Dismiss", dismiss),
  );
});
