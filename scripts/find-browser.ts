/** Finds a Chromium for the browser tests and the benchmark of frames. */
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

/** The first has no window, which spares each test a second of drawing an address bar. */
const NAMES = ['chromium-headless-shell', 'chromium', 'chromium-browser', 'google-chrome', 'chrome', 'microsoft-edge'];

/** A file can exist and not start, as Ubuntu's `chromium-browser` without snap. On Windows `--version` opens a window. */
const starts = (path: string): boolean =>
  existsSync(path) &&
  (process.platform === 'win32' || spawnSync(path, ['--version'], { timeout: 60_000 }).status === 0);

/** `SKYROLL_BROWSER`, or else one on the `PATH`, or else Playwright's own. Throws if none starts. */
export function findBrowser(playwrightBrowser: string, { SKYROLL_BROWSER: setting, PATH = '' } = process.env): string {
  const onPath = (name: string): string[] => PATH.split(delimiter).map((folder) => join(folder, name));
  const browser = (setting ? [setting, ...onPath(setting)] : [...NAMES.flatMap(onPath), playwrightBrowser]).find(
    starts,
  );
  if (browser !== undefined) return browser;
  throw new Error(
    setting
      ? `SKYROLL_BROWSER is "${setting}", which is not a program that starts.`
      : 'No Chromium was found. Install one, run "npx playwright install --with-deps chromium", or set SKYROLL_BROWSER.',
  );
}
