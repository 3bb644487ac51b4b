import { chromium, defineConfig } from '@playwright/test';
import { findBrowser } from '../scripts/find-browser.js';

// Each worker loads this file again, and inherits the answer through the setting.
process.env.SKYROLL_BROWSER = findBrowser(chromium.executablePath());

export default defineConfig({
  testDir: '.',
  testMatch: '*.spec.ts',
  // Measuring the heap is left to the soak.
  testIgnore: process.env.SKYROLL_SOAK ? [] : 'leaks.spec.ts',
  outputDir: '../test-results',
  // A test is mostly one page's script, so two fill a small machine. More would starve WebGL in software.
  workers: 2,
  fullyParallel: true,
  timeout: 300_000,
  expect: { timeout: 60_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  use: {
    viewport: { width: 960, height: 540 },
    screenshot: 'only-on-failure',
    launchOptions: {
      executablePath: process.env.SKYROLL_BROWSER,
      args: [
        '--use-angle=swiftshader',
        '--enable-unsafe-swiftshader',
        // Only WebGL goes through the software GPU. Panels are painted and composed on the CPU, which is far cheaper.
        '--disable-gpu-compositing',
        '--disable-gpu-rasterization',
        // See `warm-context.ts`.
        '--process-per-site',
        '--disable-quic',
        '--no-first-run',
        '--disable-background-networking',
        '--disable-component-update',
        '--disable-sync',
      ],
    },
  },
  // The built command serves the built page on a free port. Playwright takes `baseURL` from the named group.
  webServer: {
    command: 'node dist/lib/skyroll.js --port 0',
    cwd: '..',
    wait: { stdout: /(?<playwright_test_base_url>http:\/\/\S+)/ },
  },
});
