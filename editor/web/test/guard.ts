/** A file as a person would write it: comments, blank lines, and flow style beside block style. */
export const guard = `# The gate's guard.
format: 1
keys:
  Danger: bool
  Health: {type: int, default: 100}
  Rest: {type: duration, default: 2s}   # between rounds

trees:
  Guard:
    type: Selector
    children:
      - type: Wait
        name: Flee
        time: 1s
        decorators:
          - {type: IsSet, name: Alarmed, key: Danger, aborts: both}
          - {type: Cooldown, time: 5s}

      # Most of the day.
      - type: Sequence
        name: Patrol
        children:
          - {type: Wait, name: Walk, time: 3s}
          - {type: Wait, name: Look, time: $Rest}
      - {type: Subtree, name: Doze, tree: Nap}

  Nap:
    type: Sequence
    children:
      - {type: Wait, name: Snore, time: 9s}
`;

export const walk = "          - {type: Wait, name: Walk, time: 3s}\n";
export const look = "          - {type: Wait, name: Look, time: $Rest}\n";

/** The guard's file with some of its text replaced. Each piece must be there. */
export function guardWith(...changes: [from: string, to: string][]): string {
  return changes.reduce((text, [from, to]) => {
    if (!text.includes(from)) throw new Error(`the guard has no ${from}`);
    return text.replaceAll(from, () => to);
  }, guard);
}
