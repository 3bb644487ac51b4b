import { expect } from '@playwright/test';
import { controlFaults } from './control-faults.js';
import { test } from './sandbox.js';
import { tabFaults } from './tab-walk.js';

const DESKTOP = { width: 1280, height: 720 };
const SMALL_WINDOW = { width: 1000, height: 620 };
const PHONE = { width: 390, height: 844 };
const PHONE_ON_ITS_SIDE = { width: 844, height: 390 };

/** For each scene, the keys that lead on to each of its layouts, and something that only that layout shows. */
const TOURS: Record<string, [keys: string, shown: string][]> = {
  drive: [
    ['', '.gauges'],
    ['t', '.drawer[aria-label=Tuning]'],
    ['k', '.drawer[aria-label=Sandbox]'],
    ['y ,', '.twin-plots'],
    [', l', 'text=Race a friend'],
    ['h', '.help'],
    ['h 7', '.race-card'],
    ['y 9', '.drawer[aria-label=Race]'],
    ['9 7 j', 'text=Frame all'],
  ],
  roll: [
    ['t', '.drawer[aria-label=Level]'],
    ['y b', '.drawer[aria-label=Music]'],
  ],
  lab: [['', '.drawer']],
  colliders: [['', '.drawer']],
  crowd: [
    ['', '.crowd-story'],
    ['t', '.drawer'],
    ['h', '.help'],
  ],
};

/** Runs in the page. The chase camera shows a board at rest here, in shares of the view's shorter side from its middle. */
function coveringVehicle(): string[] {
  const side = Math.min(innerWidth, innerHeight);
  const points = [-0.1, 0, 0.1].flatMap((right) => [0.17, 0.32].map((down) => [right * side, down * side]));
  const covers = points.map(([x, y]) => document.elementFromPoint(innerWidth / 2 + x, innerHeight / 2 + y)!);
  return covers.filter(({ id }) => id !== 'view').map(({ textContent }) => `“${textContent}” covers the vehicle`);
}

test.use({ viewport: DESKTOP });

test('every control has a name, is in sight and in Tab’s reach, on a desktop and on a phone either way up', async ({
  page,
  sandbox,
}) => {
  await sandbox.skipDrawing();
  await page.emulateMedia({ reducedMotion: 'reduce' });
  const faults: string[] = [];
  for (const [scene, tour] of Object.entries(TOURS)) {
    await sandbox.open(`?scene=${scene}&quality=minimal`);
    for (const [keys, shown] of tour) {
      for (const key of keys.split(' ').filter(Boolean)) await page.keyboard.press(key);
      await page.locator(shown).filter({ visible: true }).first().waitFor();
      // Each layout starts at the size that the last one ended at, which saves a resize.
      const sizes = [DESKTOP, ...(scene === 'drive' ? [SMALL_WINDOW] : []), PHONE_ON_ITS_SIDE, PHONE];
      for (const size of page.viewportSize()!.width === DESKTOP.width ? sizes : sizes.toReversed()) {
        await page.setViewportSize(size);
        await page.evaluate(
          async (touched) => {
            document.documentElement.classList.toggle('touched', touched);
            // The strip at the foot is measured after the next frame's layout.
            for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
            window.skyroll.advance(0);
          },
          size === PHONE || size === PHONE_ON_ITS_SIDE,
        );
        const found = await page.evaluate(controlFaults);
        if (shown === '.gauges') found.push(...(await page.evaluate(coveringVehicle)));
        // Each walk passes the top bar again, so only the layouts with a panel of controls are walked.
        if (size === DESKTOP && /drawer|Frame all/.test(shown)) found.push(...(await tabFaults(page)));
        if (size === PHONE && (await page.locator('.more-tools').isVisible())) {
          await page.dispatchEvent('.more-tools', 'click');
          found.push(...(await page.evaluate(controlFaults)));
        }
        faults.push(...found.map((fault) => `${scene}, ${shown}, ${size.width} px: ${fault}`));
      }
    }
    if (page.viewportSize()!.width !== DESKTOP.width) await page.setViewportSize(DESKTOP);
  }
  expect(faults).toEqual([]);
});
