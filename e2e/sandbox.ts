/** Drives the built page as a person would, but moves time with `skyroll.advance`, never by waiting. */
import { expect, test as base } from '@playwright/test';
import type { Page } from '@playwright/test';

export class Sandbox {
  /** Console errors and uncaught exceptions. A test that expects some takes them out. */
  readonly errors: string[] = [];
  readonly requests: string[] = [];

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

  /** Opens the page paused at its first step. */
  async open(query = ''): Promise<void> {
    await this.page.goto(`/${query}`);
    await this.page.evaluate(() => {
      window.skyroll.pause();
      return window.skyroll.ready;
    });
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

/** Every test also checks that the page logged no error and asked nothing of another host. */
export const test = base.extend<{ sandbox: Sandbox }>({
  sandbox: async ({ page, baseURL }, use) => {
    const sandbox = new Sandbox(page);
    await use(sandbox);
    expect(sandbox.errors).toEqual([]);
    const { host } = new URL(baseURL!);
    expect(sandbox.requests.filter((url) => /^(http|ws)/.test(url) && new URL(url).host !== host)).toEqual([]);
  },
  // Software WebGL pays for every pixel.
  viewport: { width: 640, height: 400 },
  deviceScaleFactor: 0.5,
});

export function distance(a: number[], b: number[]): number {
  return Math.hypot(...a.map((value, index) => value - b[index]));
}
