export interface Drag {
  move(event: PointerEvent): void;
  /** The button was let go. */
  drop?(): void;
  /** The drag is over, dropped or cancelled. */
  end?(): void;
}

const SLACK = 4;

/** Follows a press. It becomes a drag once the pointer has moved a little, and is a click otherwise. Escape cancels. */
export function followPress(press: PointerEvent, begin: () => Drag | undefined, click?: () => void): void {
  const listening = new AbortController();
  const options = { signal: listening.signal, capture: true };
  let drag: Drag | undefined;
  let moved = false;

  const end = () => {
    listening.abort();
    drag?.end?.();
  };
  const onMove = (event: PointerEvent) => {
    if (!moved && Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) > SLACK) {
      moved = true;
      drag = begin();
    }
    drag?.move(event);
  };
  const onRelease = () => {
    if (moved) drag?.drop?.();
    else click?.();
    end();
  };
  const onKey = (event: KeyboardEvent) => {
    if (event.key !== "Escape") return;
    event.stopPropagation();
    end();
  };
  addEventListener("pointermove", onMove, options);
  addEventListener("pointerup", onRelease, options);
  addEventListener("pointercancel", end, options);
  addEventListener("keydown", onKey, options);
}
