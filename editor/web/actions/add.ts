// Adding parts, and the other commands that start by choosing a type.

import { addCommand } from "../app/commands.ts";
import { edit } from "../app/edits.ts";
import { isNode } from "../app/outline.ts";
import { online } from "../app/server.ts";
import { catalogue, current, openFile, openTree, outline, workspace } from "../app/state.ts";
import { stage } from "../canvas/camera.ts";
import type { Edit, Kind, NodeType, Part, Setting, Target } from "../protocol.ts";
import { iconOf } from "../ui/icons.ts";
import { type Choice, matching, pick } from "../ui/picker.ts";
import { until } from "../ui/signal.ts";
import { canEdit, canEditNode, canEditOne, canEditSelection, editSelection, placeForNode } from "./selection.ts";
import { focusWhatIsWanted } from "./walk.ts";

/** What the palette offers: a type, or a call of one of the folder's trees. */
export interface Offer extends NodeType {
  label: string;
  detail?: string;
  set?: Setting[];
  /** There is no such type yet, and taking the offer declares it. */
  isNew?: boolean;
}

/** These head the list of types before anything is typed. */
const everyday = ["Selector", "Sequence", "Wait", "MoveTo", "SetKey", "IsSet", "If", "Compare", "OnMessage", "Cooldown"];

/** A type of the game's that is not written yet, with a name made of what was typed. */
function newType(text: string, kind: Kind): Offer | undefined {
  const name = text.replace(/(?:^|\s+)(.)/gu, (_, letter: string) => letter.toUpperCase());
  const isFree = !offers().some(({ label }) => label.toLowerCase() === name.toLowerCase());
  const detail = "For the game's programmers to write. Until then it is simulated as a stub.";
  return name && isFree ? { name, kind, icon: "plus", label: `New ${kind} ${name}`, detail, game: true, isNew: true } : undefined;
}

function declaring(tree: string, { isNew, name, kind }: Offer): Edit[] {
  return isNew ? [{ op: "add-type", tree, name, kind }] : [];
}

export function offers(): Offer[] {
  const all = catalogue.value?.types.map((type) => ({ ...type, label: type.name, detail: type.help })) ?? [];
  const composites = all.filter(({ kind }) => kind === "composite").map((offer) => ({ ...offer, category: "Composites" }));
  const isEveryday = ({ name }: Offer) => everyday.includes(name);
  composites.sort((a, b) => Number(isEveryday(b)) - Number(isEveryday(a)));
  const types = [...composites, ...all.filter(({ kind }) => kind !== "composite")];
  const files = workspace.value?.files.filter((file) => !file.scenario || file === openFile()) ?? [];
  const calls = files
    .flatMap((file) => file.trees.map((tree) => ({ ...tree, file: file.path })))
    .filter(({ name }) => name !== openTree.value)
    .map(({ title, file }): Offer => {
      const set: Setting[] = [{ path: ["tree"], form: "constant", text: title }];
      return {
        name: "Subtree",
        kind: "task",
        icon: "subtree",
        category: "Trees",
        label: title,
        detail: `Runs this tree, from ${file}.`,
        set,
      };
    });
  return [...types, ...calls];
}

/** The selected card's node. With no selection, the root stands in. */
function chosenNode(): Part | undefined {
  return (current()?.card ?? outline.value?.cards[0])?.node;
}

/** Adds a part at a target, or else by the selection. */
export function add(offer: Offer, target?: Target, asSibling = false): void {
  stage.focus();
  // A task that is the root can have no sibling until something holds them both.
  edit(() => {
    const { tree, cards: [root] = [] } = outline.value ?? {};
    return tree && root?.node.kind === "task" && isNode(offer) ? [{ op: "wrap", tree, ids: [root.node.id], type: "Sequence" }] : undefined;
  });
  edit(() => {
    const shown = outline.value;
    if (!shown) return undefined;
    const to = target ?? (isNode(offer) ? placeForNode(shown, asSibling) : { parent: chosenNode()?.id });
    return [...declaring(shown.tree, offer), { op: "add", tree: shown.tree, to, type: offer.name, set: offer.set }];
  });
  if (offer.needy) focusWhatIsWanted();
}

/** `newKind` is the kind of type that a name nobody knows can become. */
function pickType(title: string, fits: (offer: Offer) => boolean, take: (offer: Offer) => void, newKind?: Kind): void {
  const choice = (offer: Offer): Choice => ({
    label: offer.label,
    detail: offer.detail,
    icon: iconOf(offer),
    kind: offer.kind,
    aside: offer.set ? "subtree" : `${offer.game ? "game's " : ""}${offer.kind}`,
    run: () => take(offer),
  });
  const rank = ({ name }: Offer) => (everyday.includes(name) ? everyday.indexOf(name) : everyday.length);
  const choices = (text: string) => {
    const all = offers().sort((a, b) => rank(a) - rank(b));
    const fitting = matching(all.filter(fits), text);
    // A designer need not know that Sight is a service and no decorator.
    const found = fitting.length === 0 && take === add ? matching(all, text) : fitting;
    const invented = newKind && newType(text, newKind);
    return (invented ? [...found, invented] : found).map(choice);
  };
  const isKnown = () => catalogue.value !== undefined || openTree.value === undefined || !online.value;
  pick(title, (text) => (isKnown() ? choices(text) : until(isKnown).then(() => choices(text))));
}

function whereItAdds(): string {
  const node = chosenNode();
  return node ? `Add ${node.kind === "composite" ? "into" : "after"} ${node.title}` : "Add the root";
}

const group = "Add";

export const addNode = addCommand({
  title: "Add a node",
  group,
  icon: "plus",
  keys: ["A", "Insert"],
  inMenu: true,
  enabled: canEdit,
  run: () => pickType(whereItAdds(), () => true, add, "task"),
});

addCommand({
  title: "Add a node after this one",
  group,
  keys: ["Shift+A"],
  inMenu: true,
  enabled: () => canEditSelection() && current()?.card.parent !== -1,
  run: () => pickType("Add a node after this one", isNode, (offer) => add(offer, undefined, true), "task"),
});

const attaching = (kind: "decorator" | "service", key: string) =>
  addCommand({
    title: `Add a ${kind}`,
    group,
    icon: kind,
    keys: [key],
    inMenu: true,
    enabled: () => canEdit() && chosenNode() !== undefined,
    run: () => pickType(`Add a ${kind} to ${chosenNode()?.title}`, (offer) => offer.kind === kind, add, kind),
  });

export const addDecorator = attaching("decorator", "D");
export const addService = attaching("service", "S");

addCommand({
  title: "Wrap in a composite",
  group: "Restructure",
  icon: "wrap",
  keys: ["W"],
  inMenu: true,
  enabled: canEditNode,
  run: () =>
    pickType(
      "Wrap in a composite",
      (offer) => offer.kind === "composite",
      (offer) => editSelection(({ tree, ids }) => [{ op: "wrap", tree, ids, type: offer.name }]),
    ),
});

export const changeType = addCommand({
  title: "Change type",
  group: "Restructure",
  icon: "swap",
  keys: ["T"],
  inMenu: true,
  enabled: canEditOne,
  run() {
    const fits = (offer: Offer) => {
      const placed = current();
      if (!placed || !isNode(placed.part)) return offer.kind === placed?.part.kind;
      const hasChildren = placed.card.hidden || outline.value?.children(placed.card).length;
      return hasChildren ? offer.kind === "composite" : isNode(offer);
    };
    const take = (offer: Offer) =>
      editSelection(({ tree, last }) => [
        ...declaring(tree, offer),
        { op: "change-type", tree, id: last.part.id, type: offer.name },
        ...(offer.set ?? []).map((setting): Edit => ({ op: "set", tree, id: last.part.id, ...setting })),
      ]);
    const kind = current()?.part.kind;
    pickType("Change type", fits, take, kind === "composite" ? undefined : kind);
  },
});
