// Searching, help, and the other commands about the editor as a whole.

import { addCommand, commands, grouped, isEnabled, keyLabel, shortcutOf } from "../app/commands.ts";
import { goTo } from "../app/navigation.ts";
import { look } from "../app/server.ts";
import { openTree, titleOf, workspace } from "../app/state.ts";
import { toggleTheme } from "../app/theme.ts";
import { stage } from "../canvas/camera.ts";
import { openSelectionMenu } from "../canvas/pointer.ts";
import type { Hit } from "../protocol.ts";
import { inform } from "../ui/dialog.ts";
import { count, h } from "../ui/dom.ts";
import { type Choice, matching, pick } from "../ui/picker.ts";

const common = { group: "General", anywhere: true };

function hitChoice(hit: Hit): Choice {
  const run = () => {
    stage.focus();
    goTo(hit.tree, hit.id);
  };
  const isTree = hit.id === undefined;
  return {
    label: hit.title,
    detail: hit.detail,
    icon: hit.kind ?? "subtree",
    kind: hit.kind,
    aside: isTree ? hit.file : `${titleOf(hit.tree)} · ${hit.file}`,
    run,
  };
}

async function find(text: string): Promise<Choice[]> {
  const found = await look("search", { text, tree: openTree.value });
  const choices = found?.hits.map(hitChoice) ?? [];
  if (found?.more)
    choices.push({ label: `${count(found.more, "more result")}: type more to narrow them down`, icon: "more", run: search.run });
  return choices;
}

function allTrees(): Choice[] {
  return (
    workspace.value?.files.flatMap((file) => file.trees.map(({ name, title }) => hitChoice({ file: file.path, tree: name, title }))) ?? []
  );
}

export const search = addCommand({
  ...common,
  title: "Search all files",
  icon: "search",
  keys: ["Mod+F", "Mod+P", "/"],
  run: () => pick("Search names, types, keys and notes", (text) => (text ? find(text) : allTrees())),
});

export const findCommand = addCommand({
  ...common,
  title: "Run a command",
  icon: "command",
  keys: ["Mod+K"],
  run() {
    const offered = commands.filter((command) => isEnabled(command) && !command.keys?.[0]?.includes("Arrow"));
    const choices = offered.map(
      (command): Choice => ({ label: command.title, icon: command.icon ?? "command", aside: shortcutOf(command), run: command.run }),
    );
    pick("Run a command", (text) => matching(choices, text));
  },
});

export const switchTheme = addCommand({ ...common, title: "Switch between dark and light", icon: "theme", run: toggleTheme });

addCommand({ title: "Open the selection's menu", group: "General", keys: ["Shift+F10", "ContextMenu"], run: openSelectionMenu });

addCommand({
  ...common,
  title: "Go to the next panel",
  keys: ["F6"],
  run() {
    const regions = [...document.querySelectorAll<HTMLElement>(".area, .stage")].filter((region) => region.offsetWidth > 0);
    const next = regions[(regions.findIndex((region) => region.contains(document.activeElement)) + 1) % regions.length];
    (next === stage ? stage : next?.querySelector<HTMLElement>(".tab[aria-selected=true]"))?.focus();
  },
});

const gestures = [
  ["Pan", "Drag the background"],
  ["Zoom", "Wheel"],
  ["Reorder or reparent", "Drag a part"],
  ["Select several", "Shift+click, Shift+drag"],
  ["Step into a subtree", "Double-click"],
];

export const showShortcuts = addCommand({
  ...common,
  title: "List the shortcuts",
  icon: "help",
  keys: ["?", "F1"],
  run() {
    const row = (title: string, keys: string[]) =>
      h(
        "div",
        {},
        h("dt", {}, title),
        h(
          "dd",
          {},
          keys.map((text) => h("kbd", {}, text)),
        ),
      );
    // The four commands of a set of arrow keys share a row.
    const listed = commands.filter(({ keys }) => keys && !/Arrow(Down|Left|Right)/.test(keys[0] ?? ""));
    const sections = [...grouped(listed)].map(([group, members]) => {
      const rows = members.map(({ title, keys = [] }) => {
        const isArrows = keys[0]?.endsWith("ArrowUp");
        return row(
          isArrows ? title.replace(/ up$/, "") : title,
          keys.slice(0, 2).map((text) => keyLabel(text.replace("ArrowUp", "Arrows"))),
        );
      });
      return h("section", {}, h("h3", {}, group), h("dl", {}, rows));
    });
    const mouse = h(
      "section",
      {},
      h("h3", {}, "Mouse"),
      h(
        "dl",
        {},
        gestures.map(([title = "", how]) => h("div", {}, h("dt", {}, title), h("dd.faint", {}, how))),
      ),
    );
    inform("Shortcuts", "shortcuts", h("div.sections", {}, sections, mouse));
  },
});
