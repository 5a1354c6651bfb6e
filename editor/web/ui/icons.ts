import { h, type Shape } from "./dom.ts";

/** Strokes on a square of 16, by the words that node types give as their icon. Each kind has one, for the words that have none. */
const nodeIcons = {
  task: "M2 8a6 6 0 1 0 12 0a6 6 0 1 0-12 0M6.7 5.7L10.5 8L6.7 10.3z",
  composite: "M1.5 8H14M6 8L9.5 3H14M6 8L9.5 13H14",
  decorator: "M8 2L14 8L8 14L2 8z",
  service: "M4 8a4 4 0 1 0 8 0a4 4 0 1 0-8 0M8 1.5V4M8 12V14.5M2.4 4.8L4.5 6M11.5 10L13.6 11.2M2.4 11.2L4.5 10M11.5 6L13.6 4.8",
  branch: "M8 2V7L3.5 10V14M8 7L12.5 10V14",
  check: "M3 8.5L6.5 12L13 4.5",
  clock: "M2 8a6 6 0 1 0 12 0a6 6 0 1 0-12 0M8 4.5V8L10.5 9.5",
  counter: "M6.5 2.5L5 13.5M11 2.5L9.5 13.5M3 6H13.5M2.5 10H13",
  cross: "M4 4L12 12M12 4L4 12",
  dice: "M2 2H14V14H2zM5 5h.4M7.8 8h.4M10.6 11h.4",
  exit: "M9 2.5H3V13.5H9M6.5 8H14M11.5 5.5L14 8L11.5 10.5",
  eye: "M1 8Q8 0 15 8Q8 16 1 8zM6.2 8a1.8 1.8 0 1 0 3.6 0a1.8 1.8 0 1 0-3.6 0",
  flag: "M3.5 14.5V2H13L10.5 5.5L13 9H3.5",
  gear: "M4 8a4 4 0 1 0 8 0a4 4 0 1 0-8 0M8 1.5V4M8 12V14.5M2.4 4.8L4.5 6M11.5 10L13.6 11.2M2.4 11.2L4.5 10M11.5 6L13.6 4.8",
  hourglass: "M4 2H12V4L4 12V14H12V12L4 4z",
  key: "M2 11a3 3 0 1 0 6 0a3 3 0 1 0-6 0M7.2 8.8L13.5 2.5M11.5 4.5L13.8 6.8",
  lock: "M3 7.5H13V14H3zM5 7.5V5a3 3 0 0 1 6 0V7.5",
  logic: "M8 3H4.5V13H8a5 5 0 0 0 0-10M1.5 6H4.5M1.5 10H4.5M13 8H15",
  loop: "M13.2 10A5.5 5.5 0 1 1 12.5 4.8M13.3 1.8V5.6H9.5",
  mail: "M2 3.5H14V12.5H2zM2 4L8 9L14 4",
  move: "M3 13L13 3M7 3H13V9",
  note: "M3 4H13M3 8H13M3 12H9",
  parallel: "M2 4.5H13.5M11 2L13.5 4.5L11 7M2 11.5H13.5M11 9L13.5 11.5L11 14",
  path: "M1.5 13a1.5 1.5 0 1 0 3 0a1.5 1.5 0 1 0-3 0M11.5 3a1.5 1.5 0 1 0 3 0a1.5 1.5 0 1 0-3 0M4.5 13L11 12L5 5L11.5 3",
  pause: "M5.5 3V13M10.5 3V13",
  pin: "M8 14.5L4.3 8.5A4.4 4.4 0 1 1 11.7 8.5zM7.8 6h.4",
  rotate: "M13.2 10A5.5 5.5 0 1 1 12.5 4.8M13.3 1.8V5.6H9.5M7.8 8h.4",
  scale: "M8 2V14M5 14H11M3 4H13M3 4L1 10H5zM13 4L11 10H15z",
  selector: "M1.5 8H14M6 8L9.5 3H14M6 8L9.5 13H14",
  sequence: "M2 8H14M9.5 3.5L14 8L9.5 12.5",
  star: "M8 1.5L9.8 6L14.5 6.3L10.9 9.3L12 14L8 11.4L4 14L5.1 9.3L1.5 6.3L6.2 6z",
  subtree: "M6 2H10V5H6zM8 5V8M3.5 11V8H12.5V11M1.5 11H5.5V14H1.5zM10.5 11H14.5V14H10.5z",
  swap: "M2.5 5H13.5L10.8 2.3M13.5 11H2.5L5.2 13.7",
  tag: "M2 2H8L14.2 8.2L8.2 14.2L2 8zM5.2 5.4h.4",
  target: "M2 8a6 6 0 1 0 12 0a6 6 0 1 0-12 0M6.2 8a1.8 1.8 0 1 0 3.6 0a1.8 1.8 0 1 0-3.6 0",
  token: "M2 8a6 6 0 1 0 12 0a6 6 0 1 0-12 0M8 5L11 8L8 11L5 8z",
};

const toolIcons = {
  plus: "M8 3V13M3 8H13",
  minus: "M3 8H13",
  close: "M4.5 4.5L11.5 11.5M11.5 4.5L4.5 11.5",
  down: "M4.5 6.5L8 10L11.5 6.5",
  up: "M4.5 9.5L8 6L11.5 9.5",
  right: "M6.5 4.5L10 8L6.5 11.5",
  left: "M9.5 4.5L6 8L9.5 11.5",
  more: "M3 8h.5M7.8 8h.5M12.5 8h.5",
  search: "M2.5 7a4.5 4.5 0 1 0 9 0a4.5 4.5 0 1 0-9 0M10.4 10.4L14 14",
  undo: "M5.5 3L2.5 6L5.5 9M2.5 6H10a3.5 3.5 0 0 1 0 7H7",
  redo: "M10.5 3L13.5 6L10.5 9M13.5 6H6a3.5 3.5 0 0 0 0 7H9",
  fit: "M2.5 6V2.5H6M10 2.5H13.5V6M13.5 10V13.5H10M6 13.5H2.5V10",
  fold: "M5 2.5L8 5.5L11 2.5M5 13.5L8 10.5L11 13.5M3 8H13",
  sideways: "M2 6V10H5V6zM5 8H8M11 3.5H8V12.5H11M11 1.5V5.5H14V1.5zM11 10.5V14.5H14V10.5z",
  file: "M3.5 1.5H9.5L12.5 4.5V14.5H3.5zM9.5 1.5V4.5H12.5",
  newFile: "M3.5 1.5H9.5L12.5 4.5V14.5H3.5zM8 6.5V11.5M5.5 9H10.5",
  upload: "M8 10.5V2.5M5 5.5L8 2.5L11 5.5M2.5 10V13.5H13.5V10",
  trash: "M2.5 4H13.5M6 4V2H10V4M4 4L4.7 14H11.3L12 4",
  copy: "M5.5 5.5H13.5V13.5H5.5zM10.5 5.5V2.5H2.5V10.5H5.5",
  pencil: "M2.5 13.5L3.2 10.3L11 2.5L13.5 5L5.7 12.8z",
  code: "M5.5 4.5L2 8L5.5 11.5M10.5 4.5L14 8L10.5 11.5",
  ban: "M2 8a6 6 0 1 0 12 0a6 6 0 1 0-12 0M3.8 3.8L12.2 12.2",
  error: "M2 8a6 6 0 1 0 12 0a6 6 0 1 0-12 0M6 6L10 10M10 6L6 10",
  warning: "M8 2L14.5 13.5H1.5zM8 6.5V9.5M8 11.5v.1",
  info: "M2 8a6 6 0 1 0 12 0a6 6 0 1 0-12 0M8 7.5V11M8 5.2v.1",
  help: "M2 8a6 6 0 1 0 12 0a6 6 0 1 0-12 0M6.2 6.5a1.8 1.8 0 1 1 2.6 1.6L8 8.7V9.2M8 11.3v.1",
  theme: "M2 8a6 6 0 1 0 12 0a6 6 0 1 0-12 0M8 2V14M8 5L11 3M8 8L13 4.7M8 11L14 7.2",
  link: "M7 4.5L8.5 3a3.2 3.2 0 0 1 4.5 4.5L11.5 9M9 11.5L7.5 13A3.2 3.2 0 0 1 3 8.5L4.5 7M6 10L10 6",
  bolt: "M9 1.5L3.5 9H7.5L7 14.5L12.5 7H8.5z",
  constant: "M3.5 6H12.5M3.5 10H12.5",
  expression: "M9 2.5C6 2 7.5 14 3 13.5M3.5 6.5H8.5M9.5 9L13.5 13.5M13.5 9L9.5 13.5",
  wrap: "M5 2.5H2.5V13.5H5M11 2.5H13.5V13.5H11M6 6H10V10H6z",
  wide: "M1.5 3H14.5V13H1.5zM4.5 3V13M11.5 3V13",
  command: "M3 4.5L6.5 8L3 11.5M8.5 12H13",
  play: "M4.5 2.5L13 8L4.5 13.5z",
  stop: "M3.5 3.5H12.5V12.5H3.5z",
  nextUpdate: "M3.5 3L10 8L3.5 13zM12.5 3V13",
  lastUpdate: "M12.5 3L6 8L12.5 13zM3.5 3V13",
  toStart: "M2.5 3V13M8.5 4L4.5 8L8.5 12M13.5 4L9.5 8L13.5 12",
};

const shapes = new Map(
  Object.entries({ ...nodeIcons, ...toolIcons }).map(([name, d]) => [
    name,
    h("svg.icon", { viewBox: "0 0 16 16", "aria-hidden": true, "data-icon": name }, h("path", { d })),
  ]),
);

export type Icon = keyof typeof nodeIcons | keyof typeof toolIcons;

/** There is one description of each, so that an update passes over it. */
export function icon(name: Icon): Shape {
  return shapes.get(name) ?? h("svg.icon");
}

/** The icon of a node or of its type. */
export function iconOf(node: { icon?: string; kind: Icon }): Icon {
  return node.icon && shapes.has(node.icon) ? (node.icon as Icon) : node.kind;
}
