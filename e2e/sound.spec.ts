/** Nobody listens in a test, so the sound is rendered offline in Chromium and measured, and tapped on the live page. */
import { fileURLToPath } from 'node:url';
import { expect } from '@playwright/test';
import { rolldown } from 'rolldown';
import { test } from './sandbox.js';

async function moduleUrl(name: string): Promise<string> {
  const input = fileURLToPath(new URL(`../src/app/drive/sound/${name}.ts`, import.meta.url));
  const bundle = await rolldown({ input, logLevel: 'silent' });
  const { output } = await bundle.generate({ codeSplitting: false });
  await bundle.close();
  return `data:text/javascript,${encodeURIComponent(output[0].code)}`;
}

/** Runs in the page. */
async function measure(urls: string[]) {
  const [{ Soundscape }, { mixOf }] = await Promise.all(urls.map((url) => import(url)));
  const rate = 48_000;
  const idle = { vehicle: 'board', speed: 0, throttle: 0, boost: 0, drift: 0, airborne: false, rate: 1 };
  const rms = (part) => Math.sqrt(part.reduce((sum, x) => sum + x * x, 0) / part.length);
  const peak = (part) => part.reduce((most, x) => Math.max(most, Math.abs(x)), 0);

  /** One second of `ride`, and then one with no word from the game. */
  async function render(ride, shots: string[] = []) {
    const context = new OfflineAudioContext(1, 2 * rate, rate);
    const scape = new Soundscape(context, context.destination);
    let fired = 0;
    for (let frame = 0; frame < 60; frame++) {
      scape.drone.play(mixOf({ ...idle, ...ride }), frame / 60);
      for (const shot of shots) fired += Number(scape.fire(shot, 1, frame / 60));
    }
    const samples = (await context.startRendering()).getChannelData(0);
    const steady = samples.subarray(rate / 2, rate);
    const sparse = steady.filter((_, i) => i % 8 === 0);
    const power = (hertz) => {
      const turn = (2 * Math.PI * hertz * 8) / rate;
      return Math.hypot(
        ...[Math.sin, Math.cos].map((wave) => sparse.reduce((sum, x, i) => sum + x * wave(turn * i), 0)),
      );
    };
    // The rotors beat, so at times one harmonic is stronger than the fundamental, but never than the first three.
    const pitches = Array.from({ length: 90 }, (_, i) => 40 + 2 * i).map((hertz) => ({
      hertz,
      power: power(hertz) + power(2 * hertz) + power(3 * hertz),
    }));
    return {
      level: rms(steady),
      peak: peak(samples),
      after: peak(samples.subarray(1.8 * rate)),
      step: peak(samples.subarray(1).map((x, i) => x - samples[i])),
      pitch: pitches.toSorted((a, b) => b.power - a.power)[0].hertz,
      fired,
    };
  }
  return {
    idle: await render({}),
    fast: await render({ speed: 45, throttle: 1 }),
    boosting: await render({ speed: 45, throttle: 1, boost: 1 }),
    resting: await render({ vehicle: 'ball' }),
    rolling: await render({ vehicle: 'ball', speed: 10 }),
    flying: await render({ vehicle: 'ball', speed: 10, airborne: true }),
    worst: await render({ speed: 1e4, boost: 1, drift: 1 }, ['hull', 'landing', 'prop', 'pad', 'go', 'finish']),
  };
}

test('the sound follows the ride, never clips or clicks, and fades when the game stops', async ({ page }) => {
  const heard = await page.evaluate(measure, await Promise.all(['soundscape', 'mix'].map(moduleUrl)));
  const { idle, fast, boosting, resting, rolling, flying, worst } = heard;
  expect(Math.abs(idle.pitch - 62)).toBeLessThanOrEqual(2);
  expect(Math.abs(fast.pitch - (62 + 230 * 0.62))).toBeLessThanOrEqual(3);
  expect(idle.level).toBeGreaterThan(0.02);
  expect(fast.level).toBeGreaterThan(2 * idle.level);
  expect(boosting.level).toBeGreaterThan(fast.level);
  expect(resting.peak).toBe(0);
  expect(rolling.level).toBeGreaterThan(4 * flying.level);
  // Ordinary driving stays under the limiter's knee, and so is not distorted.
  expect(boosting.peak).toBeLessThan(0.6);
  expect(worst.peak).toBeLessThan(0.96);
  // A hum moves little from one sample to the next, where a cut would jump by its whole height.
  expect(idle.step).toBeLessThan(idle.peak / 20);
  for (const { after } of [idle, fast, boosting, rolling]) expect(after).toBeLessThan(1e-4);
  // Asked for in each of 60 frames, each of the six is played in every eighth.
  expect(worst.fired).toBe(6 * 8);
});

test('the page sounds after a key, and is silent when muted or paused, with nothing left from advance', async ({
  page,
  sandbox,
}) => {
  const warnings: string[] = [];
  page.on('console', (message) => /audio/i.test(message.text()) && warnings.push(message.text()));
  await sandbox.skipDrawing();
  await page.addInitScript(() => {
    const { connect } = AudioNode.prototype as any;
    (AudioNode.prototype as any).connect = function (target, ...rest) {
      if (target instanceof AudioDestinationNode)
        connect.call(this, ((window as any).tap = new AnalyserNode(this.context)));
      return connect.call(this, target, ...rest);
    };
  });
  const level = () =>
    page.evaluate(() => {
      const samples = new Float32Array(2048);
      (window as any).tap?.getFloatTimeDomainData(samples);
      return Math.max(...samples);
    });

  await sandbox.open('?track=room');
  await sandbox.letTimePass();
  await sandbox.press('p');
  await expect.poll(level).toBeGreaterThan(0.01);
  await page.getByRole('group', { name: 'Tools' }).getByRole('button', { name: 'Mute' }).click();
  await expect.poll(level).toBeLessThan(1e-4);
  await sandbox.press('0');
  await expect.poll(level).toBeGreaterThan(0.01);
  await page.evaluate(() => window.skyroll.pause());
  await expect.poll(level).toBeLessThan(1e-4);

  await sandbox.press('t');
  const drop = page.getByRole('button', { name: /^Drop from/ });
  const dropFromHeight = () =>
    drop.evaluate((button: HTMLElement) => [1, 2, 3, 4, 5, 6, 7, 8].forEach(() => button.click()));
  await dropFromHeight();
  await sandbox.advance(3);
  await sandbox.press('p');
  await expect.poll(level).toBeGreaterThan(0.01);
  expect((await sandbox.state()).sound.shots).toBe(0);
  await dropFromHeight();
  await expect.poll(async () => (await sandbox.state()).sound.shots).toBeGreaterThan(0);
  expect(warnings).toEqual([]);
});
