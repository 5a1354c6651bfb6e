// The places where a feature can put itself. Every function given here is run again when a signal that it reads changes.

import type { Details, Id } from "../protocol.ts";
import type { Content } from "../ui/dom.ts";
import { Signal } from "../ui/signal.ts";

export class Slot<T> {
  readonly #items = new Signal<T[]>([]);

  add(item: T): void {
    this.#items.value = [...this.#items.peek(), item];
  }

  get all(): T[] {
    return this.#items.value;
  }
}

export type Area = "left" | "left-lower" | "right" | "right-lower" | "dock";

export interface Panel {
  title: string;
  area: Area;
  /** It is called only while the panel is showing. It may return an element that it keeps. */
  content(): Content;
  /** Stands after the title, such as a count. */
  badge?(): Content;
  /** Buttons at the right of the tabs. */
  tools?(): Content;
  hidden?(): boolean;
}

/** What is shown on a part of the open tree, over what its file says. */
export interface Mark {
  /** `running` also lights the line from the parent. Each state has a sign of its own as well as a colour. */
  state?: "running" | "succeeded" | "failed" | "aborted" | "refused" | "unused";
  /** A few letters on the part's right edge: a timer, a count. */
  badge?: string;
  /** From 0 to 1: a bar along the part's bottom. */
  progress?: number;
  /** In place of the part's description, as many as it has. */
  lines?: string[];
  breakpoint?: boolean;
  /** From 0 to 1: tints the part, for a share of a crowd or of the time. */
  heat?: number;
}

export interface Overlay {
  marks?: Map<Id, Mark>;
  arrows?: { from: Id; to: Id; label?: string }[];
}

export const panels = new Slot<Panel>();
/** The middle of the top bar. */
export const toolbarItems = new Slot<() => Content>();
/** Strips across the top of the canvas. */
export const banners = new Slot<() => Content>();
export const overlays = new Slot<() => Overlay | undefined>();
/** Sections of the Details panel, above the properties. */
export const detailSections = new Slot<(details: Details) => Content>();
/** Each is offered a file that is dropped on the page, and says whether it took it. What none takes is imported. */
export const fileOpeners = new Slot<(file: File) => boolean>();
