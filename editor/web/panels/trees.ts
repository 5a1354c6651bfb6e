// The Trees panel: the folder's files, each with its trees.

import { askForTree, deleteAndSay, importFile, newFile, newTree, renameFile, renameTree } from "../actions/files.ts";
import { commandButton } from "../app/commands.ts";
import { goTo } from "../app/navigation.ts";
import { panels } from "../app/slots.ts";
import { openTree, workspace } from "../app/state.ts";
import { stage } from "../canvas/camera.ts";
import type { Problem, TreeFile } from "../protocol.ts";
import { arrowThroughRows, emptyNote, iconButton } from "../ui/controls.ts";
import { type Content, count, h, type Props } from "../ui/dom.ts";
import { icon } from "../ui/icons.ts";
import { type MenuItem, openMenu } from "../ui/menu.ts";
import { remembered, watch } from "../ui/signal.ts";
import { editText } from "./text.ts";

const closedFiles = remembered<string[]>("closed-files", []);

function problemSign(problems: Problem[]): Content {
  const errors = problems.filter(({ severity }) => severity === "error").length;
  if (problems.length === 0) return undefined;
  const severity = errors > 0 ? "error" : "warning";
  const words = count(errors || problems.length, severity);
  return h("span.sign", { role: "img", title: words, "aria-label": words }, icon(severity));
}

/** A row with a menu, whose first two items are also on F2 and Delete. */
function entry(name: string, menu: MenuItem[], props: Props<HTMLButtonElement>, ...content: Content[]): Content {
  const oncontextmenu = (event: MouseEvent) => {
    event.preventDefault();
    openMenu({ x: event.clientX, y: event.clientY }, menu);
  };
  const onkeydown = (event: KeyboardEvent) => {
    const item = menu.find(({ shortcut }) => shortcut === event.key);
    if (item) event.preventDefault();
    item?.run();
  };
  return h(
    "div.entry",
    { key: name, oncontextmenu, onkeydown },
    h("button.row", { title: name, ...props }, content),
    iconButton("more", `Actions for ${name}`, (_, self) => openMenu(self, menu), { "aria-haspopup": "menu", tabindex: -1 }),
  );
}

function treeRow({ name, title, nodes }: TreeFile["trees"][number], problems: Problem[]): Content {
  const menu: MenuItem[] = [
    { label: "Rename", icon: "pencil", shortcut: "F2", run: () => renameTree(name) },
    { label: "Delete", icon: "trash", shortcut: "Delete", run: () => deleteAndSay(title, { op: "delete-tree", tree: name }) },
  ];
  const onclick = () => {
    stage.focus();
    goTo(name);
  };
  return entry(
    title,
    menu,
    { class: "nested", "aria-label": title, "aria-current": name === openTree.value, onclick },
    icon("subtree"),
    h("span.grow", {}, title),
    problemSign(problems.filter(({ tree }) => tree === name)),
    h("span.faint.size", { title: count(nodes, "node") }, String(nodes)),
  );
}

function fileRows(file: TreeFile): Content {
  const { path, trees } = file;
  const problems = workspace.value?.problems.filter((problem) => problem.file === path) ?? [];
  const isOpen = !closedFiles.value.includes(path);
  const menu: MenuItem[] = [
    { label: "New tree here", icon: "plus", run: () => askForTree(path) },
    { label: "Edit as text", icon: "code", run: () => editText(path) },
    { label: "Rename", icon: "pencil", shortcut: "F2", run: () => renameFile(path) },
    { label: "Delete", icon: "trash", shortcut: "Delete", run: () => deleteAndSay(path, { op: "delete-file", file: path }) },
  ];
  const onclick = () => {
    if (trees.length === 0) editText(path);
    else closedFiles.value = isOpen ? [...closedFiles.value, path] : closedFiles.value.filter((other) => other !== path);
  };
  const heading = entry(
    path,
    menu,
    { class: "file", "aria-label": path, "aria-expanded": trees.length > 0 ? isOpen : undefined, onclick },
    trees.length > 0 ? icon(isOpen ? "down" : "right") : icon(file.scenario ? "flag" : "file"),
    h("span.grow", {}, path),
    file.unsaved && h("span.tag", {}, "not saved"),
    file.locked && icon("lock"),
    problemSign(isOpen ? problems.filter(({ tree }) => !tree) : problems),
  );
  return h("div", { key: path, role: "group" }, heading, isOpen && trees.map((tree) => treeRow(tree, problems)));
}

panels.add({
  title: "Trees",
  area: "left",
  tools: () => [newTree, newFile, importFile].map((command) => commandButton(command)),
  content: () =>
    workspace.value?.files.length
      ? h("div.rows", { onkeydown: arrowThroughRows }, workspace.value.files.map(fileRows))
      : emptyNote("No tree files here yet."),
});

watch(() => {
  if (openTree.value !== undefined)
    requestAnimationFrame(() => document.querySelector(".row[aria-current=true]")?.scrollIntoView({ block: "nearest" }));
});
