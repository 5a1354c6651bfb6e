import assert from "node:assert/strict";
import { chmodSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { guard, guardWith, walk } from "./guard.ts";
import { job } from "./job.ts";

const files = { "guard.yaml": guard };

job("an empty folder offers a starter, whose file is renamed, deleted and brought back", {}, async (editor) => {
  await editor.button("Open the starter tree").click();
  await editor.part("Patrol").waitFor();
  const starter = editor.read("guard.yaml");
  assert.ok(starter?.includes("Patrol"));
  await editor.button("guard.yaml").press("F2");
  await editor.enter("sentry");
  await editor.expectFile("sentry.yaml", starter);
  await editor.expectFile("guard.yaml", undefined);
  await editor.button("sentry.yaml").press("Delete");
  await editor.expectFile("sentry.yaml", undefined);
  await editor.page.getByRole("status").getByRole("button", { name: "Undo" }).click();
  await editor.expectFile("sentry.yaml", starter);
});

job("a change in a text editor appears, and spares what is being typed", files, async (editor) => {
  await editor.select("Walk");
  await editor.field("time").fill("7");
  const outside: [string, string] = ["name: Flee", "name: Run"];
  editor.write("guard.yaml", guardWith(outside));
  await editor.part("Run").waitFor();
  await editor.enter("00ms");
  await editor.expectFile("guard.yaml", guardWith(outside, ["time: 3s", "time: 700ms"]));
});

job("an edit that cannot be written is kept, and a conflict with it is the user's to settle", files, async (editor) => {
  const path = join(editor.folder, "guard.yaml");
  chmodSync(path, 0o444);
  await editor.select("Walk");
  await editor.press("Delete");
  await editor.page.getByRole("alert").getByText("read-only").waitFor();
  assert.equal(await editor.part("Walk").count(), 0);
  assert.equal(editor.read("guard.yaml"), guard);

  const theirs = guardWith(["name: Flee", "name: Run"]);
  writeFileSync(`${path}.new`, theirs);
  renameSync(`${path}.new`, path);
  await editor.button("Keep my edits").waitFor();
  assert.equal(editor.read("guard.yaml"), theirs);
  await editor.button("Keep my edits").click();
  await editor.expectFile("guard.yaml", guardWith([walk, ""]));
});

job(
  "a broken file opens as far as it goes, and is mended as text",
  { "guard.yaml": guardWith(["time: 9s}", "time: [9s}"]) },
  async (editor) => {
    await editor.part("Walk").waitFor();
    await editor.page.getByRole("alert").getByRole("button", { name: "Edit as text" }).click();
    await editor.page.getByRole("textbox", { name: "Text of guard.yaml" }).fill(guard);
    await editor.press("Control+s");
    await editor.expectFile("guard.yaml", guard);
    await editor.page.getByRole("alert").waitFor({ state: "detached" });
  },
);

job("an edit made while the server is stopped is kept for the next one", files, async (editor) => {
  await editor.select("Walk");
  await editor.stop();
  await editor.page.getByRole("alert").getByText("The server has stopped").waitFor();
  await editor.press("Delete", "Delete");
  await editor.page.getByRole("alert").getByText("keeping 1 edit").waitFor();
  await editor.start();
  await editor.visit();
  assert.equal(editor.read("guard.yaml"), guard);
  await editor.button("Apply").click();
  await editor.expectFile("guard.yaml", guardWith([walk, ""]));
});

job("a dropped BehaviorTree.CPP file is imported, with its notes", {}, async (editor) => {
  const xml = `<root BTCPP_format="4"><BehaviorTree ID="Door"><Sequence><Script code="a := b + 1"/><OpenDoor/></Sequence></BehaviorTree></root>`;
  const dataTransfer = await editor.page.evaluateHandle((text) => {
    const dropped = new DataTransfer();
    dropped.items.add(new File([text], "door.xml"));
    return dropped;
  }, xml);
  await editor.page.dispatchEvent("main", "drop", { dataTransfer });
  await editor.page.getByRole("dialog", { name: "Notes on the import" }).getByText("Script").first().waitFor();
  await editor.button("Close").click();
  await editor.part("OpenDoor").waitFor();
  assert.match(editor.read("door.yaml") ?? "", /type: OpenDoor/);
});

job("a second tab sees the first one's edits, and adds its own", files, async (editor) => {
  const second = await editor.page.context().newPage();
  await second.goto(editor.address);
  await second.getByRole("treeitem", { name: "Walk" }).waitFor();
  await editor.select("Walk");
  await editor.press("Delete");
  await second.getByRole("treeitem", { name: "Walk" }).waitFor({ state: "detached" });
  await second.getByRole("treeitem", { name: "Look" }).click();
  await second.keyboard.press("e");
  await editor.expectFile("guard.yaml", guardWith([walk, ""], ["time: $Rest", "time: $Rest, disabled: true"]));
  await editor.part("Look").and(editor.page.locator("[data-off]")).waitFor();
});
