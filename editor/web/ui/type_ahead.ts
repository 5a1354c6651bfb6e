/** Holds the keys that are pressed until a control is there, then focuses it and plays them. Otherwise they would act as shortcuts. */
export async function typeAhead(arriving: Promise<HTMLElement | undefined>): Promise<void> {
  const held: KeyboardEvent[] = [];
  const hold = (event: KeyboardEvent) => {
    event.preventDefault();
    event.stopImmediatePropagation();
    held.push(event);
  };
  addEventListener("keydown", hold, true);
  const control = await arriving.finally(() => removeEventListener("keydown", hold, true));
  if (!control) return;
  control.focus();
  if (control instanceof HTMLInputElement) control.select();
  for (const event of held) {
    const target = document.activeElement ?? control;
    const isUnclaimed = target.dispatchEvent(new KeyboardEvent("keydown", event));
    const isLetter = [...event.key].length === 1 && !event.ctrlKey && !event.metaKey;
    // Only this way does a text box take letters as though they were typed, with its own undo and events.
    if (isUnclaimed && isLetter) document.execCommand("insertText", false, event.key);
    if (isUnclaimed && event.key === "Backspace") document.execCommand("delete");
  }
}
