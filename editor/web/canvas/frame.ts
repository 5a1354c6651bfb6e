// What surrounds the canvas: the trail and the tools above it, the banners, and what it says when it has nothing to show.

import { addDecorator, addNode, addService } from "../actions/add.ts";
import { importFile, newTree, startWithExample } from "../actions/files.ts";
import { fitTree, foldAll, turnLayout, zoomIn, zoomOut } from "../actions/view.ts";
import { commandButton, isEnabled, shortcutOf } from "../app/commands.ts";
import { stepOut, trail } from "../app/navigation.ts";
import { banners } from "../app/slots.ts";
import { outline, sideways, titleOf, workspace } from "../app/state.ts";
import { button } from "../ui/controls.ts";
import { type Content, element, h, live } from "../ui/dom.ts";
import { icon } from "../ui/icons.ts";
import { derived } from "../ui/signal.ts";
import { camera, zoomTo } from "./camera.ts";
import { canvas } from "./canvas.ts";
import { minimap } from "./minimap.ts";

const zoomLabel = derived(() => (camera.value.zoom < 0.01 ? "<1%" : `${Math.round(100 * camera.value.zoom)}%`));

export function canvasFrame(): HTMLElement {
  return element(
    "main",
    {},
    live(element("header"), () => outline.value && [crumbs(), tools()]),
    live(element("div.banners"), () => banners.all.map((banner) => banner())),
    element("div.viewport", {}, canvas(), minimap(), live(element("div.invitation"), invitation)),
  );
}

function crumbs(): Content {
  return h(
    "nav.crumbs",
    { "aria-label": "Subtrees stepped into" },
    trail.value.map((call, depth) => [h("button.crumb", { onclick: () => stepOut(depth) }, titleOf(call.tree)), icon("right")]),
    h("h1", {}, titleOf(outline.value?.tree ?? "")),
    h("span.faint", {}, outline.value?.drawing.locked ?? outline.value?.drawing.file),
  );
}

function tools(): Content {
  return h(
    "div.tools",
    { role: "group", "aria-label": "Canvas" },
    h(
      "button.tool.worded",
      { title: `${addNode.title} (${shortcutOf(addNode)})`, disabled: !isEnabled(addNode), onclick: addNode.run },
      icon("plus"),
      "Add",
    ),
    [addDecorator, addService].map((command) => commandButton(command)),
    h("span.rule"),
    commandButton(foldAll),
    commandButton(turnLayout, { "aria-pressed": sideways.value }),
    h("span.rule"),
    commandButton(zoomOut),
    h(
      "button.tool.zoom",
      { title: "Zoom to 100% (0)", "aria-label": `Zoom is ${zoomLabel.value}: reset`, onclick: () => zoomTo(1) },
      zoomLabel.value,
    ),
    commandButton(zoomIn),
    commandButton(fitTree),
  );
}

function invitation(): Content {
  if (!workspace.value || outline.value?.cards.length) return undefined;
  if (outline.value) return [h("h2", {}, "This tree has no root"), button("Add a node", addNode.run, { class: "primary" })];
  const hasFiles = workspace.value.files.length > 0;
  return [
    h("img", { src: "icon.svg", alt: "", width: 44, height: 44 }),
    h("h2", {}, hasFiles ? "No tree to show yet" : "This folder has no trees yet"),
    h("p", {}, "The starter is a small guard that you can take apart. Every edit is saved at once, as YAML, in"),
    h("code", {}, workspace.value.folder),
    h(
      "div.buttons",
      {},
      button("Open the starter tree", startWithExample, { class: "primary" }),
      button("New tree", newTree.run),
      button("Import", importFile.run),
    ),
    h("p.faint", {}, "Or drop a behavior3 or BehaviorTree.CPP file here."),
  ];
}
