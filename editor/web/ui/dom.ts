// Describes elements, and changes the page in place to match. Focus, carets and scrolling therefore survive every update.
// Text only ever becomes text nodes: nothing here parses markup.

import { watch } from "./signal.ts";

type Handlers<E> = { [T in keyof HTMLElementEventMap as `on${T}`]?: (event: HTMLElementEventMap[T], element: E) => void };

/** Attributes and handlers. `key` tells siblings apart, and `false` leaves out any attribute that is not ARIA's. */
export type Props<E = HTMLElement> = Handlers<E> & {
  key?: string;
  style?: Record<string, string>;
  value?: string;
  checked?: boolean;
  [attribute: string]: unknown;
};

export interface Shape {
  tag: string;
  props: Record<string, unknown>;
  children: Content[];
}

export type Content = Shape | Node | string | false | undefined | Content[];

type Tag = keyof HTMLElementTagNameMap;
type ElementOf<S> = S extends `${infer T extends Tag}.${string}`
  ? HTMLElementTagNameMap[T]
  : S extends Tag
    ? HTMLElementTagNameMap[S]
    : HTMLElement;

/** Describes an element. Classes may follow the tag, as in "button.primary". */
export function h<S extends string>(selector: S, props: Props<ElementOf<S>> = {}, ...children: Content[]): Shape {
  const [tag = "div", ...classes] = selector.split(".");
  const all = [...classes, props.class].filter(Boolean).join(" ");
  return { tag, props: { ...props, class: all || undefined }, children };
}

/** Makes an element to keep. */
export function element<S extends string>(selector: S, props: Props<ElementOf<S>> = {}, ...children: Content[]): ElementOf<S> {
  return create(h(selector, props, ...children)) as ElementOf<S>;
}

/** Keeps an element's content up to date with the signals that `describe` reads. */
export function live<E extends Element>(parent: E, describe: () => Content): E {
  watch(() => {
    const focused = document.activeElement;
    render(parent, describe());
    // A control that has become one of another kind keeps the focus.
    if (focused?.id && !focused.isConnected) document.getElementById(focused.id)?.focus();
  });
  return parent;
}

/** Text boxes that hold typing which is not yet committed. Updates leave their text alone. */
export const drafts = new WeakSet<Element>();

const shapes = new WeakMap<Node, Shape>();

export function render(parent: Element, content: Content): void {
  const spare = Map.groupBy(parent.childNodes, (node) => identity(shapes.get(node) ?? node));
  const wanted = flatten(content, []).map((item) => {
    if (item instanceof Node) return item;
    const old = spare.get(identity(item))?.shift();
    if (typeof item !== "string") return old ? update(old as HTMLElement, item) : create(item);
    if (old && old.nodeValue !== item) old.nodeValue = item;
    return old ?? document.createTextNode(item);
  });
  const kept = new Set<Node>(wanted);
  for (const node of [...parent.childNodes]) {
    if (!kept.has(node)) node.remove();
  }
  let next = parent.firstChild;
  for (const node of wanted) {
    if (node === next) next = next.nextSibling;
    else parent.insertBefore(node, next);
  }
}

function flatten(content: Content, into: (Shape | Node | string)[]) {
  if (Array.isArray(content)) for (const item of content) flatten(item, into);
  else if (content) into.push(content);
  return into;
}

function identity(item: Shape | Node | string): string | Node {
  if (typeof item === "string" || item instanceof Text) return "text";
  return item instanceof Node ? item : `${item.tag} ${item.props.key ?? item.props.class}`;
}

function create(shape: Shape): Element {
  const drawn = shape.tag === "svg" || shape.tag === "path";
  return update(drawn ? document.createElementNS("http://www.w3.org/2000/svg", shape.tag) : document.createElement(shape.tag), shape);
}

function update(target: HTMLElement | SVGElement, shape: Shape): Element {
  const old = shapes.get(target);
  if (old === shape) return target;
  shapes.set(target, shape);
  render(target, shape.children); // first, since a select's value needs its options
  for (const name in { ...old?.props, ...shape.props }) {
    const value = shape.props[name];
    const userCanChange = name === "checked" || (name === "value" && shape.tag === "select");
    if (value !== old?.props[name] || userCanChange) apply(target, name, value);
  }
  return target;
}

function apply(target: HTMLElement | SVGElement, name: string, value: unknown): void {
  if (name === "key") return;
  if (name.startsWith("on")) {
    target.addEventListener(name.slice(2), dispatch);
  } else if (name === "style") {
    for (const [property, text] of Object.entries(value ?? {})) target.style.setProperty(property, text);
  } else if (name === "value" || name === "checked") {
    if (!drafts.has(target)) Object.assign(target, { [name]: value ?? "" });
  } else if (value === undefined || (value === false && !name.startsWith("aria-"))) {
    target.removeAttribute(name);
  } else {
    target.setAttribute(name, String(value));
  }
}

function dispatch(this: Element, event: Event): void {
  const handler = shapes.get(this)?.props[`on${event.type}`];
  if (typeof handler === "function") handler(event, this);
}

/** "1 node", "2 nodes". */
export function count(n: number, noun: string): string {
  return `${n.toLocaleString("en")} ${noun}${n === 1 ? "" : "s"}`;
}
