import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { kinome } from "./editor.ts";
import { job } from "./job.ts";

const example = "../../examples/tutorial";

job(
  "the tutorial's steps give its file, and a run that becomes a test",
  {},
  async (editor) => {
    const add = async (key: string, type: string, values: Record<string, string>) => {
      await editor.page.getByRole("tree").press(key);
      await editor.enter(type);
      await editor.panel("Details").getByRole("heading", { name: type }).waitFor();
      for (const [name, text] of Object.entries(values)) {
        await editor.field(name).fill(text);
        await editor.field(name).press("Enter");
      }
    };
    await editor.page.getByRole("main").getByRole("button", { name: "New tree" }).click();
    await editor.enter("Wolf");
    await editor.button("Use wolf").click();
    await add("s", "Sniff", { interval: "250ms" });
    await add("a", "Sequence", { name: "Hunt" });
    await add("d", "IsSet", { key: "Prey" });
    await editor.field("aborts").selectOption("both");
    await add("a", "MoveTo", { name: "Chase", target: "Prey", speed: "60", radius: "5" });
    await add("a", "Bite", { name: "Eat", victim: "Prey", time: "500ms" });
    await editor.press("Escape", "Home");
    await add("a", "Wait", { name: "Doze", time: "10s" });
    await editor.expectFile("wolf.yaml", readFileSync(`${example}/wolf.yaml`, "utf8"));

    await editor.button("Simulate").click();
    await editor.button("Add an entity").click();
    await editor.enter("sheep");
    await editor.button("sheep").waitFor();
    await editor.panel("Values").getByRole("textbox", { name: "Prey" }).fill("sheep");
    await editor.press("Enter");
    await editor.panel("Timeline").getByText("Doze is aborted by IsSet").waitFor();
    await editor.button("Save as test").click();
    await editor.page.getByRole("dialog").getByRole("button", { name: "Save" }).click();
    await editor.button("Show the tests").waitFor();
    execFileSync(kinome, ["test", editor.folder, "--catalogue", `${example}/catalogue.yaml`]);
  },
  ["--catalogue", `${example}/catalogue.yaml`],
);
