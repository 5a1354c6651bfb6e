// The crowd view: all the agents of a tree, laid over it and listed in a table.

import { showPanel } from "../app/areas.ts";
import { addCommand } from "../app/commands.ts";
import { goTo } from "../app/navigation.ts";
import { look } from "../app/server.ts";
import { type Mark, overlays, panels } from "../app/slots.ts";
import { openTree, selection } from "../app/state.ts";
import { emptyNote } from "../ui/controls.ts";
import { type Content, count, element, h, live } from "../ui/dom.ts";
import { icon } from "../ui/icons.ts";
import { derived, Signal, watch } from "../ui/signal.ts";
import { agent, isRewound, opened } from "./games.ts";
import type { Crowd, CrowdRow } from "./protocol_games.ts";
import { showsAgent } from "./session.ts";
import { link } from "./stage.ts";

const MOST_ROWS = 300;
const measures = {
  now: ["Now", "How many agents are in it now"],
  entered: ["Ran", "How often it has been entered"],
  failed: ["Failed", "How often it has failed"],
  aborted: ["Aborted", "How often it has been aborted"],
  refused: ["Refused", "How often a condition has refused it"],
  cost: ["µs", "Microseconds of each update that it takes, with its decorators and services, for all agents together"],
} as const;
type Measure = keyof typeof measures;

const crowd = new Signal<(Crowd & { tree?: string }) | undefined>(undefined);
const measure = new Signal<Measure>("now");
const sorted = new Signal(false);
/** The canvas shows the crowd for as long as the panel is showing. */
const isShowing = new Signal(false);
const agentsTree = derived(() => agent.value?.tree);
const view = element("div.crowd");

new ResizeObserver(() => {
  isShowing.value = view.clientWidth > 0;
}).observe(view);

async function ask(): Promise<void> {
  const [source, of, tree] = [opened.value?.source, agentsTree.value, openTree.value];
  const reply = isShowing.value && source !== undefined && of !== undefined ? await look("crowd", { source, of, tree }) : undefined;
  if (tree === openTree.peek()) crowd.value = reply && isShowing.peek() ? { ...reply, tree } : undefined;
}

watch(ask);
setInterval(() => isShowing.peek() && !document.hidden && ask(), 500);
watch(() => {
  showsAgent.value = !isShowing.value;
});

function figure(row: CrowdRow, name: Measure): string {
  const n = row[name] ?? 0;
  if (name === "cost") return n < 100 ? n.toFixed(1) : Math.round(n).toLocaleString("en");
  return n.toLocaleString("en", { notation: n < 10_000 ? "standard" : "compact" });
}

overlays.add(() => {
  const [shown, name] = [crowd.value, measure.value];
  if (!shown || shown.tree !== openTree.value || isRewound.value) return undefined;
  const most = shown.rows.reduce((most, row) => Math.max(most, row[name] ?? 0), 0);
  const markOf = (row: CrowdRow): Mark => {
    if (!row.entered && !row.now && !row[name]) return { state: "unused", badge: "never ran" };
    return row[name]
      ? { badge: `${figure(row, name)} ${name === "cost" ? "µs" : measures[name][0].toLowerCase()}`, heat: row[name] / most }
      : {};
  };
  return { marks: new Map(shown.rows.map((row) => [row.id, markOf(row)])) };
});

function heading(name: Measure): Content {
  const isChosen = name === measure.value;
  const onclick = () => {
    sorted.value = isChosen && !sorted.value;
    measure.value = name;
  };
  const title = `${measures[name][1]}. Click to show it on the cards, and again to sort by it.`;
  return h(
    "th",
    { scope: "col", "aria-sort": isChosen && sorted.value ? "descending" : undefined },
    h("button", { title, "aria-pressed": isChosen, onclick }, isChosen && sorted.value && icon("down"), measures[name][0]),
  );
}

function table({ rows, tree = "" }: Crowd & { tree?: string }): Content {
  const names = Object.keys(measures) as Measure[];
  const ordered = sorted.value ? rows.toSorted((a, b) => (b[measure.value] ?? 0) - (a[measure.value] ?? 0)) : rows;
  const line = (row: CrowdRow) =>
    h(
      "tr",
      { key: row.id, "aria-current": selection.value.includes(row.id) },
      h(
        "th",
        { scope: "row", style: { "padding-left": `${12 + (sorted.value ? 0 : 10 * Math.min(row.depth, 8))}px` } },
        h("button.link", { onclick: () => goTo(tree, row.id) }, row.title),
        !row.entered && !row.now && h("span.faint", {}, " never ran"),
      ),
      names.map((name) => h("td", {}, row[name] ? figure(row, name) : h("span.faint", {}, "·"))),
    );
  return h(
    "table",
    {},
    h("thead", {}, h("tr", {}, h("th", { scope: "col" }, "Node"), names.map(heading))),
    h("tbody", {}, ordered.slice(0, MOST_ROWS).map(line)),
  );
}

function waker(cause: NonNullable<Crowd["awake"]>[number]): Content {
  const where = cause.above ? ` in ${cause.above}` : "";
  return h("p", {}, link(cause), h("span.faint", {}, `${where} ${cause.why}: ${count(cause.agents, "agent")}`));
}

live(view, () => {
  const shown = crowd.value;
  if (isRewound.value) return emptyNote("The crowd is counted again when the game goes on.");
  if (!shown || shown.counting) return emptyNote("Counting…");
  const unused = shown.rows.filter(({ entered, now }) => !entered && !now).length;
  return [
    h("div", { key: "table" }, shown.rows.length > 0 ? table(shown) : emptyNote(`The agents of ${agentsTree.value} do not run this tree.`)),
    h(
      "div.awake",
      {},
      h(
        "p",
        {},
        h("strong", {}, count(shown.agents, "agent")),
        ` of ${agentsTree.value}. `,
        unused > 0 && `${count(unused, "node")} never ran since you attached.`,
      ),
      h("h3", {}, "Kept awake by"),
      shown.awake?.map(waker) ?? h("p.faint", {}, "Nothing: they sleep until something happens."),
    ),
  ];
});

panels.add({ title: "Crowd", area: "dock", hidden: () => !opened.value?.isLive, content: () => view });

addCommand({
  title: "Show the crowd, or one agent",
  group: "Debug",
  keys: ["M"],
  anywhere: true,
  enabled: () => opened.value?.isLive === true,
  run: () => showPanel(isShowing.value ? "Timeline" : "Crowd"),
});
