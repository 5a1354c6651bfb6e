// The Agents panel: who is in the open game or recording.

import { look } from "../app/server.ts";
import { panels } from "../app/slots.ts";
import { arrowThroughRows, emptyNote } from "../ui/controls.ts";
import { type Content, h } from "../ui/dom.ts";
import { Signal, watch } from "../ui/signal.ts";
import { agent, choose, opened } from "./games.ts";
import type { Agent } from "./protocol_games.ts";
import { cursor, moment } from "./session.ts";

const filter = new Signal("");
const listed = new Signal<{ agents: Agent[]; more?: number } | undefined>(undefined);

async function list(): Promise<void> {
  const [source, words] = [opened.value?.source, filter.value];
  const reply = source === undefined ? undefined : await look("agents", { source, filter: words });
  if (source !== opened.peek()?.source || words !== filter.peek()) return;
  listed.value = reply;
  if (!reply || !opened.peek()?.isLive || (agent.peek() && moment.peek()?.agent === agent.peek()?.name)) return;
  // After a restart or a change of scene, the agent of the same name is the one that is wanted.
  const heir = reply.agents.find(({ name }) => name === agent.peek()?.name) ?? reply.agents[0];
  if (!heir || (heir.id === agent.peek()?.id && heir.name === agent.peek()?.name)) return;
  cursor.value = undefined;
  await choose(heir);
}

watch(() => {
  if (!opened.value) filter.value = "";
});
watch(list);
setInterval(() => opened.peek()?.isLive && !document.hidden && list(), 1000);

function row(one: Agent): Content {
  return h(
    "button.row",
    { key: one.id, "aria-current": one.id === agent.value?.id, onclick: () => choose(one) },
    h("span.grow", {}, one.name),
    h("span.faint", {}, one.gone ? `${one.tree}, gone` : one.tree),
  );
}

panels.add({
  title: "Agents",
  area: "right-lower",
  hidden: () => !opened.value,
  content() {
    const { agents = [], more } = listed.value ?? {};
    const oninput = (_: Event, box: HTMLInputElement) => {
      filter.value = box.value;
    };
    return h(
      "div.rows.agents",
      { onkeydown: arrowThroughRows },
      h(
        "div.filter",
        {},
        h("input", {
          type: "search",
          value: filter.value,
          placeholder: "Filter by name or tree",
          "aria-label": "Filter the agents",
          oninput,
        }),
      ),
      agents.map(row),
      agents.length === 0 && emptyNote(filter.value ? "No agent has those words." : "There are no agents."),
      more !== undefined && emptyNote(`And ${more.toLocaleString("en")} more.`),
    );
  },
});
