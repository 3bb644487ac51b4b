/** Plays the built page in Chromium on a made-up 60 Hz display, and times its main thread. */
/* oxlint-disable no-restricted-globals -- Every use of `window` here runs in the page. */
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { fileURLToPath } from 'node:url';
import type { Page } from '@playwright/test';
import sirv from 'sirv';
import { findBrowser } from '../scripts/find-browser.js';

/** The bundle lies beside the page. */
const PAGE_FOLDER = fileURLToPath(new URL('../page', import.meta.url));
/** A batch is this many frames: two seconds of play. */
const BATCH_FRAMES = 120;
/** Untimed batches, in which shaders and hot functions are compiled. */
const WARM_UP_BATCHES = 5;
/** The panels are laid out for a desktop. Few device pixels change nothing for the script, and spare the rasteriser. */
const SCREEN = { viewport: { width: 1280, height: 720 }, deviceScaleFactor: 0.125 };

export interface Play {
  readonly address: string;
  /** Pressed once the page is ready. The first press also starts the sound. */
  readonly keys: readonly string[];
}

export interface FrameCosts {
  /** The most in any frame. */
  readonly drawCalls: number;
  /** The main thread's CPU time for a frame, as the mean of each batch. */
  readonly milliseconds: readonly number[];
  /** `skyroll.state()` afterwards. */
  readonly state: Record<string, unknown>;
  readonly errors: readonly string[];
}

declare global {
  interface Window {
    /** Runs so many frames, and returns the fewest and the most draws that WebGL was given in one. */
    showFrames(count: number): [fewest: number, most: number];
  }
}

/** Runs in the page, before its scripts. Each draw still goes to WebGL, but with no vertices. */
function takeOverDisplay(): void {
  let draws = 0;
  const gl = WebGL2RenderingContext.prototype;
  const countAt = { drawArrays: 2, drawArraysInstanced: 2, drawElements: 1, drawElementsInstanced: 1 };
  for (const [name, index] of Object.entries(countAt)) {
    const draw = Reflect.get(gl, name) as (...values: number[]) => void;
    Reflect.set(gl, name, function (this: WebGL2RenderingContext, ...values: number[]) {
      draws++;
      values[index] = 0;
      draw.apply(this, values);
    });
  }

  const waiting = new Map<number, FrameRequestCallback>();
  let [now, requests] = [0, 0];
  window.requestAnimationFrame = (callback) => (waiting.set(++requests, callback), requests);
  window.cancelAnimationFrame = (request) => void waiting.delete(request);
  window.showFrames = (count) => {
    const counts = Array.from({ length: count }, () => {
      const due = [...waiting.values()];
      waiting.clear();
      [draws, now] = [0, now + 1000 / 60];
      for (const callback of due) callback(now);
      return draws;
    });
    return [Math.min(...counts), Math.max(...counts)];
  };
}

async function installedBrowser(): Promise<string> {
  const { chromium } = await import('@playwright/test');
  return findBrowser(chromium.executablePath());
}

/** Why no frames can be timed here, or null if they can. */
export async function whyNoFrames(): Promise<string | null> {
  if (!existsSync(`${PAGE_FOLDER}/index.html`)) return 'the page is not built; run "npm run build"';
  return installedBrowser().then(
    () => null,
    () => 'no Chromium or Chrome starts; install one, or set SKYROLL_BROWSER to its path',
  );
}

async function timeBatches(page: Page, { keys }: Play, batches: number): Promise<FrameCosts> {
  const errors: string[] = [];
  page.on('pageerror', ({ message }) => errors.push(message));
  await page.evaluate(() => window.skyroll.ready);
  await page.waitForFunction(() => !window.skyroll.state().busy, null, { polling: 50 });
  for (const key of keys) await page.keyboard.press(key);

  const devTools = await page.context().newCDPSession(page);
  await devTools.send('Performance.enable', { timeDomain: 'threadTicks' });
  const threadSeconds = async (): Promise<number> => {
    const { metrics } = await devTools.send('Performance.getMetrics');
    return metrics.find(({ name }) => name === 'ThreadTime')?.value ?? NaN;
  };
  const milliseconds: number[] = [];
  let drawCalls = 0;
  for (let batch = -WARM_UP_BATCHES; batch < batches; batch++) {
    const before = await threadSeconds();
    const [fewest, most] = await page.evaluate((count) => window.showFrames(count), BATCH_FRAMES);
    if (batch >= 0) milliseconds.push((1000 * ((await threadSeconds()) - before)) / BATCH_FRAMES);
    if (fewest === 0) errors.push('a frame drew nothing');
    drawCalls = Math.max(drawCalls, most);
  }
  return { drawCalls, milliseconds, state: await page.evaluate(() => window.skyroll.state()), errors };
}

export async function timeFrames(play: Play, batches: number): Promise<FrameCosts> {
  const { chromium } = await import('@playwright/test');
  const args = ['--use-angle=swiftshader', '--enable-unsafe-swiftshader'];
  const browser = await chromium.launch({ executablePath: await installedBrowser(), args });
  const server = createServer(sirv(PAGE_FOLDER));
  try {
    await once(server.listen(0, '127.0.0.1'), 'listening');
    const page = await browser.newPage(SCREEN);
    await page.addInitScript(takeOverDisplay);
    await page.goto(`http://127.0.0.1:${(server.address() as AddressInfo).port}/?${play.address}&quality=high`);
    return await timeBatches(page, play, batches);
  } finally {
    await browser.close();
    server.close();
  }
}
