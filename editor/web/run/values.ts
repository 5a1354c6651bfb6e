// The Values panel: what the agent's keys hold, who wrote each last, and the controls that change them.

import { panels } from "../app/slots.ts";
import { button, emptyNote, select, textBox } from "../ui/controls.ts";
import { type Content, h } from "../ui/dom.ts";
import { Signal } from "../ui/signal.ts";
import type { KeyValue } from "./protocol.ts";
import { driver, inOrder, moment, seconds } from "./session.ts";
import { link } from "./stage.ts";
import { jump } from "./transport.ts";

/** A key counts as just written for this many seconds. */
const FRESH = 0.5;
/** With more keys than this, the panel has a filter. */
const MANY = 12;

const filter = new Signal("");
const examples: Record<string, string> = { vec2: "[3, 4]", duration: "1.5s", entity: "a name", bool: "true", int: "0", float: "0.0" };

function give(kind: "set" | "send", name: string, text: string): void {
  inOrder((active) => active.giver()?.({ kind, name, text }));
}

function sender({ name, type, choices }: KeyValue, disabled: boolean): Content {
  const payload = /^message<(.*)>$/.exec(type)?.[1];
  const onsubmit = (event: Event, form: HTMLFormElement) => {
    event.preventDefault();
    give("send", name, String(new FormData(form).get("payload") ?? ""));
  };
  const props = { name: "payload", disabled, required: payload !== "string", "aria-label": `Payload of ${name}` };
  const options = choices?.map((word) => h("option", {}, word));
  return h(
    "form.send",
    { onsubmit },
    payload &&
      (options ? h("select", props, options) : h("input", { ...props, autocomplete: "off", placeholder: examples[payload] ?? payload })),
    button("Send", () => undefined, { type: "submit", class: "quiet", disabled, "aria-label": `Send ${name}` }),
  );
}

/** A point has fewer decimals, so that both its numbers fit. */
function brief({ type, value }: KeyValue): string {
  return type === "vec2"
    ? value.replace(/[1-9]\d*\.\d{2,}(?!\d*e)/g, (number) => String(Number(Number(number).toPrecision(Math.max(3, number.indexOf("."))))))
    : value;
}

function control(key: KeyValue, disabled: boolean): Content {
  const set = (text: string) => give("set", key.name, text);
  const props = { disabled, "aria-label": key.name };
  if (key.type.startsWith("message")) return sender(key, disabled);
  if (key.type === "cooldown" && driver.value?.kind !== "game") return h("span.grow", {}, key.value);
  if (key.type === "bool") {
    const box = h("input", { ...props, type: "checkbox", checked: key.value === "true", onchange: (_, self) => set(String(self.checked)) });
    return h("label.flag", {}, box, key.value);
  }
  if (key.choices && !key.type.startsWith("list")) return select(key.value, key.choices, set, props);
  // What was typed gives way to what the key then holds, also when that is what it held before.
  const commit = (text: string) => {
    set(text);
    if (document.activeElement instanceof HTMLInputElement && document.activeElement.ariaLabel === key.name)
      document.activeElement.select();
  };
  const onblur = (_: Event, box: { value: string }) =>
    queueMicrotask(() => {
      box.value = brief(moment.peek()?.keys?.find(({ name }) => name === key.name) ?? key);
    });
  return textBox("input", brief(key), commit, { ...props, title: key.value, onblur, onfocus: (_, box) => box.select() });
}

function row(key: KeyValue, time: number, canGive: boolean): Content {
  const { write } = key;
  const isMessage = key.type.startsWith("message");
  return h(
    "div.value",
    { key: key.name, role: "group", "aria-label": `Key ${key.name}`, "data-fresh": write !== undefined && time - write.time < FRESH },
    h("span.name", { title: `${key.name}: ${key.type}` }, key.name),
    control(key, !canGive || key.locked === true),
    h(
      "span.writer",
      { title: write ? `${key.value}, from ${write.by?.name ?? "you"} at ${seconds(write.time)}` : key.value },
      isMessage && `${key.value}${write ? " · " : ""}`,
      write
        ? [
            write.by ? link(write.by, "by") : "you",
            " at ",
            h("button.link", { key: "at", title: "Go to that moment", onclick: () => jump(write.at) }, seconds(write.time)),
          ]
        : !isMessage && key.type,
    ),
  );
}

panels.add({
  title: "Values",
  area: "left-lower",
  hidden: () => !driver.value,
  content() {
    const { keys = [], time = 0 } = moment.value ?? {};
    if (keys.length === 0) return emptyNote(moment.value ? "The agent has no keys." : "There is no agent to show.");
    const canGive = driver.value?.giver() !== undefined;
    const words = keys.length > MANY ? filter.value.toLowerCase() : "";
    const oninput = (_: Event, box: HTMLInputElement) => {
      filter.value = box.value;
    };
    return h(
      "div.rows.values",
      {},
      keys.length > MANY &&
        h("div.filter", {}, h("input", { type: "search", placeholder: "Filter", "aria-label": "Filter the keys", oninput })),
      keys.filter(({ name }) => name.toLowerCase().includes(words)).map((key) => row(key, time, canGive)),
    );
  },
});
