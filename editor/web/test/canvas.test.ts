import assert from "node:assert/strict";
import { treeOf } from "./big.ts";
import { guard, guardWith, look, walk } from "./guard.ts";
import { job } from "./job.ts";

const files = { "guard.yaml": guard };

job("dragging reorders and reparents, and undo restores the bytes", files, async (editor) => {
  await editor.drag(editor.part("Look"), editor.part("Walk"), 0.1);
  await editor.expectFile("guard.yaml", guardWith([walk + look, look + walk]));
  await editor.press("Control+z");
  await editor.expectFile("guard.yaml", guard);

  const [alarmed, cooldown] = [
    "          - {type: IsSet, name: Alarmed, key: Danger, aborts: both}\n",
    "          - {type: Cooldown, time: 5s}\n",
  ];
  await editor.drag(editor.part("Cooldown"), editor.part("Alarmed"), 0.5, 0.2);
  await editor.expectFile("guard.yaml", guardWith([alarmed + cooldown, cooldown + alarmed]));
  await editor.press("Control+z");
  await editor.expectFile("guard.yaml", guard);

  const doze = "      - {type: Subtree, name: Doze, tree: Nap}\n";
  await editor.drag(editor.part("Doze"), editor.part("Patrol"));
  await editor.expectFile("guard.yaml", guardWith([doze, `    ${doze}`]));
  await editor.press("Control+z");
  await editor.expectFile("guard.yaml", guard);

  await editor.page.getByRole("tab", { name: "Palette" }).click();
  await editor.page.getByRole("searchbox").fill("idle");
  await editor.drag(editor.button("Idle"), editor.part("Walk"), 0.9);
  await editor.expectFile("guard.yaml", guardWith([walk, `${walk}          - {type: Idle}\n`]));
});

job("keys pressed in a rush each act on the result of the one before", files, async (editor) => {
  await editor.select("Walk");
  await editor.press("Control+d", "e", "Alt+ArrowRight", "ArrowLeft", "Delete");
  await editor.expectFile("guard.yaml", guardWith([look, walk.replace("}", ", disabled: true}")]));
  await editor.press("Control+z", "Control+z", "Control+z", "Control+z");
  await editor.expectFile("guard.yaml", guard);
  await editor.press("Control+Shift+z");
  await editor.expectFile("guard.yaml", guardWith([walk, walk + walk]));
});

job("the clipboard carries YAML into a subtree that was stepped into", files, async (editor) => {
  await editor.select("Walk");
  await editor.part("Look").click({ modifiers: ["Shift"] });
  await editor.press("Control+c");
  await editor.part("Doze").dblclick();
  await editor.select("Snore");
  assert.match(await editor.page.evaluate(() => navigator.clipboard.readText()), /name: Walk[\s\S]*name: Look/);
  await editor.press("Control+v");
  const pasted = guard + walk.slice(4) + look.slice(4);
  await editor.expectFile("guard.yaml", pasted);

  await editor.press("Shift+Enter");
  await editor.part("Doze").and(editor.page.locator("[aria-selected=true]")).waitFor();
  await editor.press("Control+x", "Home");
  await editor.expectFile("guard.yaml", pasted.replace("      - {type: Subtree, name: Doze, tree: Nap}\n", ""));
});

job("a branch is wrapped, retyped and extracted", files, async (editor) => {
  await editor.select("Walk");
  await editor.press("Shift+ArrowRight", "w");
  await editor.enter("selector");
  const wrapped = (type: string) => guardWith([walk + look, `          - type: ${type}\n            children:\n    ${walk}    ${look}`]);
  await editor.expectFile("guard.yaml", wrapped("Selector"));
  await editor.press("t");
  await editor.enter("race");
  await editor.expectFile("guard.yaml", wrapped("Race"));
  await editor.press("x");
  await editor.enter("Round");
  await editor.panel("Trees").getByRole("button", { name: "Round", exact: true }).waitFor();
  assert.match(editor.read("guard.yaml") ?? "", /tree: Round[\s\S]*\n {2}Round:\n {4}type: Race\n/);
});

job("looking about changes nothing: shading, folding, turning and searching", files, async (editor) => {
  const reach = (title: string) => editor.part(title).locator("..").getAttribute("data-reach");
  await editor.select("Alarmed");
  assert.deepEqual([await reach("Flee"), await reach("Walk"), await reach("Selector")], ["self", "lower", null]);
  assert.match(await editor.panel("YAML").innerText(), /name: Alarmed/);

  await editor.select("Patrol");
  await editor.press("c");
  await editor.part("Walk").waitFor({ state: "detached" });
  await editor.press("l", "/");
  await editor.enter("snore");
  await editor.part("Snore").waitFor();
  await editor.press("/");
  await editor.enter("walk");
  await editor.part("Walk").and(editor.page.locator("[aria-selected=true]")).waitFor();
  const [parent, child] = [await editor.part("Patrol").boundingBox(), await editor.part("Walk").boundingBox()];
  assert.ok(parent && child && child.x > parent.x + parent.width, "children stand to the right");
  assert.equal(editor.read("guard.yaml"), guard);
});

job("a huge tree opens folded, and only the cards in view are elements", treeOf(1000), async (editor) => {
  const nodes = editor.page.getByRole("treeitem", { name: /^Node/ });
  await editor.part("Node 5").waitFor();
  assert.equal(await nodes.count(), 6);
  await editor.press("Shift+C", "/");
  await editor.enter("Node 998");
  await editor.select("Node 998");
  assert.ok((await nodes.count()) < 50);
  await editor.press("f");
  assert.deepEqual(await nodes.allInnerTexts(), ["Node 998"], "the rest are plain shapes");
});

job("the mouse selects by a box, folds, and reaches the menu", files, async (editor) => {
  const { mouse, keyboard } = editor.page;
  const [first, last] = [await editor.part("Walk").boundingBox(), await editor.part("Look").boundingBox()];
  assert.ok(first && last);
  await keyboard.down("Shift");
  await mouse.move(first.x - 8, first.y + first.height + 20);
  await mouse.down();
  await mouse.move(last.x + 20, last.y + 10, { steps: 3 });
  await mouse.up();
  await keyboard.up("Shift");
  await editor.part("Look").click({ button: "right" });
  await editor.page.getByRole("menuitem", { name: "Duplicate" }).click();
  await editor.expectFile("guard.yaml", guardWith([walk + look, walk + look + walk + look]));

  await editor.part("Patrol").hover();
  await editor.part("Patrol").locator("..").getByTitle("Fold", { exact: true }).click();
  await editor.page.getByTitle("Unfold 4 nodes").waitFor();
});

job("in a column of tasks, arrows and drags go up and down", treeOf(16), async (editor) => {
  const order = () =>
    editor
      .read("big.yaml")
      ?.match(/(?<=Node )(6|7|8)\b/g)
      ?.join("");
  const isSelected = (title: string) => editor.part(title).and(editor.page.locator("[aria-selected=true]")).waitFor();
  await editor.select("Node 6");
  await editor.press("Alt+ArrowDown");
  await editor.settle();
  assert.equal(order(), "768");
  await editor.drag(editor.part("Node 8"), editor.part("Node 6"), 0.9, 0.1);
  await editor.settle();
  assert.equal(order(), "786");
  await editor.press("ArrowUp", "ArrowUp", "ArrowUp"); // Node 7 has a decorator
  await isSelected("Node 1");
  await editor.press("ArrowDown", "ArrowRight");
  await isSelected("Node 12"); // the nearest in the next column
});

job(
  "an empty composite offers a first child, and a growing tree stays in view",
  { "a.yaml": "trees:\n  T: {type: Selector}\n" },
  async (editor) => {
    await editor.page.getByText("Add a child").click();
    await editor.enter("idle");
    await editor.press("Control+d", "Control+d", "Control+d", "Control+d", "Control+d");
    await editor.part("Idle").nth(5).waitFor();
    assert.ok(await editor.page.locator(".minimap").isHidden());
  },
);
