import { expect, test } from 'vitest';
import { runCommand } from './program.js';

async function lab(line: string) {
  let [out, err] = ['', ''];
  const context = { out: (text: string) => (out += text), err: (text: string) => (err += text), pageFolder: '' };
  return { code: await runCommand(['lab', ...line.split(' ')], context), out, err };
}

test('--json holds three numbers for each experiment, and progress stays out of it', async () => {
  const { code, out, err } = await lab('incline slide --set ball=hollow --set angle=30 --rate 60 --json');
  const row = (name: string, exact: number) => ({
    name,
    rate: 60,
    exact: expect.closeTo(exact, 9),
    custom: expect.closeTo(exact, 3),
    havok: expect.closeTo(exact, 1),
  });
  expect(code).toBe(0);
  expect(JSON.parse(out)).toMatchObject({ experiments: [row('incline', 0.6 * 9.8), row('slide', 0.6 * 7)] });
  expect(err).toContain('2 of 2: slide');
});

test('the table names the closer solver, or a tie and its tolerance', async () => {
  expect((await lab('flight')).out).toMatch(/^flight +120 +Final height \(m\) +1\.18461 .* custom$/m);
  expect((await lab('flight --set gravity=0')).out).toContain('tie (within 0.001)');
});

test('a figure that rests on smoothed facets says so, with the figure without them', async () => {
  const [smoothed, bare] = await Promise.all(
    ['on', 'off'].map((smooth) => lab(`bowl --rate 30 --set smooth=${smooth}`)),
  );
  const [, without] = /with smoothed facets; ([\d.]+) without/.exec(smoothed.out)!;
  expect(bare.out).toContain(without);
  expect(bare.out).not.toContain('smoothed');
  expect(smoothed.out.split(without)).toHaveLength(2);
});

test('--sweep --csv has a row for each rate', async () => {
  const rows = (await lab('flight --sweep --csv')).out.trimEnd().split('\r\n');
  expect(rows.map((row) => row.split(',')[1]).join(' ')).toBe('rate 30 45 60 90 120 180 240 360 480');
});

test('--list shows what can be set, in one experiment or a group', async () => {
  expect((await lab('joints --list')).out).toMatch(/^pendulum: [^]*^net: /m);
  expect((await lab('incline --list')).out).toMatch(/angle=20 +Slope: a number from 1 to 60/);
});

test.each([
  ['warp', 'one of incline, slip'],
  ['--rate 0', '--rate must be a whole number from 30 to 480'],
  ['incline --set angle', 'name=value'],
  ['incline --set angel=3', 'one of angle, friction, ball, but is "angel"'],
  ['incline --set angle=steep', 'angle of incline'],
  ['--set rate=60', 'use --rate'],
  ['--csv --json', 'cannot be used with'],
  ['--sweep --rate 60', 'cannot be used with'],
])('lab %s is refused in one line', async (line, cause) => {
  const { code, out, err } = await lab(line);
  expect({ code, out }).toEqual({ code: 2, out: '' });
  expect(err).toMatch(/^skyroll: .+\n$/);
  expect(err).toContain(cause);
});
