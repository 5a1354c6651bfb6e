// A real `kinome edit` on a folder of its own, and Chromium looking at it.

import assert from "node:assert/strict";
import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { type Browser, chromium, type Locator, type Page } from "playwright-core";

export const kinome = process.env.KINOME ?? "kinome";

export function launch(): Promise<Browser> {
  const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

export class Editor {
  readonly folder = mkdtempSync(join(tmpdir(), "kinome-"));
  /** Exceptions in the page, and breaches of its security policy. */
  readonly faults: string[] = [];
  address = "";
  #server: ChildProcess | undefined;

  private constructor(
    readonly page: Page,
    readonly flags: string[],
  ) {
    page.on("pageerror", (error) => this.faults.push(error.stack ?? error.message));
    page.on("console", (message) => message.text().includes("Content Security Policy") && this.faults.push(message.text()));
  }

  static async open(browser: Browser, files: Record<string, string>, flags: string[] = []): Promise<Editor> {
    const context = await browser.newContext({
      viewport: { width: 1280, height: 720 },
      colorScheme: "dark",
      permissions: ["clipboard-read", "clipboard-write"],
    });
    context.setDefaultTimeout(15_000);
    const editor = new Editor(await context.newPage(), flags);
    for (const [name, text] of Object.entries(files)) editor.write(name, text);
    await editor.start();
    await editor.visit();
    return editor;
  }

  /** Starts the server: on any port the first time, and on the same one after that. */
  async start(): Promise<void> {
    const port = this.address ? new URL(this.address).port : "0";
    const server = spawn(kinome, ["edit", this.folder, "--no-open", "--port", port, ...this.flags], {
      stdio: ["ignore", "pipe", "ignore"],
    });
    this.#server = server;
    const [firstLine] = await once(createInterface(server.stdout), "line", { signal: AbortSignal.timeout(30_000) });
    this.address = firstLine;
  }

  async visit(): Promise<void> {
    await this.page.goto("about:blank");
    await this.page.goto(this.address);
    await this.settle();
  }

  async stop(): Promise<void> {
    if (this.#server?.kill()) await once(this.#server, "exit");
  }

  async close(): Promise<void> {
    await this.page.context().close();
    await this.stop();
    rmSync(this.folder, { recursive: true });
  }

  read(name: string): string | undefined {
    return existsSync(join(this.folder, name)) ? readFileSync(join(this.folder, name), "utf8") : undefined;
  }

  write(name: string, text: string): void {
    writeFileSync(join(this.folder, name), text);
  }

  /** Waits until a file is exactly this text, or is gone. */
  async expectFile(name: string, text: string | undefined): Promise<void> {
    for (let tries = 0; tries < 600 && this.read(name) !== text; tries++) await sleep(25);
    assert.equal(this.read(name), text);
    await this.settle();
  }

  /** Waits until the page has no step left to take. */
  async settle(): Promise<void> {
    await this.page.locator("body[data-busy=false]").waitFor();
  }

  /** A node, decorator or service on the canvas. */
  part(title: string): Locator {
    return this.page.getByRole("treeitem", { name: title, exact: true });
  }

  panel(title: string): Locator {
    return this.page.getByRole("tabpanel", { name: title });
  }

  button(name: string | RegExp): Locator {
    return this.page.getByRole("button", { name, exact: true });
  }

  /** The control of a property in Details, by its path. */
  field(path: string): Locator {
    return this.page.locator(`.field[data-name="${path}"] > .control > *`).first();
  }

  /** Clicks a part, and waits for its details. */
  async select(title: string): Promise<void> {
    await this.part(title).first().click();
    await this.page.locator(".details[aria-busy=false]").waitFor();
  }

  async press(...keys: string[]): Promise<void> {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /** Types, and presses Enter. */
  async enter(text: string): Promise<void> {
    await this.page.keyboard.type(text);
    await this.press("Enter");
  }

  /** Drags to a point of the target, given as shares of its width and height. */
  async drag(from: Locator, to: Locator, across = 0.5, down = 0.5): Promise<void> {
    await from.hover();
    await this.page.mouse.down();
    const box = await to.boundingBox();
    assert.ok(box);
    await this.page.mouse.move(box.x + across * box.width, box.y + down * box.height, { steps: 4 });
    await this.page.mouse.up();
  }
}
