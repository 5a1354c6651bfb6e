// The calls that show live games and recordings.

import type { Id } from "../protocol.ts";
import type { Answer, Cursor, Link, Question, Source } from "./protocol.ts";

declare module "../protocol.ts" {
  interface Calls {
    games: { send: Nothing; reply: { worlds: World[] } };
    /** The first agents whose name or tree has all the words of the filter, or the one of an id. */
    agents: { send: Source & { filter?: string; id?: string }; reply: { agents: Agent[]; more?: number } };
    watch: { send: OneAgent & Question; reply: Answer & { world?: World } };
    command: { send: OneAgent & Order; reply: Nothing };
    crowd: { send: Source & { of: string; tree?: string }; reply: Crowd };
    /** With no list, it only gives the breakpoints. */
    breakpoints: { send: { list?: Breakpoint[] }; reply: { list: Breakpoint[] } };
    /** An agent's run as the text of a test that stands alone. Nothing is written. */
    "run-as-test": { send: OneAgent; reply: { text: string; span: Span; shortfall?: string } };
    /** Replays an agent's inputs on the trees of the files. */
    "what-if": { send: OneAgent; reply: Comparison };
  }
}

/** The reply to `POST api/recording`, whose body is the file. */
export interface Recording extends Source {
  cutShort?: boolean;
}

export interface OneAgent extends Source {
  agent: string;
}

/** A world of a linked game. Its `source` stays the same when the game is started again. */
export interface World extends Source {
  name: string;
  agents: number;
  update: number;
  paused?: boolean;
  canRewind?: boolean;
  /** Why it is paused, if a breakpoint did that. */
  hit?: { serial: number; breakpoint: number; agent: string; at: Cursor };
  /** Why the game did not take the last edit. */
  refusal?: string;
}

export interface Agent {
  id: string;
  name: string;
  tree: string;
  gone?: boolean;
}

export type Order =
  { op: "pause" | "resume" | "step" } | { op: "rewind"; update: number } | { op: "set" | "send"; name: string; text?: string };

export interface Breakpoint {
  /** The server gives one to each that is new. */
  id?: number;
  on: "enter" | "leave" | "abort" | "key" | "expression";
  /** The tree that has the node, or whose keys are meant. */
  tree: string;
  part?: Id;
  /** A key, or an expression. The server puts the node's title here. */
  text?: string;
  /** Absent: for all agents. */
  agent?: { source: string; id: string; name: string };
  off?: boolean;
  /** Why it cannot stop anything now. */
  problem?: string;
}

export interface Crowd {
  agents: number;
  /** The game has yet to send its counts. */
  counting?: boolean;
  /** The open tree's nodes, summed over all its calls, in tree order. */
  rows: CrowdRow[];
  /** What keeps agents awake, the most first. */
  awake?: (Link & { above?: string; agents: number; why: string })[];
}

export interface CrowdRow {
  id: Id;
  title: string;
  depth: number;
  now?: number;
  entered?: number;
  failed?: number;
  aborted?: number;
  refused?: number;
  /** In microseconds an update, for all the agents together. */
  cost?: number;
}

/** Updates, from the first to the last. */
export interface Span {
  from: number;
  to: number;
}

export interface Comparison {
  span: Span;
  /** Where the runs part, if they do: what happened there, and what would now. Either may be nothing. */
  update?: number;
  time?: number;
  was?: string;
  now?: string;
  /** The edited places that depend on the world, so that their effect is not known. */
  blind?: string[];
  /** The game's own types, an edit to which is not even noticed. */
  unseen?: string[];
}
