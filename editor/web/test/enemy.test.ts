import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { kinome } from "./editor.ts";
import { job } from "./job.ts";

const ogre = `format: 1
key-types:
  mood: {enum: [calm, angry]}
keys:
  Mood: mood
  Target: entity
  Suspicion: float
  Stun: message
  Next: int
trees:
  Ogre:
    type: Selector
    services:
      - {type: Sight, into: Target, range: 120}
      - {type: Meter, key: Suspicion, while: Target, rise: "$(max(1, 2))"}
    children:
      - {type: Wait, time: 2s, decorators: [{type: OnMessage, message: Stun}]}
      - type: Sequence
        name: Fight
        decorators:
          - {type: If, expr: Suspicion > 0.9, aborts: both}
        children:
          - {type: SetKey, key: Mood, value: angry}
          - {type: MoveTo, target: $Target}
      - {type: Patrol, next: Next, points: [[100, 80]], decorators: [{type: Resume}]}
`;

job("a whole enemy is built with no mouse, and keys are made where they are needed", {}, async (editor) => {
  const { page } = editor;
  /** Types into one control after another. */
  const fill = async (...values: string[]) => {
    for (const [index, text] of values.entries()) {
      if (index > 0) await editor.press("Tab");
      await page.keyboard.type(text);
    }
    await editor.press("Enter");
  };
  const add = async (key: string, type: string, firstField?: string) => {
    await editor.settle();
    await editor.press("Escape", key);
    await editor.enter(type);
    if (firstField) await editor.field(firstField).and(page.locator(":focus")).waitFor();
  };
  const dialogCloses = () => page.getByRole("dialog").waitFor({ state: "detached" });

  await editor.press("Shift+N");
  await editor.enter("Ogre");
  await page.getByText("Add a child").waitFor();
  await dialogCloses();
  await editor.press("k");
  await page.getByRole("dialog").waitFor();
  await fill("Mood", "enum", "calm, angry");
  await dialogCloses();

  await add("s", "sight", "into");
  await fill("Target", "120");
  await add("s", "meter", "key");
  await fill("Suspicion", "Target", "$(max(1, 2)");

  await add("a", "wait");
  await editor.press("Enter");
  await editor.enter("2");
  await add("d", "onmessage", "message");
  await fill("Stun");
  assert.equal(await page.getByRole("dialog").getByLabel("Type").inputValue(), "message");
  await editor.press("Enter");
  await dialogCloses();

  await add("a", "sequence");
  await editor.press("F2");
  await editor.enter("Fight");
  await add("d", "if", "expr");
  await fill("Suspicion > 0.9");
  await editor.press("Tab", "Tab", "b");
  await add("a", "setkey", "key");
  await page.keyboard.type("mo");
  await editor.press("Tab");
  await page.locator('.field[data-name="value"] select:focus').waitFor(); // it was a text box until the key was known
  await page.keyboard.type("angry");
  await add("a", "moveto", "target");
  await fill("tar");

  await editor.settle();
  await editor.press("Escape", "Home", "a");
  await editor.enter("patrol");
  await editor.field("next").and(page.locator(":focus")).waitFor();
  await fill("Next");
  await editor.press("Shift+Tab", "Shift+Tab", "Enter");
  await editor.field("points.0").and(page.locator(":focus")).waitFor();
  await fill("100, 80");
  await add("d", "resume");

  await editor.expectFile("ogre.yaml", ogre);
  execFileSync(kinome, ["check", editor.folder]);
});
