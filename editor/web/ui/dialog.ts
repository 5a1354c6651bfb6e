import { button } from "./controls.ts";
import { type Content, element, h, render } from "./dom.ts";
import { Signal, watch } from "./signal.ts";

/** Opens a modal dialog, whose content follows the signals that it reads. Closing it gives the focus back. */
export function openDialog(label: string, kind: string, describe: (close: () => void) => Content): HTMLDialogElement {
  const dialog = element("dialog", { "aria-label": label, class: kind });
  const stop = watch(() =>
    render(
      dialog,
      describe(() => dialog.close()),
    ),
  );
  dialog.addEventListener("close", () => {
    stop();
    dialog.remove();
  });
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** Lets a click outside a dialog close it. */
export function closeOnBackdrop(dialog: HTMLDialogElement): void {
  dialog.addEventListener("pointerdown", (event) => {
    if (event.target === dialog) dialog.close();
  });
}

export interface Question {
  title: string;
  /** The label of the button that goes ahead. */
  action: string;
  body: () => Content;
  /** Gets the named controls' values. The dialog stays open, and shows the message, if it returns one. */
  submit(answer: (name: string) => string): Promise<string | undefined>;
  kind?: string;
}

export function ask(question: Question): HTMLDialogElement {
  const refusal = new Signal<string | undefined>(undefined);
  let busy = false;
  const dialog = openDialog(question.title, `sheet ${question.kind ?? ""}`, (close) => {
    const onsubmit = async (event: Event, form: HTMLFormElement) => {
      event.preventDefault();
      if (busy) return;
      const answers = new FormData(form);
      busy = true;
      refusal.value = await question.submit((name) => String(answers.get(name) ?? "").trim());
      busy = false;
      if (!refusal.value) close();
    };
    // In a list too, Enter goes ahead. Space and the arrows open it.
    const onkeydown = (event: KeyboardEvent, form: HTMLFormElement) => {
      if (event.key !== "Enter" || !(event.target instanceof HTMLSelectElement)) return;
      event.preventDefault();
      form.requestSubmit();
    };
    return h(
      "form",
      { onsubmit, onkeydown },
      h("h2", {}, question.title),
      question.body(),
      refusal.value && h("p.complaint", { role: "alert" }, refusal.value),
      h("footer", {}, button("Cancel", close), h("button.button.primary", { type: "submit" }, question.action)),
    );
  });
  dialog.querySelector("input")?.select();
  return dialog;
}

/** A labelled control in a dialog. */
export function labelled(label: string, control: Content): Content {
  return h("label.labelled", { key: label }, h("span", {}, label), control);
}

export function nameBox(value: string, label = "Name"): Content {
  return labelled(label, h("input", { name: "name", value, required: true, spellcheck: "false", autocomplete: "off" }));
}

/** Shows something to read. */
export function inform(title: string, kind: string, body: Content): void {
  const content = (close: () => void) =>
    h(
      "div.page",
      {},
      h("h2", {}, title),
      h("div.reading", { tabindex: 0, role: "document", "aria-label": title }, body),
      h("footer", {}, button("Close", close, { autofocus: true })),
    );
  closeOnBackdrop(openDialog(title, `sheet ${kind}`, content));
}
