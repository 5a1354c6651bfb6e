// The calls that show a tree running. The rules at the top of ../protocol.ts hold here too.

import type { Mark } from "../app/slots.ts";
import type { Id, Spot } from "../protocol.ts";

declare module "../protocol.ts" {
  interface Calls {
    /** Starts a simulation of a tree, or one whose inputs are a scenario's. */
    simulate: { send: { tree: string } | { test: Test }; reply: { source: string } };
    simulation: { send: Source & Question; reply: Answer & { simulation: Simulation } };
    give: { send: Source & { input: Input }; reply: Nothing };
    withdraw: { send: Source & { index: number }; reply: Nothing };
    arrange: { send: Source & { setup: Setup }; reply: Nothing };
    /** The run's first updates as the text of a test. Nothing is written. */
    scenario: { send: Source & { file: string; updates: number }; reply: { text: string } };
    "run-tests": { send: { file: string }; reply: { verdicts: Verdict[] } };
  }
}

/** A simulation, a game's world or a recording. */
export interface Source {
  source: string;
}

/** Just after one of an update's events, counted from 1, or with none at the update's end. */
export interface Cursor {
  update: number;
  event?: number;
}

/** A part, with the calls that lead to it from the agent's tree. */
export interface Target extends Spot {
  through?: Spot[];
}

export interface Question {
  /** Absent: a live game's present. */
  at?: Cursor;
  /** Goes on to the event after `at`, or back to the one before. */
  seek?: 1 | -1;
  /** The open tree, the calls that were stepped into to reach it, and its selected part. */
  tree?: string;
  through: Spot[];
  id?: Id;
  /** Kinds of event that are neither listed nor stepped to. */
  hidden: string[];
  /** The updates that the lanes cover. */
  from?: number;
  to?: number;
}

export interface Answer {
  moment?: Moment;
  /** The server needs more time: ask again. */
  replaying?: boolean;
  /** Why there is no moment, or no later one. */
  problem?: string;
}

/** One agent at one moment. Times are in seconds. */
export interface Moment {
  at: Cursor;
  time: number;
  /** The game's name for the agent, and what the game has done to it. */
  agent?: string;
  standstill?: "paused" | "stopped" | "gone";
  /** The updates that can be gone to, and about how long each is. */
  first: number;
  last: number;
  interval: number;
  /** The agent's tree, and the open one if the agent runs that. The marks and arrows are on the second. */
  tree: string;
  shown?: string;
  /** A read-only tree: the agent's just as it runs, with its subtrees pasted in. It is `tree` too, if no file has that. */
  whole?: string;
  /** The agent runs another version of the trees than the files have. */
  differs?: boolean;
  marks: Record<Id, Mark>;
  arrows?: { from: Id; to: Id; label: string }[];
  /** The active path, from the root down. */
  doing?: Link[];
  why?: { id: Id; state?: Mark["state"]; cause: string; details?: string[]; values?: string[] };
  keys?: KeyValue[];
  /** The events round the moment. */
  log?: Line[];
  lanes?: Lane[];
}

export interface Link {
  name: string;
  target?: Target;
}

export interface KeyValue {
  name: string;
  type: string;
  value: string;
  choices?: string[];
  /** It cannot be changed from outside, as a subtree's own key cannot. */
  locked?: boolean;
  /** Its last change. With no `by`, that came from outside the tree. */
  write?: { at: Cursor; time: number; by?: Link };
}

export interface Line {
  at: Cursor;
  time: number;
  kind: "enter" | "succeeded" | "failed" | "aborted" | "refuse" | "abort" | "aborting" | "service" | "write" | "note";
  subject: string;
  text: string;
  target?: Target;
}

export interface Lane extends Link {
  /** It is the selected node's, and no branch's. */
  selected?: boolean;
  /** With no `task`, several ran that are too brief to tell apart. `end` says how the branch ended there. */
  spans?: { from: number; to: number; task?: string; end?: "succeeded" | "failed" | "aborted" }[];
}

export type Point = [x: number, y: number];

export interface Input {
  /** It is made just before this update. */
  update: number;
  kind: "set" | "send" | "finish" | "passes" | "move" | "remove";
  /** A key, a stub or an entity. */
  name: string;
  /** A value as it is typed, or a result. */
  text?: string;
  to?: Point;
  part?: Id;
  /** Why it does not fit the tree as that is now. */
  skipped?: string;
}

/** A stub's fields, as a file has them. */
export interface Manner {
  after?: string;
  result?: string;
}

export interface Stub extends Manner {
  name: string;
  part?: Id;
}

export interface Setup {
  step: string;
  seed: number;
  stubs?: Record<string, Manner>;
  entities?: Record<string, { at: Point; tags?: string[] }>;
}

export interface Simulation extends Setup {
  inputs?: Input[];
  /** The inputs are this scenario's, and cannot be changed here. */
  scenario?: Test;
  /** The stubs that can be finished now, and the selected part if it is one. */
  running?: Stub[];
  selected?: Stub;
  map?: WorldMap;
}

export interface Body {
  name: string;
  at: Point;
  facing?: number;
}

export interface WorldMap {
  /** The agent, which is called `self`, and the other entities. */
  bodies?: Body[];
  /** The keys that hold a point. */
  points?: Body[];
  reaches?: { name: string; radius: number; halfAngle?: number }[];
  /** The components that the tree's nodes look for. */
  tags?: string[];
}

export interface Test {
  file: string;
  index: number;
  name?: string;
}

export interface Verdict extends Test {
  outcome: "passed" | "failed" | "broken" | "unchecked";
  message?: string;
  /** Where a failure first differs. */
  update?: number;
  line?: number;
}
