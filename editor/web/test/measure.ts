// Prints, as JSON, how long the page takes on big trees. Times are taken in the page, up to the end of the frame that shows the result.

import type { Browser } from "playwright-core";
import { treeOf } from "./big.ts";
import { Editor, launch } from "./editor.ts";

function median(times: number[]): number {
  return Math.round(10 * (times.toSorted((a, b) => a - b)[times.length >> 1] ?? Number.NaN)) / 10;
}

/** Runs in the page. It notes when a key was pressed, and when the cards' next change has been painted. */
function installStopwatch(): void {
  addEventListener("keydown", () => performance.clearMarks(), true);
  addEventListener("keydown", () => performance.mark("key"), true);
  new MutationObserver((changes) => {
    const cardsChanged = changes.some(({ target }) => (target instanceof Element ? target : target.parentElement)?.closest(".world"));
    if (cardsChanged) requestAnimationFrame(() => setTimeout(() => performance.mark("shown")));
  }).observe(document, { childList: true, characterData: true, subtree: true });
}

async function shownAfter(editor: Editor): Promise<number> {
  const elapsed = await editor.page.waitForFunction(() => {
    const [key, shown] = ["key", "shown"].map((name) => performance.getEntriesByName(name)[0]?.startTime);
    return shown && shown - (key ?? 0);
  });
  await editor.page.waitForTimeout(400);
  return Number(await elapsed.jsonValue());
}

async function openAndEdit(browser: Browser) {
  const editor = await Editor.open(browser, treeOf(1000));
  await editor.page.addInitScript(installStopwatch);
  const [opening, setting, adding]: [number[], number[], number[]] = [[], [], []];
  for (let round = 0; round < 5; round++) {
    await editor.stop();
    const started = performance.now();
    await editor.start();
    const serving = performance.now() - started;
    await editor.page.goto("about:blank");
    await editor.page.goto(editor.address);
    opening.push(serving + (await shownAfter(editor)));
  }
  await editor.press("Shift+C", "/"); // a huge tree opens folded
  await editor.enter("Node 998");
  await editor.select("Node 998");
  for (let round = 1; round <= 9; round++) {
    await editor.field("time").fill(`${round}s`);
    await editor.page.waitForTimeout(200); // as long as a person takes to reach Enter
    await editor.press("Enter");
    setting.push(await shownAfter(editor));
  }
  await editor.press("Escape");
  for (let round = 0; round < 9; round++) {
    await editor.press("Control+d");
    adding.push(await shownAfter(editor));
  }
  await editor.close();
  return { "ms-to-open-1000": median(opening), "ms-to-set-1000": median(setting), "ms-to-duplicate-1000": median(adding) };
}

/** The main thread's processor time for each frame of a drag: scripts, style, layout and painting. */
async function panning(editor: Editor): Promise<number> {
  const { page } = editor;
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  const busy = async () =>
    1000 * ((await session.send("Performance.getMetrics")).metrics.find(({ name }) => name === "TaskDuration")?.value ?? Number.NaN);
  const frames = 120;
  await page.mouse.move(900, 90);
  await page.mouse.down({ button: "middle" });
  const before = await busy();
  for (let frame = 1; frame <= frames; frame++) {
    await page.mouse.move(900 - 10 * Math.min(frame, frames - frame), 90);
    await page.evaluate(() => new Promise(requestAnimationFrame));
  }
  const spent = (await busy()) - before;
  await page.mouse.up({ button: "middle" });
  return median([spent / frames]);
}

async function pan(browser: Browser) {
  const editor = await Editor.open(browser, treeOf(5000));
  await editor.press("Shift+C", "/");
  await editor.enter("Node 2500");
  await editor.select("Node 2500");
  await editor.press("-", "-", "-");
  const cards = await panning(editor);
  await editor.press("f");
  const whole = await panning(editor);
  await editor.close();
  return { "ms-a-frame-5000-cards": cards, "ms-a-frame-5000-whole": whole };
}

launch().then(async (browser) => {
  console.log(JSON.stringify({ ...(await openAndEdit(browser)), ...(await pan(browser)) }));
  await browser.close();
});
