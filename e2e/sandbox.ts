/** Drives the built page as a person would, but moves time with `skyroll.advance`, never by waiting. */
import { expect, test as base } from '@playwright/test';
import type { Page } from '@playwright/test';
import * as timeLimits from '../src/app/shell/time-limits.js';
import { WarmContext } from './warm-context.js';

/** Runs in the page, before it loads. Whatever a slow machine would change is made to stand still. */
function stopTime(heldDelays: number[]): void {
  // The scene is paused before its first frame, however late the test gets a word in.
  Object.defineProperty(window, 'skyroll', {
    configurable: true,
    set(value) {
      Object.defineProperty(window, 'skyroll', { value });
      value.pause();
    },
  });
  // Some commands set it going again, so frames take no time.
  if (!('frame' in window)) {
    const request = requestAnimationFrame;
    window.requestAnimationFrame = (callback) => request((now) => callback('realTime' in window ? now : 0));
  }
  // A notice that would go by itself stays, and a download is never given up.
  const schedule = setTimeout;
  (window as any).setTimeout = (run, delay, ...rest) =>
    schedule(heldDelays.includes(delay) ? () => {} : run, delay, ...rest);
}

export class Sandbox {
  /** Console errors and uncaught exceptions. A test that expects some takes them out. */
  readonly errors: string[] = [];
  readonly requests: string[] = [];
  private stopping?: Promise<unknown>;

  constructor(readonly page: Page) {
    page.on('console', (message) => message.type() === 'error' && this.errors.push(message.text()));
    page.on('pageerror', (error) => this.errors.push(String(error)));
    page.on('request', (request) => this.requests.push(request.url()));
    // File pickers are caught from the start: a listener added just before a key press can come too late.
    page.on('filechooser', () => {});
    page.on('websocket', (socket) => this.requests.push(socket.url()));
  }

  /**
   * For a test that never looks at the picture: call it before opening the page. The page runs in full and compiles its
   * shaders, but the browser is spared filling triangles in software, which is most of a test's time.
   */
  async skipDrawing(): Promise<void> {
    await this.page.addInitScript(() => {
      for (const draw of ['drawArrays', 'drawElements', 'drawArraysInstanced', 'drawElementsInstanced']) {
        WebGL2RenderingContext.prototype[draw] = () => {};
      }
    });
  }

  /** Call it before opening the page. Its frame loop then runs only when the test calls `frame(seconds)` in it. */
  async takeOverDisplay(): Promise<void> {
    await this.page.addInitScript(() => {
      const waiting: FrameRequestCallback[] = [];
      let now = 0;
      window.requestAnimationFrame = (callback) => waiting.push(callback);
      (window as any).frame = (seconds: number) => {
        now += 1000 * seconds;
        for (const callback of waiting.splice(0)) callback(now);
      };
    });
  }

  /** For each page that this tab loads from now on. */
  async stopTime(): Promise<void> {
    await (this.stopping ??= this.page.addInitScript(stopTime, Object.values(timeLimits)));
  }

  /** Lets the frames of the present page take the time that they do. */
  async letTimePass(): Promise<void> {
    await this.page.evaluate(() => void Object.assign(window, { realTime: true }));
  }

  /** Opens the page paused at its first step. */
  async open(query = ''): Promise<void> {
    await this.stopTime();
    await this.page.goto(`/${query}`);
    await this.ready();
  }

  /** Asks the page itself, as `page.url()` hears of a change only some time after the key or click that made it. */
  async address(): Promise<URL> {
    return new URL(await this.page.evaluate(() => location.href));
  }

  /** Loads the page anew at the address that it has come to. */
  async reopen(): Promise<void> {
    await this.open((await this.address()).search);
  }

  /** After a navigation that the page makes itself, give the address that it leads to. */
  async ready(address?: RegExp): Promise<void> {
    if (address) await this.page.waitForURL(address);
    await this.page.evaluate(() => window.skyroll.ready);
  }

  /** Waits for panels to take their places, and for the view to move into what they leave. Returns the state then. */
  async laidOut(): Promise<any> {
    await this.page.evaluate(async () => {
      // A panel shows in one frame, is measured after its layout, and is made room for in the next.
      for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
    });
    return this.advance(0);
  }

  state(): Promise<any> {
    return this.page.evaluate(() => window.skyroll.state());
  }

  /** Returns the state afterwards. */
  advance(seconds: number): Promise<any> {
    return this.page.evaluate((time) => {
      window.skyroll.advance(time);
      return window.skyroll.state();
    }, seconds);
  }

  async press(key: string): Promise<any> {
    await this.page.keyboard.press(key);
    return this.state();
  }

  async hold(keys: string[], seconds: number): Promise<any> {
    for (const key of keys) await this.page.keyboard.down(key);
    const state = await this.advance(seconds);
    for (const key of keys) await this.page.keyboard.up(key);
    return state;
  }

  /** Drops a file on the page. */
  async drop(name: string, content: string | Uint8Array): Promise<void> {
    await this.page.evaluate(
      ([fileName, base64]) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))], fileName));
        document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
      },
      [name, Buffer.from(content).toString('base64')],
    );
  }

  /** The canvas, freshly drawn and shrunk to 64 by 36, as red, green, blue and alpha bytes. */
  picture(): Promise<number[]> {
    return this.page.evaluate(() => {
      window.skyroll.advance(0);
      const copy = new OffscreenCanvas(64, 36).getContext('2d')!;
      copy.drawImage(document.querySelector('canvas')!, 0, 0, 64, 36);
      return [...copy.getImageData(0, 0, 64, 36).data];
    });
  }
}

// Software WebGL pays for every pixel.
const SCREEN = { viewport: { width: 640, height: 400 }, deviceScaleFactor: 0.5 };

/** Every test also checks that the page logged no error and asked nothing of another host. */
export const test = base.extend<{ sandbox: Sandbox; cold: boolean }, { warm: { opening?: Promise<WarmContext> } }>({
  /** A browser context of its own: for a first visit, or a test that changes the context, as with `context.route`. */
  cold: [false, { option: true }],
  // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from the pattern.
  warm: [({}, use) => use({}), { scope: 'worker' }],
  // Of a context's options only the viewport can be changed, so a test that sets another gets a context of its own.
  context: async ({ context, browser, warm, cold, hasTouch, deviceScaleFactor, contextOptions }, use) => {
    const isUsual =
      !hasTouch && deviceScaleFactor === SCREEN.deviceScaleFactor && Object.keys(contextOptions).length === 0;
    if (cold || !isUsual) return use(context);
    const shared = await (warm.opening ??= WarmContext.open(browser, SCREEN));
    await use(shared.context);
    if (!(await shared.reset())) delete warm.opening;
  },
  page: async ({ page, viewport }, use) => {
    if (JSON.stringify(viewport) !== JSON.stringify(page.viewportSize())) await page.setViewportSize(viewport!);
    await use(page);
  },
  sandbox: async ({ page, baseURL }, use) => {
    const sandbox = new Sandbox(page);
    await use(sandbox);
    expect(sandbox.errors).toEqual([]);
    const { host } = new URL(baseURL!);
    expect(sandbox.requests.filter((url) => /^(http|ws)/.test(url) && new URL(url).host !== host)).toEqual([]);
  },
  ...SCREEN,
});

export function distance(a: number[], b: number[]): number {
  return Math.hypot(...a.map((value, index) => value - b[index]));
}
