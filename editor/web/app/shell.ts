// The window's layout, and its top bar.

import { findCommand, search, showShortcuts, switchTheme } from "../actions/general.ts";
import { redo, undo } from "../actions/structure.ts";
import { hidePanels } from "../actions/view.ts";
import { canvasFrame } from "../canvas/frame.ts";
import { type Content, element, h, live } from "../ui/dom.ts";
import { icon } from "../ui/icons.ts";
import { watch } from "../ui/signal.ts";
import { splitter } from "../ui/splitter.ts";
import { toasts } from "../ui/toast.ts";
import { areaElement, sidesHidden } from "./areas.ts";
import { commandButton, shortcutOf } from "./commands.ts";
import { kept } from "./kept.ts";
import { waiting } from "./queue.ts";
import { online } from "./server.ts";
import { toolbarItems } from "./slots.ts";
import { workspace } from "./state.ts";

export function buildShell(): void {
  const side = (name: "left" | "right", lower: number) =>
    element(
      "aside",
      { class: name, "aria-label": `Panels at the ${name}` },
      areaElement(name),
      splitter(`${name}-lower`, `Height of the lower ${name} panel`, lower, "up"),
      areaElement(`${name}-lower`),
    );
  const middle = element("div.middle", {}, canvasFrame(), toasts, splitter("dock", "Height of the dock", 180, "up"), areaElement("dock"));
  document.body.append(
    element(
      "header.top",
      {},
      live(element("div.start"), barStart),
      live(element("div.centre"), () => toolbarItems.all.map((item) => item())),
      live(element("div.end"), barEnd),
    ),
    element(
      "div.columns",
      {},
      side("left", Math.round(0.44 * innerHeight)),
      splitter("left", "Width of the left panels", 224, "right"),
      middle,
      splitter("right", "Width of the right panels", 312, "left"),
      side("right", Math.round(0.2 * innerHeight)),
    ),
  );
  watch(() => document.body.classList.toggle("wide", sidesHidden.value));
  watch(() => document.body.setAttribute("data-busy", String(waiting.value > 0)));
}

function barStart(): Content {
  const { folder = "", undo: undoes, redo: redoes } = workspace.value ?? {};
  const titled = (verb: string, what: string | undefined, keys: string | undefined) => ({
    title: `${verb}${what ? `: ${what}` : ""} (${keys})`,
  });
  return [
    h("img", { src: "icon.svg", alt: "Kinome", width: 20, height: 20 }),
    h("strong.folder", { title: folder }, folder.split(/[\\/]/).at(-1)),
    commandButton(undo, titled("Undo", undoes, shortcutOf(undo))),
    commandButton(redo, titled("Redo", redoes, shortcutOf(redo))),
    savedState(),
  ];
}

function savedState(): Content {
  const unsaved = kept() || workspace.value?.files.some((file) => file.unsaved);
  if (unsaved || !online.value) return h("span.saved", {}, icon("warning"), unsaved ? "Not saved" : "Offline");
  return h("span.saved", { title: "Every edit is written to its file at once." }, icon("check"), "Saved");
}

function barEnd(): Content {
  return [
    h(
      "button.find",
      { onclick: search.run },
      icon("search"),
      h("span.grow", {}, "Search"),
      h("kbd", { "aria-hidden": true }, shortcutOf(search)),
    ),
    commandButton(hidePanels, { "aria-pressed": sidesHidden.value }),
    [findCommand, switchTheme, showShortcuts].map((command) => commandButton(command)),
  ];
}
