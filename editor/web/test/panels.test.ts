import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { kinome } from "./editor.ts";
import { guard, guardWith, walk } from "./guard.ts";
import { job } from "./job.ts";

const files = { "guard.yaml": guard };
const boss = readFileSync("../../assets/trees/boss.yaml", "utf8");

job("typing runs ahead of a slow server, and no key is lost or taken for a shortcut", {}, async (editor) => {
  await editor.page.route(/api\/(catalogue|details)/, (route) => setTimeout(() => route.continue().catch(() => {}), 400));
  await editor.press("Shift+N");
  await editor.enter("Goblin");
  await editor.part("Selector").waitFor();
  await editor.press("a");
  await editor.enter("wait");
  await editor.press("Enter");
  await editor.enter("2s");
  await editor.press("Escape", "d");
  await editor.enter("isset");
  await editor.enter("Hurt");
  await editor.page.getByRole("dialog", { name: "New key" }).waitFor();
  await editor.press("Enter");
  await editor.page.getByRole("dialog").waitFor({ state: "detached" });
  await editor.field("aborts").selectOption("both");
  await editor.press("Escape", "a");
  await editor.enter("idle");
  await editor.expectFile(
    "goblin.yaml",
    `format: 1
keys:
  Hurt: bool
trees:
  Goblin:
    type: Selector
    children:
      - {type: Wait, time: 2s, decorators: [{type: IsSet, key: Hurt, aborts: both}]}
      - {type: Idle}
`,
  );
  execFileSync(kinome, ["check", editor.folder]);
});

job(
  "retuning the demo's boss changes only the values",
  { "boss.yaml": boss },
  async (editor) => {
    await editor.select("Stunned");
    await editor.field("time").fill("3s");
    await editor.part("Gloat").click(); // leaving a field commits it
    const stunned = boss.replace("time: 2s", "time: 3s");
    await editor.expectFile("boss.yaml", stunned);
    await editor.button("Calm").click();
    await editor.select("Slam");
    await editor.field("map.Windup").press("ArrowUp");
    await editor.press("Enter");
    await editor.expectFile("boss.yaml", stunned.replace("Windup: 1.1s", "Windup: 1.2s"));
  },
  ["--catalogue", "../../assets/catalogue.yaml"],
);

job("a field takes a constant, a key or an expression, and says what is wrong as it is typed", files, async (editor) => {
  const switchTo = async (form: string) => {
    await editor.button(/^Form of time/).click();
    await editor.page.getByRole("menuitemradio", { name: form }).click();
  };
  await editor.select("Walk");
  await editor.field("time").fill("5 parsecs");
  await editor.panel("Details").getByRole("alert").getByText("parsecs").waitFor();
  await editor.press("Escape");
  assert.equal(editor.read("guard.yaml"), guard);

  await switchTo("Key");
  await editor.field("time").click();
  const options = editor.page.getByRole("listbox").getByRole("option");
  assert.deepEqual(await options.locator("code").allInnerTexts(), ["Rest", "New key…"]);
  await options.first().click();
  await editor.expectFile("guard.yaml", guardWith(["time: 3s", "time: $Rest"]));

  await switchTo("Expression");
  await editor.page.keyboard.type("2 * Re");
  await editor.page.getByRole("listbox").getByRole("option", { name: /^Rest/, selected: true }).waitFor();
  await editor.press("Enter", "Enter");
  await editor.expectFile("guard.yaml", guardWith(["time: 3s", "time: $(2 * Rest)"]));
});

job("conditions nest", files, async (editor) => {
  await editor.select("Cooldown");
  await editor.press("t");
  await editor.enter("or");
  await editor.button("Add to conditions").click();
  await editor.field("conditions.0").selectOption("IsSet");
  await editor.field("conditions.0.key").fill("Health");
  await editor.field("conditions.0.not").click();
  await editor.expectFile(
    "guard.yaml",
    guardWith(["{type: Cooldown, time: 5s}", "{type: Or, conditions: [{type: IsSet, key: Health, not: true}]}"]),
  );
});

job("a note is a comment, and stays text", files, async (editor) => {
  const markup = "<img src=x> & <b>bold</b>";
  await editor.select("Patrol");
  assert.equal(await editor.page.getByRole("textbox", { name: "Note" }).inputValue(), "Most of the day.");
  await editor.select("Walk");
  await editor.page.getByRole("textbox", { name: "Note" }).fill(markup);
  await editor.press("Enter");
  await editor.expectFile("guard.yaml", guardWith([walk, `          # ${markup}\n${walk}`]));
  await editor.field("name").fill(markup);
  await editor.press("Enter");
  assert.ok((await editor.part(markup).innerText()).includes(markup));
  assert.equal(await editor.page.locator("main img, aside img, b").count(), 0);
});

const scenario =
  "include: [guard.yaml]\nrun:\n  tree: Guard\n  updates: 1\n  events: [{update: 1, set: {Danger: true}}]\nexpect: |\n  1 enter Flee\n";

job("renaming a key or a tree follows it into a scenario", { ...files, "test.yaml": scenario }, async (editor) => {
  const keys = editor.panel("Blackboard");
  await keys.getByRole("button", { name: "Danger" }).click();
  await keys.getByRole("button", { name: "Alarmed observes" }).waitFor();
  await keys.getByRole("button", { name: "Rename" }).click();
  await editor.enter("Peril");
  await editor.expectFile("test.yaml", scenario.replace("Danger", "Peril"));
  await editor.page.getByText("Renamed Danger to Peril in 2 files.").waitFor();

  await editor.button("Guard").press("F2");
  await editor.enter("Sentry");
  await editor.expectFile("test.yaml", scenario.replace("Danger", "Peril").replace("Guard", "Sentry"));
  await editor.expectFile("guard.yaml", guardWith(["Danger", "Peril"], ["Guard:", "Sentry:"]));
});

job("a problem is mended with one click", { "guard.yaml": guardWith(["Wait, name: Walk", "Wiat, name: Walk"]) }, async (editor) => {
  assert.equal(await editor.part("Walk").getAttribute("data-severity"), "error");
  await editor.page.getByRole("tab", { name: "Problems" }).click();
  await editor.panel("Problems").locator(".remedy", { hasText: "Wait" }).click();
  await editor.expectFile("guard.yaml", guard);
});

job(
  "a list has a row for each item",
  { "beat.yaml": "keys: {Next: int}\ntrees:\n  Beat: {type: Patrol, next: Next, points: [[1, 2], [3, 4]]}\n" },
  async (editor) => {
    await editor.select("Patrol");
    await editor.button("Add to points").click();
    await editor.field("points.2").fill("5");
    await editor.press("Tab");
    await editor.enter("6");
    await editor.button("Actions for points 1").click();
    await editor.page.getByRole("menuitem", { name: "Move down" }).click();
    await editor.expectFile(
      "beat.yaml",
      "keys: {Next: int}\ntrees:\n  Beat: {type: Patrol, next: Next, points: [[3, 4], [1, 2], [5, 6]]}\n",
    );
  },
);
