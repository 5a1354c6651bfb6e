import assert from "node:assert/strict";
import { after, test } from "node:test";
import type { Browser } from "playwright-core";
import { Editor, launch } from "./editor.ts";

let browser: Promise<Browser> | undefined;

after(async () => (await browser)?.close());

/** A test that does one job in an editor opened on these files. A fault in the page fails it. */
export function job(name: string, files: Record<string, string>, work: (editor: Editor) => Promise<void>, flags: string[] = []): void {
  test(name, async () => {
    browser ??= launch();
    const editor = await Editor.open(await browser, files, flags);
    try {
      await work(editor);
      assert.deepEqual(editor.faults, []);
    } finally {
      await editor.close();
    }
  });
}
