// What the page and the server say to each other. The page is served under the secret's path, and its addresses are relative.
// A call is `POST api/NAME` with JSON. A call that fails has a status other than 200, and a Failure as its body.
// Pushes come as JSON text over a WebSocket at `api/events`.
// A field marked `?` is left out when it is empty, zero or false. No list is ever null.

/** Every call, with what is sent and what comes back. The page's extensions add theirs by declaration merging. */
export interface Calls {
  workspace: { send: Nothing; reply: Workspace };
  /** The types that a tree can use. */
  catalogue: { send: { tree: string }; reply: Catalogue };
  /** A tree's cards, laid out. Nothing beneath a folded node is sent. */
  tree: { send: { tree: string; sideways: boolean; folded: Id[] }; reply: Drawing };
  details: { send: Spot; reply: Details };
  /** The keys that a tree sees, its own first. */
  keys: { send: { tree: string }; reply: Blackboard };
  /** Checks a field's text without writing it, and lists what could be typed at the caret. */
  complete: { send: Spot & Setting & { caret: number }; reply: Completion };
  /** Finds words in the names, types, values and notes of every file, and of `tree` first. */
  search: { send: { text: string; tree?: string }; reply: { hits: Hit[]; more?: number } };
  /** Parts as YAML that stands alone, for the clipboard. */
  copy: { send: { tree: string; ids: Id[] }; reply: { yaml: string } };
  /** A file's text as it is written: the lines of a part, of a tree, or with neither all of them. */
  source: { send: { file: string; tree?: string; id?: Id }; reply: { text: string; line: number } };
  /** Makes the edits as one step of undo. `base` has the versions of the files that the page showed. */
  edit: { send: { edits: Edit[]; base: Versions }; reply: Outcome };
  undo: { send: Nothing; reply: Outcome };
  redo: { send: Nothing; reply: Outcome };
  /** Settles a file that has `unsaved`: writes the editor's text, or drops it for the disk's. */
  settle: { send: { file: string; keep: "mine" | "disk" }; reply: Outcome };
}

/** Every push, by its `type`. */
export interface Pushes {
  /** Something in the workspace has changed, here or outside. It is also sent on connecting. */
  changed: { revision: number };
}

export type Push = { [T in keyof Pushes]: { type: T } & Pushes[T] }[keyof Pushes];
export type Nothing = Record<string, never>;

export interface Failure {
  /** `stale`: a file that the edit touches is no longer at its `base`. `missing`: the tree or part is gone. */
  code: "refused" | "stale" | "missing";
  /** The cause and the remedy, for people. */
  message: string;
}

/** Names a node, decorator or service. It stays the same through edits, moves and undo. */
export type Id = string;
/** A hash of each file's bytes, by path. */
export type Versions = Record<string, string>;
export type Kind = "task" | "composite" | "decorator" | "service";
export type Severity = "error" | "warning";

/** One part of a tree. */
export interface Spot {
  tree: string;
  id: Id;
}

export interface Workspace {
  /** The folder's absolute path. */
  folder: string;
  /** Grows with every change. */
  revision: number;
  files: TreeFile[];
  problems: Problem[];
  /** What undo and redo would do, such as "Delete Wait". */
  undo?: string;
  redo?: string;
}

export interface TreeFile {
  /** From the folder, with forward slashes. */
  path: string;
  version: string;
  /** `name` stands for a tree in every call: its `title`, or `Title@path` if another file has a tree of that title. */
  trees: { name: string; title: string; nodes: number }[];
  /** It has a `run` section. */
  scenario?: boolean;
  /** It cannot be edited on the canvas, and why: it has a syntax error. */
  locked?: string;
  /** The editor holds edits that are not on the disk: the write failed, or the disk's file has changed as well. */
  unsaved?: { message: string; conflict?: boolean };
}

export interface Problem {
  severity: Severity;
  message: string;
  file: string;
  line?: number;
  column?: number;
  tree?: string;
  id?: Id;
  /** The part's `path`, which says what it lies beneath. */
  path?: string;
  /** The part's title. */
  title?: string;
  remedies?: { label: string; edits: Edit[] }[];
}

export interface Catalogue {
  types: NodeType[];
  /** What a key can be, without `list<…>` and `message<…>`, which the page puts round them. */
  keyTypes: string[];
}

export interface NodeType {
  name: string;
  kind: Kind;
  help?: string;
  icon?: string;
  /** A heading in the palette. */
  category?: string;
  /** It is the game's, and not built in. */
  game?: boolean;
  /** A decorator that can stand inside And or Or. */
  condition?: boolean;
  /** It has a property that must be given. */
  needy?: boolean;
}

export interface Drawing {
  file: string;
  /** Why it cannot be edited, for a tree that is in no file: one built in Go, or recorded. */
  locked?: string;
  width: number;
  height: number;
  /** In tree order. It is empty for a tree with no root. */
  cards: Card[];
}

/** A node with what is attached to it. Its height is the sum of its parts', and a part's is 26, and 15 for each of its `lines`. */
export interface Card {
  x: number;
  y: number;
  w: number;
  h: number;
  /** An index into `cards`, or -1. */
  parent: number;
  /** Its priority: its place in tree order from 1, with folded nodes counted. */
  number: number;
  node: Part;
  decorators?: Part[];
  services?: Part[];
  /** How many nodes are folded away beneath it. */
  hidden?: number;
  /** Its children, all tasks, stand in a column beneath it. */
  column?: boolean;
  /** What it is to its parent, such as "then", "background" or "weight 3". */
  role?: string;
  /** The tree that it calls. */
  calls?: string;
  /** The YAML anchor that it shares with other places, all of which an edit changes. */
  anchor?: string;
}

/** A node, decorator or service, as a card shows it. */
export interface Part {
  id: Id;
  /** Where it is now, such as "children.1.decorators.0". Unlike the id, it means the same after the server restarts. */
  path: string;
  kind: Kind;
  type: string;
  /** Its name, or else its type. */
  title: string;
  icon?: string;
  /** Its description, wrapped to at most three lines of 28 letters. */
  lines?: string[];
  /** Its abort mode, unless that is none. */
  aborts?: "self" | "lower-priority" | "both";
  /** It is an observer that has to be asked again and again, since it reads more than keys. */
  polled?: boolean;
  disabled?: boolean;
  note?: string;
}

export interface Details {
  part: Part;
  help?: string;
  /** `name`, then the type's properties as declared, then those of its kind, such as `not`, `aborts` or `interval`. */
  fields: Field[];
  /** The nodes above it, from the root down, so that the page can unfold them. */
  ancestors: Id[];
  /** The nodes that it can abort, each with all that is beneath it. */
  aborts?: { self?: Id[]; lower?: Id[] };
}

/** How a value is written. `absent` leaves the property out, or removes the item. */
export type Form = "absent" | "constant" | "key" | "expression";
/** Leads from a part to a value in it, such as ["conditions", "1", "key"] or ["map", "Range"]. */
export type FieldPath = string[];

export interface Setting {
  path: FieldPath;
  form: Form;
  /** A constant as it is typed (`1.5s`, `[3, 4]`, text with no quotes), a key with no `$`, an expression with no `$(…)`, or a condition's type. */
  text: string;
}

export interface Field extends Setting {
  name: string;
  help?: string;
  /** A key type, `any`, `condition`, `list` or `map`. */
  type: string;
  /** The forms that it can take, the usual one first. A list's are those that it takes as a whole, if any. */
  forms: Exclude<Form, "absent">[];
  /** A heading, for the fields that are not the type's own: "Observing", "Schedule". */
  group?: string;
  required?: boolean;
  /** As a file would have it: `$Aim` for a key. */
  default?: string;
  min?: string;
  max?: string;
  /** The only constants that it takes: an enum's words, abort modes, the names of trees. */
  choices?: string[];
  /** The keys of a fitting type, and the types that a new key could have. */
  keys?: string[];
  keyTypes?: string[];
  /** A condition's properties, a list's items or a map's entries. A Subtree's map lists each key of the tree, set or not. */
  fields?: Field[];
  /** What a new item or entry would be, in a list or in a map that takes any name. The last step of its path is a placeholder. */
  blank?: Field;
  /** What is wrong with its value. The type has no such property if `forms` is empty and there is a problem. */
  problem?: string;
}

export interface Completion {
  problem?: string;
  /** The part of the text that an option replaces, in UTF-16 units, as `caret` is. */
  from: number;
  to: number;
  options: { text: string; detail?: string }[];
}

export interface Blackboard {
  keys: Key[];
  /** The game's schemas that the tree does not use. */
  schemas?: string[];
}

export interface Key {
  name: string;
  type: string;
  default?: string;
  help?: string;
  /** The words of its enum, with commas between, if a file declares that. */
  words?: string;
  /** A message's limits. */
  keep?: string;
  ttl?: string;
  /** Where it is declared: in the tree, for the whole file, in a schema, or by the game, whose keys cannot be edited. */
  scope: "tree" | "file" | "schema" | "game";
  /** The schema's name. */
  schema?: string;
  /** In every tree that sees this key. */
  uses: (Spot & { title: string; how: "reads" | "writes" | "observes" })[];
}

/** `words` changes the key's enum, and follows a word that is typed over. `enum` gives the key a new enum of these words. */
export type KeyField = "type" | "default" | "help" | "keep" | "ttl" | "words" | "enum";

export interface Hit {
  file: string;
  tree: string;
  /** Absent if the tree's own name is what matched. */
  id?: Id;
  kind?: Kind;
  title: string;
  /** The description or note. */
  detail?: string;
}

/** Where parts go: into the children, decorators or services of `parent`, as their kind says. With no `parent`, a node becomes the root. */
export interface Target {
  parent?: Id;
  /** The part that they go in front of. Absent: at the end. */
  before?: Id;
}

export type Edit =
  /** `set` gives properties their first values, such as a Subtree's tree. */
  | { op: "add"; tree: string; to: Target; type: string; set?: Setting[] }
  /**
   * Takes what `copy` gave, or any YAML of a part or a list of parts. Nodes go `to`; decorators and services go last on the node `onto`.
   * It declares the keys that the tree lacks, if the YAML says what they are.
   */
  | { op: "paste"; tree: string; to: Target; onto?: Id; yaml: string }
  | { op: "move"; tree: string; ids: Id[]; to: Target }
  | { op: "delete" | "duplicate"; tree: string; ids: Id[] }
  | { op: "disable"; tree: string; ids: Id[]; disabled: boolean }
  /** Puts siblings, or the root, under a new composite. */
  | { op: "wrap"; tree: string; ids: Id[]; type: string }
  /** Keeps the name, the attachments, and the properties that the new type has too. */
  | { op: "change-type"; tree: string; id: Id; type: string }
  /** Makes a branch a tree in the same file, and calls it. */
  | { op: "extract"; tree: string; id: Id; name: string }
  /** Gives an alias a copy of its own. */
  | { op: "unshare"; tree: string; id: Id }
  /** An index one past a list's end appends. Setting a condition's type keeps the properties that still fit. */
  | ({ op: "set"; tree: string; id: Id } & Setting)
  | { op: "move-item"; tree: string; id: Id; path: FieldPath; index: number }
  | { op: "note"; tree: string; id: Id; text: string }
  /** The key edits find the key as `tree` sees it. Empty text removes a default, a help or a limit. */
  | { op: "add-key"; tree: string; name: string; type: string; scope: "tree" | "file" }
  | { op: "set-key"; tree: string; name: string; field: KeyField; text: string }
  /** `was` records the old name, so that saves and running agents keep their state. */
  | { op: "rename-key"; tree: string; name: string; to: string; was?: boolean }
  | { op: "delete-key"; tree: string; name: string }
  /** Gives the tree's file the keys of one of the game's schemas. */
  | { op: "extend"; tree: string; name: string }
  /** Declares, in the tree's file, a type that the game has yet to register. */
  | { op: "add-type"; tree: string; name: string; kind: Kind }
  /** A new tree is a Selector with no children. */
  | { op: "add-tree"; file: string; name: string }
  | { op: "rename-tree"; tree: string; to: string; was?: boolean }
  | { op: "delete-tree"; tree: string }
  /** A new file has no trees, unless it is the starter. */
  | { op: "add-file"; file: string; starter?: boolean }
  | { op: "rename-file"; file: string; to: string }
  | { op: "delete-file"; file: string }
  /** Replaces a file's whole text, which is how a syntax error is mended. The line ends and the encoding stay. */
  | { op: "write-file"; file: string; text: string }
  /** Comes from a problem's remedies, and is sent back as it is. */
  | { op: "fix"; file: string; fix: unknown }
  /** Converts a behavior3 or BehaviorTree.CPP file, whose bytes are in base64, to a new file of a free name. */
  | { op: "import"; name: string; data: string };

export interface Outcome {
  revision: number;
  /** What to show now: the tree that was made, renamed or changed, and the parts that were. */
  tree?: string;
  select?: Id[];
  /** What an import could not carry over, or a rename could not follow. */
  notes?: string[];
}
