/** Finds a Chromium for the browser tests, installing one where that is allowed. */
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

/** Chromium without its window, which spares each test a second of drawing an address bar that nobody sees. */
const SHELL = 'chromium-headless-shell';
const NAMES = [
  SHELL,
  'chromium',
  'chromium-browser',
  'google-chrome',
  'google-chrome-stable',
  'chrome',
  'microsoft-edge',
];
/** In milliseconds. A network that drops packets must not hold up the next way of getting a browser for ever. */
const INSTALL_TIMEOUT = 300_000;
const START_TIMEOUT = 60_000;

/** What the search needs from the machine that it runs on. */
export interface Machine {
  readonly env: NodeJS.ProcessEnv;
  readonly isRoot: boolean;
  /** Where Playwright keeps its Chromium, whether or not it has been downloaded. */
  readonly playwrightBrowser: string;
  /** A file can exist and not start: Ubuntu's `chromium-browser` without snap, or a download without its libraries. */
  starts(executable: string): boolean;
  /** Whether the command succeeded. */
  run(command: string): boolean;
}

export function thisMachine(playwrightBrowser: string): Machine {
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
  return {
    env,
    isRoot: process.getuid?.() === 0,
    playwrightBrowser,
    starts: (executable) =>
      // On Windows, `--version` opens a window.
      process.platform === 'win32'
        ? existsSync(executable)
        : spawnSync(executable, ['--version'], { timeout: START_TIMEOUT }).status === 0,
    run(command) {
      console.error(`Getting a browser for the tests: ${command}`);
      return spawnSync(command, { env, shell: true, stdio: 'inherit', timeout: INSTALL_TIMEOUT }).status === 0;
    },
  };
}

function onPath(machine: Machine, names: readonly string[]): string | undefined {
  const folders = (machine.env.PATH ?? machine.env.Path ?? '').split(delimiter).filter(Boolean);
  const suffix = process.platform === 'win32' ? '.exe' : '';
  const candidates = names.flatMap((name) => folders.map((folder) => join(folder, name + suffix)));
  return candidates.find((candidate) => machine.starts(candidate));
}

/** A setting that does not work is an error: testing some other browser instead would mislead. */
function fromSetting(machine: Machine): string | undefined {
  const setting = machine.env.SKYROLL_BROWSER;
  if (!setting) return undefined;
  const browser = onPath(machine, [setting]) ?? (machine.starts(setting) ? setting : undefined);
  if (browser === undefined) throw new Error(`SKYROLL_BROWSER is "${setting}", which is not a program that starts.`);
  return browser;
}

function fromPlaywright(machine: Machine): string | undefined {
  const browser = machine.playwrightBrowser;
  if (machine.starts(browser)) return browser;
  if (machine.env.PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD) return undefined;
  return machine.run('npx playwright install --no-shell chromium') && machine.starts(browser) ? browser : undefined;
}

function fromDebian(machine: Machine): string | undefined {
  if (!machine.isRoot || onPath(machine, ['apt-get']) === undefined) return undefined;
  // One unreachable source fails the update, and the install may still work.
  machine.run('apt-get update');
  machine.run(`apt-get install --yes --no-install-recommends ${SHELL}`);
  return onPath(machine, [SHELL]);
}

/** The path of a browser. Throws, saying what to install, if there is none: the tests are never skipped. */
export function findBrowser(machine: Machine): string {
  const browser = fromSetting(machine) ?? onPath(machine, NAMES) ?? fromPlaywright(machine) ?? fromDebian(machine);
  if (browser !== undefined) return browser;
  throw new Error(
    'The browser tests need Chromium or Chrome, and none was found. Do one of these:\n' +
      '  sudo apt-get install chromium\n' +
      '  npx playwright install --with-deps chromium\n' +
      '  set SKYROLL_BROWSER to the path of the one you have',
  );
}
