/** Holds the keys that are pressed until the focus is where they are meant for, and then plays them. Otherwise they would act as shortcuts. */
export async function typeAhead(ready: Promise<void>): Promise<void> {
  const held: KeyboardEvent[] = [];
  const hold = (event: KeyboardEvent) => {
    event.preventDefault();
    event.stopImmediatePropagation();
    held.push(event);
  };
  addEventListener("keydown", hold, true);
  await ready.finally(() => removeEventListener("keydown", hold, true));
  let spelt = "";
  for (const event of held) {
    const target = document.activeElement ?? document.body;
    const isUnclaimed = target.dispatchEvent(new KeyboardEvent("keydown", event));
    const isLetter = [...event.key].length === 1 && !event.ctrlKey && !event.metaKey;
    spelt = isLetter && target instanceof HTMLSelectElement ? spelt + event.key.toLowerCase() : "";
    if (spelt && target instanceof HTMLSelectElement) chooseByStart(target, spelt);
    // Only this way does a text box take letters as though they were typed, with its own undo and events.
    if (isUnclaimed && isLetter) document.execCommand("insertText", false, event.key);
    if (isUnclaimed && event.key === "Backspace") document.execCommand("delete");
    if (isUnclaimed && event.key === "Tab") tabFrom(target, event.shiftKey ? -1 : 1);
  }
}

function tabFrom(control: Element, step: number): void {
  const controls = document.querySelectorAll<HTMLElement>(":enabled:not(option, fieldset, [tabindex='-1'])");
  const next = controls[[...controls].indexOf(control as HTMLElement) + step];
  next?.focus();
  if (next instanceof HTMLInputElement) next.select();
}

/** Does what a list does by itself for real keys. */
function chooseByStart(list: HTMLSelectElement, start: string): void {
  const option = [...list.options].find(({ text }) => text.toLowerCase().startsWith(start));
  if (!option || option.selected) return;
  option.selected = true;
  list.dispatchEvent(new Event("change"));
}
