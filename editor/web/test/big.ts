/** A tree with five children to a composite, and a decorator on every third node. */
export function treeOf(size: number): Record<string, string> {
  const lines = ["format: 1", "keys: {Alert: bool, Rest: duration}", "trees:", "  Big:"];
  const write = (n: number, indent: string, lead: string) => {
    const children = [1, 2, 3, 4, 5].map((k) => 5 * n + k).filter((child) => child < size);
    const type = children.length === 0 ? "Wait" : n % 2 ? "Sequence" : "Selector";
    lines.push(`${lead}type: ${type}`, `${indent}name: Node ${n}`);
    if (n % 3 === 1) lines.push(`${indent}decorators: [{type: IsSet, key: Alert}]`);
    lines.push(children.length === 0 ? `${indent}time: ${n % 2 ? "$Rest" : "250ms"}` : `${indent}children:`);
    for (const child of children) write(child, `${indent}    `, `${indent}  - `);
  };
  write(0, "    ", "    ");
  return { "big.yaml": `${lines.join("\n")}\n` };
}
