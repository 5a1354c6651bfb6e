import type { Card, Drawing, Id, Part, Target } from "../protocol.ts";

export interface Box {
  x: number;
  y: number;
  w: number;
  h: number;
}

/** A part, and where it is on the canvas. */
export interface Placed extends Box {
  part: Part;
  card: Card;
}

export function partsOf(card: Card): Part[] {
  return [...(card.decorators ?? []), card.node, ...(card.services ?? [])];
}

export function heightOf(part: Part): number {
  return 26 + 15 * (part.lines?.length ?? 0);
}

export function isNode(part: { kind: Part["kind"] }): boolean {
  return part.kind === "task" || part.kind === "composite";
}

/** A tree's drawing, with the ways to get about in it. */
export class Outline {
  readonly cards: Card[];
  readonly #placed = new Map<Id, Placed>();
  readonly #children: Map<Card | undefined, Card[]>;

  constructor(
    readonly tree: string,
    readonly sideways: boolean,
    readonly drawing: Drawing,
  ) {
    this.cards = drawing.cards;
    this.#children = Map.groupBy(this.cards, (card) => this.parent(card));
    for (const card of this.cards) {
      let y = card.y;
      for (const part of partsOf(card)) {
        this.#placed.set(part.id, { part, card, x: card.x, y, w: card.w, h: heightOf(part) });
        y += heightOf(part);
      }
    }
  }

  find(id: Id | undefined): Placed | undefined {
    return id === undefined ? undefined : this.#placed.get(id);
  }

  /** Every part, in tree order. */
  all(): Placed[] {
    return [...this.#placed.values()];
  }

  parent(card: Card): Card | undefined {
    return this.cards[card.parent];
  }

  children(card: Card | undefined): Card[] {
    return this.#children.get(card) ?? [];
  }

  /** Whether a card's siblings are above and below it, and not to its sides. */
  isInColumn(card: Card): boolean {
    return this.sideways || this.parent(card)?.column === true;
  }

  /** From the card's parent up to the root. */
  ancestors(card: Card): Card[] {
    const parent = this.parent(card);
    return parent ? [parent, ...this.ancestors(parent)] : [];
  }

  /** A card and all that is shown beneath it. */
  branch(card: Card): Card[] {
    return [card, ...this.children(card).flatMap((child) => this.branch(child))];
  }

  /** The list that a part is in: its parent's children, or its node's decorators or services. */
  siblings({ part, card }: Placed): Part[] {
    if (isNode(part)) return this.children(this.parent(card)).map((sibling) => sibling.node);
    return (part.kind === "decorator" ? card.decorators : card.services) ?? [];
  }

  /** The place in a part's list that is `offset` further on: 0 is in front of it and 1 behind it. The root is in no list. */
  beside(placed: Placed, offset: number): Target | undefined {
    const owner = isNode(placed.part) ? this.parent(placed.card) : placed.card;
    const siblings = this.siblings(placed);
    return owner && { parent: owner.node.id, before: siblings[siblings.indexOf(placed.part) + offset]?.id };
  }

  /** The parts with these ids, in tree order, without those that go with another of them anyway. */
  outermost(ids: Id[]): Placed[] {
    const chosen = new Set(ids);
    const carried = ({ part, card }: Placed) => [card, ...this.ancestors(card)].some(({ node }) => node !== part && chosen.has(node.id));
    return this.all().filter((placed) => chosen.has(placed.part.id) && !carried(placed));
  }
}
