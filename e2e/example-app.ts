/** An app of `examples`, type-checked and built against the built package under its public name, as a user's would be. */
import { expect, test as base } from '@playwright/test';
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { build, preview } from 'vite';
import type { PreviewServer } from 'vite';
import { ROOT } from './manual-pages.js';

/** `openExample` shows the app with its render loop held, so that the only frames are those that the test renders. */
export const test = base.extend<{ openExample: (name: string) => Promise<void> }>({
  openExample: async ({ page }, use) => {
    const errors: string[] = [];
    page.on('pageerror', ({ message }) => errors.push(message));
    page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
    await page.addInitScript(() => void (window.requestAnimationFrame = () => 0));
    let server: PreviewServer | undefined;
    await use(async (name) => {
      const root = join(ROOT, 'examples', name);
      execFileSync(process.execPath, [join(ROOT, 'node_modules/typescript/bin/tsc'), '--project', root], {
        stdio: 'inherit',
      });
      const outDir = base.info().outputPath('app');
      const config = { root, logLevel: 'error', build: { outDir, reportCompressedSize: false } } as const;
      await build(config);
      server = await preview({ ...config, preview: { host: '127.0.0.1', port: 0 } });
      await page.goto(server.resolvedUrls!.local[0]);
    });
    expect.soft(errors).toEqual([]);
    await server?.close();
  },
});
