import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { findBrowser } from './find-browser.js';

test.skipIf(process.platform === 'win32')("takes the setting, then the PATH, then Playwright's, if it starts", () => {
  const PATH = mkdtempSync(join(tmpdir(), 'skyroll-browser-'));
  onTestFinished(() => rmSync(PATH, { recursive: true }));
  const program = (name, exitCode = 0) => {
    writeFileSync(join(PATH, name), `#!/bin/sh\nexit ${exitCode}\n`, { mode: 0o755 });
    return join(PATH, name);
  };
  const broken = program('chromium', 1);
  expect(() => findBrowser(broken, { PATH })).toThrow('playwright install');
  const own = program('own');
  expect(findBrowser(own, { PATH })).toBe(own);
  const chrome = program('chrome');
  expect(findBrowser(own, { PATH })).toBe(chrome);
  for (const SKYROLL_BROWSER of [own, 'own']) expect(findBrowser(chrome, { PATH, SKYROLL_BROWSER })).toBe(own);
  expect(() => findBrowser(own, { PATH, SKYROLL_BROWSER: 'typo' })).toThrow('SKYROLL_BROWSER is "typo"');
});
