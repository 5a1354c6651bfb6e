// The events round the moment, in words.

import { arrowThroughRows, emptyNote } from "../ui/controls.ts";
import { type Content, element, h, render } from "../ui/dom.ts";
import { type Icon, icon } from "../ui/icons.ts";
import { watch } from "../ui/signal.ts";
import type { Line, Moment } from "./protocol.ts";
import { compare, moment, reveal, seconds } from "./session.ts";
import { jump } from "./transport.ts";

const icons: Record<Line["kind"], Icon> = {
  enter: "play",
  succeeded: "check",
  failed: "cross",
  aborted: "bolt",
  refuse: "ban",
  abort: "bolt",
  aborting: "hourglass",
  service: "service",
  write: "pencil",
  note: "info",
};

export const eventLog = element("div.log", { role: "group", "aria-label": "Events", onkeydown: arrowThroughRows });

function row(line: Line, now: Moment, isLatest: boolean): Content {
  const onclick = () => {
    jump(line.at);
    reveal(line.target);
  };
  return h(
    "button.row",
    {
      key: `${line.at.update} ${line.at.event}`,
      title: `Update ${line.at.update}: ${line.subject} ${line.text}`,
      tabindex: isLatest ? 0 : -1,
      "aria-current": compare(line.at, now.at) === 0,
      "data-latest": isLatest,
      "data-future": compare(line.at, now.at) > 0,
      "data-event": line.kind,
      onclick,
    },
    h("span.faint.time", {}, seconds(line.time)),
    icon(icons[line.kind]),
    h("span.grow", {}, h("strong", {}, line.subject), ` ${line.text}`),
  );
}

let scrolledTo: Element | null = null;

/** It scrolls only when the latest event is another, so that a paused log can be read. */
function showLatest(): void {
  const latest = eventLog.querySelector<HTMLElement>("[data-latest]");
  if (!latest || latest === scrolledTo || !eventLog.isConnected) return;
  scrolledTo = latest;
  eventLog.scrollTop = latest.offsetTop - eventLog.clientHeight + 2.5 * latest.offsetHeight;
}

watch(() => {
  const now = moment.value;
  const latest = now?.log?.findLast(({ at }) => compare(at, now.at) <= 0) ?? now?.log?.[0];
  render(eventLog, now?.log?.map((line) => row(line, now, line === latest)) ?? emptyNote("Nothing has happened yet."));
  requestAnimationFrame(showLatest);
});
