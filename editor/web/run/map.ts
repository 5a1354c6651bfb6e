// The Map panel: where the simulation's entities are. They can be dragged, or moved with the arrow keys.

import { showPanel } from "../app/areas.ts";
import { panels } from "../app/slots.ts";
import { iconButton } from "../ui/controls.ts";
import { ask, nameBox } from "../ui/dialog.ts";
import { type Content, element, h, live } from "../ui/dom.ts";
import { followPress } from "../ui/drag.ts";
import { derived, Signal, watch } from "../ui/signal.ts";
import type { Body, Input, Point, WorldMap } from "./protocol.ts";
import { cursor, driver, inOrder } from "./session.ts";
import { arrange, simulation } from "./simulation.ts";

/** An entity that is added in mid-run waits here until then, so that the run's past stays as it was. */
const OFFSTAGE: Point = [100000, 100000];
const MARGIN = 28;

const board = element("div.map", { role: "group", "aria-label": "Map" });
const size = new Signal({ w: 0, h: 0 });
/** The point in the middle, and the pixels to a unit. Unless it is `held`, it changes to keep everything in view. */
const camera = new Signal<{ middle: Point; scale: number; held?: boolean } | undefined>(undefined);
const dragged = new Signal<Body | undefined>(undefined);
const hasMap = derived(() => simulation.value?.map !== undefined);

new ResizeObserver(() => {
  size.value = { w: board.clientWidth, h: board.clientHeight };
  camera.value = undefined;
}).observe(board);

watch(() => {
  camera.value = undefined;
  if (hasMap.value) queueMicrotask(() => showPanel("Map"));
});

function onStage(map: WorldMap | undefined): Body[] {
  return map?.bodies?.filter(({ at }) => at[0] !== OFFSTAGE[0]) ?? [];
}

function toPixels([x, y]: Point): Point {
  const { middle = [0, 0], scale = 1 } = camera.value ?? {};
  return [size.value.w / 2 + (x - middle[0]) * scale, size.value.h / 2 + (y - middle[1]) * scale];
}

watch(() => {
  const [map, { w, h: height }] = [simulation.value?.map, size.value];
  if (!map || w === 0 || dragged.value || camera.value?.held) return;
  const spots = [...onStage(map), ...(map.points ?? [])].map(({ at }) => at);
  const isInView = ([x, y]: Point) => x > 12 && x < w - 12 && y > 12 && y < height - 24;
  if (camera.value && spots.map(toPixels).every(isInView)) return;
  const [x, y] = spots[0] ?? [0, 0];
  const reach = 1.15 * Math.max(...(map.reaches?.map(({ radius }) => radius) ?? [50]));
  spots.push([x - reach, y - reach], [x + reach, y + reach]);
  const [xs, ys] = [spots.map(([x]) => x), spots.map(([, y]) => y)];
  const [left, right, top, bottom] = [Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)];
  const scale = Math.min((w - 2 * MARGIN) / (right - left), (height - 2 * MARGIN) / (bottom - top));
  camera.value = { middle: [(left + right) / 2, (top + bottom) / 2], scale };
});

function zoom(factor: number): void {
  const old = camera.peek();
  if (old) camera.value = { ...old, scale: old.scale * factor, held: true };
}

board.addEventListener("wheel", (event) => {
  event.preventDefault();
  zoom(event.deltaY > 0 ? 0.8 : 1.25);
});

board.addEventListener("pointerdown", (press) => {
  const old = camera.peek();
  if (!old || press.target !== board) return;
  const move = ({ clientX, clientY }: PointerEvent) => {
    const middle: Point = [old.middle[0] - (clientX - press.clientX) / old.scale, old.middle[1] - (clientY - press.clientY) / old.scale];
    camera.value = { ...old, middle, held: true };
  };
  followPress(press, () => ({ move }));
});

function give(input: () => Omit<Input, "update">): Promise<unknown> {
  return inOrder((active) => active.giver()?.(input()));
}

/** Rounds to what a pixel can tell, so that a saved test has no long fractions. */
function shifted([x, y]: Point, dx: number, dy: number): Point {
  const scale = camera.peek()?.scale ?? 1;
  const decimals = Math.max(0, Math.min(6, Math.floor(Math.log10(scale * 3))));
  return [Number((x + dx / scale).toFixed(decimals)), Number((y + dy / scale).toFixed(decimals))];
}

function drag(press: PointerEvent, { name, at }: Body): void {
  let isSending = false;
  let to = at;
  const move = ({ clientX, clientY }: PointerEvent) => {
    to = shifted(at, clientX - press.clientX, clientY - press.clientY);
    dragged.value = { name, at: to };
    if (isSending) return;
    isSending = true;
    give(() => ({ kind: "move", name, to })).finally(() => {
      isSending = false;
    });
  };
  const end = async () => {
    await give(() => ({ kind: "move", name, to }));
    dragged.value = undefined;
  };
  followPress(press, () => ({ move, end }));
}

function place(at: Point): Record<string, string> {
  const [x, y] = toPixels(at);
  return { left: `${x}px`, top: `${y}px` };
}

function body(shown: Body): Content {
  const { name, facing = 0 } = shown;
  const at = dragged.value?.name === name ? dragged.value.at : shown.at;
  const onkeydown = (event: KeyboardEvent) => {
    const step = event.shiftKey ? 24 : 6;
    const [dx, dy] = { ArrowLeft: [-step, 0], ArrowRight: [step, 0], ArrowUp: [0, -step], ArrowDown: [0, step] }[event.key] ?? [];
    const latest = () => simulation.peek()?.map?.bodies?.find((other) => other.name === name)?.at ?? at;
    if (dx !== undefined && dy !== undefined) give(() => ({ kind: "move", name, to: shifted(latest(), dx, dy) }));
    else if (event.key === "Delete" && name !== "self") give(() => ({ kind: "remove", name }));
    else return;
    event.preventDefault();
  };
  const where = `[${at.map((n) => Number(n.toFixed(1))).join(", ")}]`;
  return h(
    "button.body",
    {
      key: name,
      style: { ...place(at), "--facing": `${facing}deg` },
      title: `${name} at ${where}\nDrag it, or use the arrow keys.${name === "self" ? "" : " Delete removes it."}`,
      disabled: !driver.value?.giver(),
      "aria-label": name,
      "aria-description": `at ${where}`,
      "data-self": name === "self",
      onpointerdown: (press) => press.button === 0 && drag(press, shown),
      onkeydown,
    },
    h("span", {}, name),
  );
}

function reaches({ bodies, reaches }: WorldMap): Content {
  const agent = bodies?.find(({ name }) => name === "self");
  if (!agent) return undefined;
  return reaches?.map(({ radius, halfAngle = 180 }) => {
    const across = `${Math.min(2 * radius * (camera.value?.scale ?? 1), 4000)}px`;
    const sweep = { "--from": `${(agent.facing ?? 0) + 90 - halfAngle}deg`, "--sweep": `${2 * halfAngle}deg` };
    return h("span.reach", { style: { ...place(agent.at), width: across, height: across, ...sweep } });
  });
}

live(board, () => {
  const [map, view] = [simulation.value?.map, camera.value];
  if (!map || !view) return undefined;
  const unit = 10 ** Math.ceil(Math.log10(12 / view.scale));
  const [x, y] = toPixels([0, 0]);
  return [
    h("span.grid", {
      style: { "background-size": `${unit * view.scale}px ${unit * view.scale}px`, "background-position": `${x}px ${y}px` },
    }),
    reaches(map),
    map.points?.map(({ name, at }) => h("span.point", { key: name, style: place(at) }, h("span", {}, name))),
    onStage(map).map(body),
    h("span.scale.faint", {}, `A square is ${unit.toLocaleString("en", { maximumFractionDigits: 6 })}`),
  ];
});

function addEntity(): void {
  const map = simulation.peek()?.map;
  const tags = map?.tags ?? [];
  const tagBox = (tag: string, index: number) =>
    h("label.flag", {}, h("input", { type: "checkbox", name: `tag ${tag}`, checked: index === 0 }), tag);
  const taken = (name: string) => map?.bodies?.some((other) => other.name === name) || simulation.peek()?.entities?.[name] !== undefined;
  const suggestion = [tags[0]?.toLowerCase() ?? "enemy", "other", ""].find((name) => !taken(name)) ?? "";
  const fields = [nameBox(suggestion), tags.length > 0 && h("fieldset.flags", {}, h("legend.faint", {}, "Components"), tags.map(tagBox))];
  ask({
    title: "Add an entity",
    action: "Add",
    body: () => fields,
    async submit(answer) {
      const name = answer("name");
      if (taken(name)) return `There is an entity ${name} already; choose another name.`;
      const to = shifted(camera.peek()?.middle ?? [0, 0], 0.35 * size.peek().w, -0.3 * size.peek().h);
      const isStart = cursor.peek()?.update === 0;
      const entity = { at: isStart ? to : OFFSTAGE, tags: tags.filter((tag) => answer(`tag ${tag}`)) };
      await arrange(({ entities }) => ({ entities: { ...entities, [name]: entity } }));
      if (!isStart && simulation.peek()?.entities?.[name]) await give(() => ({ kind: "move", name, to }));
      return undefined;
    },
  });
}

panels.add({
  title: "Map",
  area: "right-lower",
  hidden: () => !hasMap.value,
  tools: () => [
    iconButton("plus", "Add an entity", addEntity, { disabled: !driver.value?.giver() }),
    iconButton("fit", "Fit the map", () => {
      camera.value = undefined;
    }),
  ],
  content: () => board,
});
