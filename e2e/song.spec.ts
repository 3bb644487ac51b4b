import { expect } from '@playwright/test';
import type { Page } from '@playwright/test';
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

async function drop(page: Page, name: string, bytes: Buffer): Promise<void> {
  await page.evaluate(
    ([name, base64]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))], name));
      window.dispatchEvent(new DragEvent('drop', { dataTransfer }));
    },
    [name, bytes.toString('base64')],
  );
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
    await drop(page, '<b>drums.wav', wav(8, drum));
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
      await drop(page, name, bytes);
      await expect(page.getByRole('alert').last()).toHaveText(message);
    }
    expect(await sandbox.state()).toMatchObject({ level, music: { title: '<b>drums.wav', reading: null } });
  });
  expect(warnings).toEqual([]);
});
