/**
 * Starting the page is most of a test's time, and compiling is much of that. So a worker's tests share a browser context.
 * One idle tab keeps its process alive, and with it the compiled scripts and Havok's optimised code.
 */
import { readdirSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import type { Browser, BrowserContext, BrowserContextOptions, Page } from '@playwright/test';

/** In milliseconds. Chromium may never answer the closing of a tab that has just navigated. */
const RESET_TIME = 5000;

/** The address of a file of the built page. */
function asset(name: RegExp): string {
  return `/assets/${readdirSync(new URL('../dist/page/assets', import.meta.url)).find((file) => name.test(file))}`;
}

/** Shown as a document, a style sheet belongs to the page's site and does nothing. */
export const inertPage = (): string => asset(/\.css$/);

export class WarmContext {
  static async open(browser: Browser, options: BrowserContextOptions): Promise<WarmContext> {
    const context = await browser.newContext(options);
    const keeper = await context.newPage();
    await keeper.setViewportSize({ width: 1, height: 1 });
    await keeper.goto(inertPage());
    await keeper.evaluate(
      async (havok) => {
        (window as any).havok = await WebAssembly.compile(await (await fetch(havok)).arrayBuffer());
      },
      asset(/^HavokPhysics.*\.wasm$/),
    );
    return new WarmContext(context, keeper);
  }

  private constructor(
    readonly context: BrowserContext,
    private readonly keeper: Page,
  ) {}

  /** Leaves nothing of a test for the next one. Where that fails, the context is closed, and the result is false. */
  async reset(): Promise<boolean> {
    const cleared = this.clear().then(
      () => true,
      () => false,
    );
    const isClean = await Promise.race([cleared, setTimeout(RESET_TIME, false, { ref: false })]);
    if (!isClean) await this.context.close();
    return isClean;
  }

  private async clear(): Promise<void> {
    for (const page of this.context.pages().filter((each) => each !== this.keeper)) {
      // A page saves as it goes, which may be after `close` has returned.
      await page.evaluate(
        () => void ((Storage.prototype.setItem as any) = (IDBObjectStore.prototype.put as any) = () => {}),
      );
      await page.close();
    }
    await this.context.clearPermissions();
    await this.keeper.evaluate(async () => {
      localStorage.clear();
      for (const { name } of await indexedDB.databases()) {
        await new Promise((resolve) => indexedDB.deleteDatabase(name!).addEventListener('success', resolve));
      }
    });
  }
}
