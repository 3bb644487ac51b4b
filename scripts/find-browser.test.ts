import { delimiter, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { findBrowser } from './find-browser.js';

const onPath = (name) => join('/usr/bin', process.platform === 'win32' ? `${name}.exe` : name);
const SHELL = 'chromium-headless-shell';
const DOWNLOAD = '/cache/playwright/chrome';

/** `installs` maps a part of a command to the program that the command leaves behind. Other commands fail. */
function pretend({ programs = [] as string[], env = {}, isRoot = false, installs = {} as Record<string, string> }) {
  const commands: string[] = [];
  return {
    commands,
    env: { PATH: ['/opt/bin', '/usr/bin'].join(delimiter), ...env },
    isRoot,
    playwrightBrowser: DOWNLOAD,
    starts: (executable) => programs.includes(executable),
    run(command) {
      commands.push(command);
      const match = Object.keys(installs).find((part) => command.includes(part));
      if (match) programs.push(installs[match]);
      return match !== undefined;
    },
  };
}

describe('findBrowser', () => {
  test('takes the setting first, as a path or a name', () => {
    const programs = ['/my/chrome', onPath('brave'), onPath('chromium'), DOWNLOAD];
    expect(findBrowser(pretend({ programs, env: { SKYROLL_BROWSER: '/my/chrome' } }))).toBe('/my/chrome');
    expect(findBrowser(pretend({ programs, env: { SKYROLL_BROWSER: 'brave' } }))).toBe(onPath('brave'));
  });

  test('refuses a setting that does not start, though another browser is there', () => {
    const machine = pretend({ programs: [onPath('chromium')], env: { SKYROLL_BROWSER: '/typo' } });
    expect(() => findBrowser(machine)).toThrow('SKYROLL_BROWSER is "/typo"');
  });

  test("prefers PATH to Playwright's download, and installs nothing", () => {
    const machine = pretend({ programs: [onPath('google-chrome'), DOWNLOAD], isRoot: true });
    expect(findBrowser(machine)).toBe(onPath('google-chrome'));
    expect(machine.commands).toEqual([]);
  });

  test("prefers Playwright's download to Debian's package", () => {
    const installs = { 'playwright install': DOWNLOAD, 'apt-get install': onPath(SHELL) };
    expect(findBrowser(pretend({ programs: [onPath('apt-get')], isRoot: true, installs }))).toBe(DOWNLOAD);
  });

  test("installs Debian's package as root when the download fails or is turned off", () => {
    const installs = { 'apt-get install': onPath(SHELL) };
    expect(findBrowser(pretend({ programs: [onPath('apt-get')], isRoot: true, installs }))).toBe(onPath(SHELL));

    const env = { PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD: '1' };
    const machine = pretend({ programs: [onPath('apt-get')], isRoot: true, installs, env });
    expect(findBrowser(machine)).toBe(onPath(SHELL));
    expect(machine.commands.join()).not.toContain('playwright');
  });

  test('says what to install where it may not install anything', () => {
    const machine = pretend({ programs: [onPath('apt-get')] });
    expect(() => findBrowser(machine)).toThrow(/apt-get install chromium.*SKYROLL_BROWSER/s);
    expect(machine.commands.join()).not.toContain('apt-get');
  });
});
