// Everything that a user can ask for is a command. Shortcuts, menus, toolbars and the list of shortcuts are all made from these.

import { iconButton } from "../ui/controls.ts";
import { drafts, type Props, type Shape } from "../ui/dom.ts";
import type { Icon } from "../ui/icons.ts";
import type { MenuItem } from "../ui/menu.ts";
import { waiting } from "./queue.ts";

export interface Command {
  title: string;
  /** A heading in the list of shortcuts. */
  group: string;
  icon?: Icon;
  /** Such as "Mod+Shift+Z", "F2" or "?". Mod is Ctrl, or ⌘ on a Mac. */
  keys?: string[];
  /** Its keys work wherever the focus is, and not only on the canvas. A text box still keeps those that type or edit. */
  anywhere?: boolean;
  /** The browser turns its keys into an event of its own, as it does for pasting. */
  native?: boolean;
  /** It is in the selection's menu. */
  inMenu?: boolean;
  enabled?(): boolean;
  run(): void;
}

export const commands: Command[] = [];

export function addCommand(command: Command): Command {
  commands.push(command);
  return command;
}

export function isEnabled(command: Command): boolean {
  return command.enabled?.() ?? true;
}

const onMac = /Mac|iP/.test(navigator.platform);
const keyLabels: Record<string, string> = {
  Mod: onMac ? "⌘" : "Ctrl",
  Alt: onMac ? "⌥" : "Alt",
  ArrowUp: "↑",
  ArrowDown: "↓",
  ArrowLeft: "←",
  ArrowRight: "→",
  Escape: "Esc",
  Delete: "Del",
  ContextMenu: "Menu",
};

export function keyLabel(keys: string): string {
  return keys.replace(/\w+/g, (word) => keyLabels[word] ?? word);
}

export function shortcutOf(command: Command): string | undefined {
  return command.keys?.[0] && keyLabel(command.keys[0]);
}

export function commandButton(command: Command, props: Props<HTMLButtonElement> = {}): Shape {
  const shortcut = shortcutOf(command);
  const title = shortcut ? `${command.title} (${shortcut})` : command.title;
  return iconButton(command.icon ?? "command", command.title, () => command.run(), { title, disabled: !isEnabled(command), ...props });
}

export function menuItem(command: Command): MenuItem {
  return { label: command.title, icon: command.icon, shortcut: shortcutOf(command), run: command.run };
}

const groupOrder = ["Add", "Clipboard", "Restructure", "View", "Edit", "Get about", "Files", "General"];

/** Commands by their group. Groups that are not the editor's own come last. */
export function grouped(some: Command[]): Map<string, Command[]> {
  const place = ({ group }: Command) => (groupOrder.includes(group) ? groupOrder.indexOf(group) : groupOrder.length);
  return Map.groupBy(
    some.toSorted((a, b) => place(a) - place(b)),
    (command) => command.group,
  );
}

/** The menu of the selection, in groups. */
export function selectionMenu(): MenuItem[][] {
  const offered = commands.filter((command) => command.inMenu && isEnabled(command));
  return [...grouped(offered).values()].map((group) => group.map(menuItem));
}

function keysOf(event: KeyboardEvent): string {
  // On a keyboard of another script, a letter goes by its place.
  const typed = /^[^\p{sc=Latin}\P{L}]$/u.test(event.key) ? event.code.replace(/^Key/, "") : event.key;
  const key = typed === " " ? "Space" : typed.replace(/^.$/, (letter) => letter.toUpperCase());
  const isSymbol = /^[^A-Z]$/.test(key); // which may take Shift to type
  return [(event.ctrlKey || event.metaKey) && "Mod", event.altKey && "Alt", event.shiftKey && !isSymbol && "Shift", key]
    .filter(Boolean)
    .join("+");
}

export function isOnCanvas(target: EventTarget | null): boolean {
  return target === document.body || (target instanceof Element && target.matches(".stage"));
}

function belongsToControl(keys: string, target: Element): boolean {
  const types = target.matches("input:not([type=checkbox], [type=range]), textarea, select");
  if (/^Mod\+(Shift\+)?[ZY]$/.test(keys)) return drafts.has(target);
  if (keys === "Space" || keys === "Enter") return !isOnCanvas(target);
  return types && !/^(Mod\+|Escape|(Shift\+)?F\d)/.test(keys);
}

export function listenForShortcuts(): void {
  addEventListener("keydown", (event) => {
    const target = event.target as Element;
    const keys = keysOf(event);
    if (event.defaultPrevented || event.isComposing || target.closest("dialog") || belongsToControl(keys, target)) return;
    const bound = commands.filter((command) => command.keys?.includes(keys) && !command.native && (command.anywhere || isOnCanvas(target)));
    if (bound.length === 0) return;
    event.preventDefault();
    // While steps wait, what is enabled is not known yet. Commands look again when their turn comes.
    const chosen = bound.find(isEnabled) ?? (waiting.value > 0 ? bound[0] : undefined);
    chosen?.run();
  });
}
