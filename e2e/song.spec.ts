import { readFile } from 'node:fs/promises';
import { expect } from '@playwright/test';
import { encodeAiff } from '../src/runner/music/analysis/test-song.js';
import { test } from './sandbox.js';

const RATE = 22_050;
const [BPM, FIRST_BEAT] = [110, 0.3];

function wav(seconds: number, wave: (time: number) => number, rate = RATE): Buffer {
  const count = seconds * rate;
  const bytes = Buffer.alloc(44 + 2 * count);
  bytes.write('RIFF    WAVEfmt ');
  bytes.write('data', 36);
  const words = { 4: 36 + 2 * count, 16: 16, 20: 0x1_0001, 24: rate, 28: 2 * rate, 32: 0x10_0002, 40: 2 * count };
  for (const [at, value] of Object.entries(words)) bytes.writeUInt32LE(value, Number(at));
  for (let i = 0; i < count; i++) bytes.writeInt16LE(Math.round(30_000 * wave(i / rate)), 44 + 2 * i);
  return bytes;
}

function drum(time: number): number {
  const since = (time - FIRST_BEAT) % (60 / BPM);
  return since < 0 ? 0 : Math.exp(-since / 0.05) * (0.7 * Math.sin(500 * since) + 0.3 * Math.sin(9000 * since));
}

test('a dropped song makes a level at its tempo, and a bad file leaves it alone', async ({ sandbox, page }) => {
  const warnings: string[] = [];
  page.on('console', (message) => /audio/i.test(message.text()) && warnings.push(message.text()));
  await sandbox.skipDrawing();
  await sandbox.open('?scene=roll');
  const music = async () => (await sandbox.state()).music;
  const press = (name: string) => page.getByRole('button', { name, exact: true }).press('Enter');

  await test.step('a built-in piece is rendered', async () => {
    await expect.poll(music).toMatchObject({ title: 'Updraft', bpm: 128, ready: true });
  });

  await test.step('the beats of the song become the level', async () => {
    await sandbox.drop('<b>drums.wav', wav(8, drum));
    await expect.poll(music).toMatchObject({ title: '<b>drums.wav', piece: null });
    const { level, music: song } = await sandbox.state();
    expect(Math.abs(song.bpm / BPM - 1)).toBeLessThan(0.01);
    // So short a clip repeats for 30 s.
    expect(song.beats.length).toBeGreaterThanOrEqual(54);
    for (const beat of song.beats) {
      const count = ((beat - FIRST_BEAT) * BPM) / 60;
      expect((Math.abs(count - Math.round(count)) * 60) / BPM).toBeLessThan(0.03);
    }
    expect(level.title).toBe('<b>drums.wav');
    expect(level.beats).toBe(song.beats.length);
    await expect(page.getByRole('button', { name: '<b>drums.wav' })).toBeVisible();
  });

  await test.step('corrections change the level, and can be undone', async () => {
    const before = await sandbox.state();
    await press('Half');
    const halved = await sandbox.state();
    expect(halved.music.bpm).toBeCloseTo(before.music.bpm / 2);
    expect(halved.level.beats).toBeLessThan(0.6 * before.level.beats);
    await press('Double');
    await page.getByLabel('Offset, ms, typed').fill('40');
    await page.keyboard.press('Enter');
    expect((await music()).beats[3]).toBeCloseTo(before.music.beats[3] + 0.04, 6);
    await press('Reset');
    expect((await sandbox.state()).level).toEqual(before.level);
  });

  await test.step('the song and its corrections outlast a reload, and a level asks for its song', async () => {
    await page.getByLabel('Offset, ms, typed').fill('60');
    await page.keyboard.press('Enter');
    const { level, music: song } = await sandbox.state();
    const corrected = {
      level: { ...level, bpm: expect.closeTo(level.bpm, 1) },
      music: { beats: song.beats, piece: null, ready: true },
    };
    const downloading = page.waitForEvent('download');
    await page.getByRole('button', { name: 'Reset', exact: true }).press('Control+s');
    const saved = await readFile(await (await downloading).path());

    await sandbox.open('?scene=roll');
    await expect.poll(() => sandbox.state()).toMatchObject(corrected);

    await sandbox.open('?scene=roll&seed=3');
    await sandbox.drop('drums.level.json', saved);
    await expect(page.getByRole('alert')).toContainText('needs its song, <b>drums.wav');
    await expect(page.getByRole('button', { name: 'Find the song…' })).toBeVisible();
    await sandbox.drop('<b>drums.wav', wav(8, drum));
    await expect.poll(() => sandbox.state()).toMatchObject(corrected);
    await expect(page.getByLabel('Offset, ms, typed')).toHaveValue('60');
    await expect(page.getByRole('alert')).toHaveCount(0);
  });

  await test.step('the preview sounds, and stops', async () => {
    await press('Listen with clicks');
    await expect.poll(async () => (await music()).heard).toBeGreaterThan(0);
    await press('Listen with clicks');
    expect(await music()).toMatchObject({ previewing: false, heard: null });
  });

  await test.step('bad files are refused by name', async () => {
    const { level } = await sandbox.state();
    const refusals = [
      ['notes.mp3', Buffer.from('Not a song at all.'), /notes\.mp3: .*not audio/],
      ['hush.wav', wav(4, () => 0), /hush\.wav: .*silen/],
      ['epic.wav', wav(610, () => 0, 3000), /epic\.wav: .*too long/],
    ] as const;
    for (const [name, bytes, message] of refusals) {
      await sandbox.drop(name, bytes);
      await expect(page.getByRole('alert').last()).toHaveText(message);
    }
    expect(await sandbox.state()).toMatchObject({ level, music: { title: '<b>drums.wav', reading: null } });
  });

  await test.step('an aiff plays, though the browser has no decoder for it', async () => {
    const samples = Float32Array.from({ length: 4 * 44_100 }, (_, i) => drum(i / 44_100));
    await sandbox.drop('take.aif', Buffer.from(encodeAiff(samples)));
    await expect.poll(music).toMatchObject({ title: 'take.aif', bpm: expect.closeTo(BPM, 0) });
  });
  expect(warnings).toEqual([]);
});

/** In hertz: a tone on each beat, far above the game's own effects. */
const MARKER = 9000;

/**
 * Runs in the page, before it loads. The sound device becomes an offline context that moves a frame at a time with the
 * display, and whose sound takes `latency` seconds to be heard. So the test does not depend on the machine's speed.
 */
function takeOverSound(latency: number): void {
  const rate = 48_000;
  let device: any;
  let now = 0;
  Object.defineProperty(document.timeline, 'currentTime', { get: () => 1000 * now });
  (window as any).AudioContext = class extends OfflineAudioContext {
    constructor() {
      super(1, 8 * rate, rate);
      // oxlint-disable-next-line typescript/no-this-alias
      device = this;
    }
    override get state() {
      return 'running' as const;
    }
    getOutputTimestamp() {
      return { contextTime: now - latency, performanceTime: 1000 * now };
    }
  };
  let rendered: Promise<AudioBuffer> | undefined;
  Object.assign(window, {
    async playFrame(seconds: number) {
      const reached = device.suspend((now += seconds));
      if (rendered) void device.resume();
      rendered ??= device.startRendering();
      await reached;
      (window as any).frame(seconds);
      return now;
    },
    async soundHeard() {
      void device.resume();
      return { rate, samples: (await rendered!).getChannelData(0) };
    },
  });
}

test('each beat is heard as the ball passes its mark, with a slow speaker and after a stall', async ({
  sandbox,
  page,
}) => {
  const latency = 0.12;
  await sandbox.skipDrawing();
  await sandbox.takeOverDisplay();
  await page.addInitScript(takeOverSound, latency);
  await sandbox.open('?scene=roll&pilot=planner');
  const marked = (time: number): number => {
    const since = (time - FIRST_BEAT) % (60 / BPM);
    return 0.6 * drum(time) + (since >= 0 && since < 0.02 ? 0.4 * Math.sin(2 * Math.PI * MARKER * since) : 0);
  };
  await sandbox.drop('drums.wav', wav(8, marked));
  await expect.poll(async () => (await sandbox.state()).music.title).toBe('drums.wav');
  // Any key allows sound. This one closes the drawer.
  await sandbox.press('b');

  const { passed, heard } = await page.evaluate(async (marker) => {
    const { skyroll, playFrame, soundHeard } = window as any;
    const { level, music } = skyroll.state();
    skyroll.resume();
    const passed: number[] = [];
    for (let frame = 0; frame < 150; frame++) {
      const now = await playFrame(frame === 90 ? 0.32 : 0.032);
      const ahead = skyroll.state().position[2] / level.speed - music.beats[passed.length];
      if (ahead >= 0) passed.push(now - ahead);
    }
    const { rate, samples } = await soundHeard();
    const heard: number[] = [];
    const block = rate / 500;
    for (let at = 0; at < samples.length; at += block) {
      const part = (wave) =>
        samples.subarray(at, at + block).reduce((sum, x, i) => sum + x * wave((2 * Math.PI * marker * i) / rate), 0);
      const loud = Math.hypot(part(Math.sin), part(Math.cos)) / block > 0.015;
      if (loud && at / rate - (heard.at(-1) ?? -1) > 0.1) heard.push(at / rate);
    }
    return { passed, heard };
  }, MARKER);

  const misses = passed.map((time) => Math.min(...heard.map((onset) => Math.abs(onset + latency - time))));
  expect(misses.length).toBeGreaterThanOrEqual(6);
  expect(Math.max(...misses)).toBeLessThan(0.03);
});
