import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { kinome } from "./editor.ts";
import { guard, guardWith } from "./guard.ts";
import { job } from "./job.ts";

const files = { "guard.yaml": guard };

job("an enum and a message's limits are edited in the Blackboard", { "a.yaml": "trees:\n  T: {type: Idle}\n" }, async (editor) => {
  const keys = editor.panel("Blackboard");
  const addKey = async (...answers: string[]) => {
    await editor.press("k");
    await editor.page.getByRole("dialog").waitFor();
    for (const [index, text] of answers.entries()) {
      if (index > 0) await editor.press("Tab");
      await editor.page.keyboard.type(text);
    }
    await editor.press("Enter");
    await keys.getByRole("button", { name: answers[0], exact: true }).waitFor();
  };
  await addKey("Mood", "enum", "calm, angry");
  await addKey("Stun", "message");
  await addKey("Rest", "duration", "3");

  await keys.getByRole("button", { name: "Stun" }).click();
  await keys.getByLabel("Keep").selectOption("latest");
  await keys.getByLabel("Expires").fill("0.5");
  await keys.getByRole("button", { name: "Mood" }).click();
  await keys.getByRole("group", { name: "Key Mood" }).getByLabel("Default").fill("angry");
  await keys.getByLabel("Words").fill("calm, furious");
  await editor.press("Enter");
  await editor.expectFile(
    "a.yaml",
    `key-types:
  mood: {enum: [calm, furious]}
keys:
  Mood: {type: mood, default: furious}
  Stun: {type: message, keep: latest, ttl: 0.5s}
  Rest: {type: duration, default: 3s}
trees:
  T: {type: Idle}
`,
  );
});

job("a branch is typed in one go, with a task that the game lacks", files, async (editor) => {
  await editor.page.route(/api\/details/, (route) => setTimeout(() => route.continue().catch(() => {}), 400));
  await editor.select("Doze");
  await editor.press("a", "Tab"); // which must not leave the box
  await editor.enter("run away");
  await editor.press("d");
  await editor.enter("if");
  await editor.enter("Health < 30");
  await editor.panel("Details").getByText("It interrupts nothing").waitFor();
  await editor.press("Escape", "d");
  await editor.enter("isset");
  await editor.page.keyboard.type("dan");
  await editor.press("Tab", "Tab", "b");
  const decorators = "[{type: If, expr: Health < 30}, {type: IsSet, key: Danger, aborts: both}]";
  await editor.expectFile(
    "guard.yaml",
    guardWith(
      ["keys:", "types:\n  RunAway: {kind: task}\nkeys:"],
      ["tree: Nap}\n", `tree: Nap}\n      - {type: RunAway, decorators: ${decorators}}\n`],
    ),
  );
  execFileSync(kinome, ["check", editor.folder]);
});

job("a service is found among the decorators, and the everyday ones come first", files, async (editor) => {
  await editor.select("Doze");
  await editor.press("d");
  const first = editor.page.getByRole("dialog").getByRole("option").first();
  await first.getByText("IsSet").waitFor();
  await editor.page.keyboard.type("sight");
  await first.getByText("service", { exact: true }).waitFor();
});

const scenario = (name: string) => `include: [guard.yaml]\nrun: {updates: 1}\nexpect: |\n  1 enter Patrol\n  1 enter ${name}\n`;

job(
  "a node's new name is followed into a test, and Tab goes on to its time",
  { ...files, "test.yaml": scenario("Walk") },
  async (editor) => {
    await editor.select("Walk");
    await editor.field("name").fill("Stroll on");
    await editor.press("Tab");
    await editor.enter("4");
    await editor.expectFile("guard.yaml", guardWith(["Walk, time: 3s", "Stroll on, time: 4s"]));
    await editor.expectFile("test.yaml", scenario("Stroll on"));
    execFileSync(kinome, ["test", editor.folder]);
  },
);

job("a folded branch shows its problems", { "guard.yaml": guardWith(["Wait, name: Walk", "Wiat, name: Walk"]) }, async (editor) => {
  const sign = editor.page.locator(".fold[data-severity=error]");
  await editor.select("Patrol");
  assert.equal(await sign.count(), 0);
  await editor.press("c");
  assert.equal(await sign.getAttribute("title"), "Unfold 2 nodes, with 1 problem");
  assert.match((await editor.part("Patrol").getAttribute("aria-description")) ?? "", /1 problem folded away/);
});
