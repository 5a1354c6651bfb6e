import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Editor } from "./editor.ts";
import { guard } from "./guard.ts";
import { job } from "./job.ts";

async function openRecording(editor: Editor, name: string, buffer: Buffer): Promise<void> {
  await editor.page.locator(".sources").click();
  const chooser = editor.page.waitForEvent("filechooser");
  await editor.page.getByRole("menuitem", { name: "Open a recording" }).click();
  await (await chooser).setFiles({ name, buffer, mimeType: "application/octet-stream" });
}

job("a recording of a tree built in Go is scrubbed, read-only", { "guard.yaml": guard }, async (editor) => {
  const path = join(editor.folder, "sheep.rec");
  execFileSync("go", ["run", "./testdata/game", path]);
  await openRecording(editor, "notes.txt", Buffer.from("no recording"));
  await editor.page.getByText(/notes.txt cannot be opened/).waitFor();
  await openRecording(editor, "sheep.rec", readFileSync(path));

  await editor.page.getByLabel("Filter the agents").fill("sheep 2");
  await editor.panel("Agents").getByRole("button", { name: "sheep 2" }).click();
  await editor.panel("Timeline").getByText("Graze is aborted by Alarmed").click();
  await editor.panel("Details").getByText("It is aborted by Alarmed (Danger: true).").waitFor();
  await editor.panel("Values").getByText("the game at 1.9s").waitFor();
  await editor.page.getByRole("heading", { name: "Sheep", exact: true }).waitFor();
  assert.ok(await editor.button("Add").isDisabled());

  await editor.panel("Timeline").getByRole("slider").press("Home");
  await editor.press(".");
  await editor.select("Flee");
  await editor
    .panel("Details")
    .getByText(/Refused by "?Alarmed/)
    .waitFor();
});
