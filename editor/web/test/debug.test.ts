import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { type Editor, kinome } from "./editor.ts";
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

const assets = "../../assets";
const guards = readFileSync(`${assets}/trees/guards.yaml`, "utf8");
const withCatalogue = ["--catalogue", `${assets}/catalogue.yaml`];

job(
  "a recording of the demo becomes a test, and shows what an edit would change",
  { "guards.yaml": guards },
  async (editor) => {
    const path = join(editor.folder, "run.rec");
    execFileSync("go", ["run", "../../demo", "-headless", "-record", path]);
    await openRecording(editor, "run.rec", readFileSync(path));
    await editor.panel("Agents").getByRole("button", { name: "Aki" }).click();
    await editor.page.locator(".run-strip").getByText("Aki").waitFor();

    await editor.button("What if").click();
    await editor.page.getByText("The files' trees do the same").waitFor();
    await editor.page.getByText(/An edit to .*Strike.* would not show/).waitFor();
    assert.equal(await editor.page.getByText("cannot be played").count(), 0);
    editor.write("guards.yaml", guards.replace("range: 84", "range: 8"));
    await editor.page.getByText("The edits to Selector:Sight depend on the world").waitFor();
    editor.write("guards.yaml", guards.replace("name: Wind up, time: 400ms", "name: Wind up, time: 900ms"));
    await editor.page.getByText("Recorded: exit Wind up succeeded").waitFor();
    await editor.button("Go there").click();
    await editor.panel("Timeline").locator(".row:not([data-future])").getByText("Wind up succeeded").last().waitFor();

    await editor.button("Save as test").click();
    await editor.page.getByRole("dialog").getByRole("button", { name: "Save" }).click();
    await editor.button("Show the tests").waitFor();
    execFileSync(kinome, ["test", join(editor.folder, "guards-test.yaml")]);
  },
  withCatalogue,
);

job(
  "the demo is attached, stopped at a breakpoint, rewound, edited and resumed",
  { "guards.yaml": guards },
  async (editor) => {
    const demo = join(editor.folder, ".demo.exe");
    execFileSync("go", ["build", "-o", demo, "../../demo"]);
    await editor.page.getByRole("button", { name: "Search" }).click();
    await editor.enter("Wind up");
    await editor.page.locator(".details[aria-busy=false]").waitFor();
    await editor.press("b");
    await editor.part("Wind up").locator(".breakpoint").waitFor();

    const game = spawn(demo, ["-headless", `-link=${new URL(editor.address).port}`], { stdio: "ignore" });
    try {
      await editor.page.getByText("Stopped at a breakpoint: Wind up is entered.").waitFor({ timeout: 60_000 });
      await editor.page.locator(".run-strip").getByText("Wind up entered").waitFor();
      const slider = editor.panel("Timeline").getByRole("slider");
      const hitAt = Number(await slider.getAttribute("aria-valuenow"));

      await slider.press("PageDown");
      await editor.page.getByText("rewound").waitFor();
      await editor.field("time").fill("7s");
      await editor.press("Enter");
      await editor.expectFile("guards.yaml", guards.replace("name: Wind up, time: 400ms", "name: Wind up, time: 7s"));

      // The same future comes again, with the edit in force.
      await editor.button("Play").click();
      await editor.page.getByText("Stopped at a breakpoint").waitFor();
      await editor.page.locator(".run-strip").getByText("Wind up entered").waitFor();
      assert.equal(Number(await slider.getAttribute("aria-valuenow")), hitAt);
      await editor.button("Step an update").click({ clickCount: 2 });
      await editor.part("Wind up").locator(".status").getByText("7.0s").waitFor();
      assert.equal(await editor.panel("Values").getByLabel("Target", { exact: true }).inputValue(), "Fox");

      // The guards' slots hold four different trees, and all of them count.
      await editor.press("m");
      await editor.panel("Crowd").getByText("4 agents", { exact: true }).waitFor();
      await editor.part("Wind up").locator(".status").getByText("1 now").waitFor();

      // A rename in a text editor keeps the breakpoint and the selection.
      editor.write("guards.yaml", guards.replace("name: Wind up", "name: Crouch"));
      await editor.part("Crouch").and(editor.page.locator("[aria-selected=true]")).locator(".breakpoint").waitFor();
    } finally {
      game.kill();
    }
  },
  withCatalogue,
);
