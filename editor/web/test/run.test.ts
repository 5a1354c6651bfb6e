import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { type Editor, kinome } from "./editor.ts";
import { guard, guardWith } from "./guard.ts";
import { job } from "./job.ts";

const wolf = `format: 1
types:
  Bite: {kind: task}
keys:
  Prey: entity
  Howl: message<int>
trees:
  Wolf:
    type: Selector
    services: [{type: Sight, into: Prey, range: 40, half-angle: 180}]
    children:
      - {type: Bite, name: Eat, decorators: [{type: IsSet, name: Sees prey, key: Prey, aborts: both}]}
      - {type: Wait, name: Answer, time: 9s, decorators: [{type: OnMessage, name: Hears, message: Howl}]}
      - {type: Wait, name: Sleep, time: 60s}
`;

/** Starts a simulation of the open tree, and leaves it paused at its start. */
async function simulate(editor: Editor): Promise<void> {
  await editor.button("Simulate").click();
  await editor.button("Pause").click();
  await editor.panel("Timeline").getByRole("slider").press("Home");
  await reaches(editor, "update 0");
}

function reaches(editor: Editor, update: string): Promise<void> {
  return editor.page.getByRole("timer").getByText(update, { exact: true }).waitFor();
}

/** Waits until a part's card says something, such as its state. */
function says(editor: Editor, title: string, words: string): Promise<void> {
  return editor
    .part(title)
    .and(editor.page.locator(`[aria-description*="${words}"]`))
    .waitFor();
}

job("a simulation plays, steps both ways, counts down, and draws an abort", { "guard.yaml": guard }, async (editor) => {
  await simulate(editor);
  await editor.press(".", ".", ".");
  await says(editor, "Walk", "running. 2.8s");
  await editor.select("Flee");
  await editor
    .panel("Details")
    .getByText(/Refused by "?Alarmed/)
    .waitFor();

  await editor.panel("Values").getByRole("checkbox", { name: "Danger" }).click();
  await editor.button("Step an event").click();
  await reaches(editor, "in update 4");
  await editor.button("Step an update").click();
  await says(editor, "Flee", "running");
  await says(editor, "Walk", "aborted");
  await editor.page.locator(".arrow-label").getByText("aborted at 0.4s").waitFor();
  await editor.panel("Timeline").getByText("Patrol is aborted by Alarmed").waitFor();

  await editor.press(",", ",");
  await says(editor, "Walk", "running. 2.9s");
  await editor.button("Play").click();
  await editor.panel("Timeline").getByText("Flee succeeded").waitFor();
});

job("an edit replays the inputs, and the run becomes a test that finds a later change", { "guard.yaml": guard }, async (editor) => {
  await simulate(editor);
  await editor.press(".", ".");
  await editor.panel("Values").getByRole("checkbox", { name: "Danger" }).click();
  await editor.button("Step an update").click({ clickCount: 3 });
  await says(editor, "Flee", "running. 0.8s");
  const quick = guardWith(["time: 1s", "time: 100ms"], ["Danger", "Peril"]);
  editor.write("guard.yaml", quick);
  await editor.panel("Timeline").getByText("Flee succeeded").waitFor();
  await reaches(editor, "update 5");

  await editor.button("Save as test").click();
  await editor.page.getByRole("dialog").getByRole("button", { name: "Save" }).click();
  await editor.button("Show the tests").click();
  assert.match(editor.read("guard-test.yaml") ?? "", /\{update: 3, set: \{Peril: true\}\}[\s\S]*4 exit Flee succeeded/);
  execFileSync(kinome, ["test", editor.folder]);
  await editor.button("Run the tests").click();
  await editor.page.getByText("1 passed").waitFor();

  editor.write("guard.yaml", guardWith(["Danger", "Peril"]));
  await editor.page.getByText("before the last edit").waitFor();
  await editor.press("F7");
  await editor
    .panel("Tests")
    .getByRole("button", { name: /expected "4 exit Flee succeeded"/ })
    .click();
  await reaches(editor, "update 4");
  await says(editor, "Flee", "running");
  await editor.button("Show its line").waitFor();
  editor.write("guard.yaml", quick);
  await editor.page.getByText("It passes now.").waitFor();
});

job("a simulation takes messages, dragged entities and the results of stubs", { "wolf.yaml": wolf }, async (editor) => {
  await simulate(editor);
  await editor.press(".");
  await editor.page.getByLabel("Payload of Howl").fill("loud");
  await editor.button("Send Howl").click();
  await editor.page.locator(".toast").getByText(/loud/).waitFor();
  await editor.page.getByLabel("Payload of Howl").fill("3");
  await editor.button("Send Howl").click();
  await editor.button("Step an update").click();
  await says(editor, "Answer", "running");

  await editor.button("Add an entity").click();
  await editor.enter("hare");
  await editor.drag(editor.button("hare"), editor.button("self"), 1.5, 0.5);
  await editor.button("Play").click();
  await editor.button("Fail Eat").waitFor();
  await editor.button("Pause").click();
  assert.equal(await editor.panel("Values").getByRole("textbox", { name: "Prey" }).inputValue(), "hare");
  await editor.button("Fail Eat").click();
  await editor.button("Step an update").click();
  await editor.panel("Timeline").getByText("Eat failed").waitFor();
});
