import { expect, test } from '@playwright/test';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';

const ROOT = new URL('..', import.meta.url);
const README = readFileSync(new URL('README.md', ROOT), 'utf8');

test('the example in the README runs on the built library, and prints what it says', () => {
  const [, example] = /```js\r?\n(.*?)```/s.exec(README)!;
  const [, promised] = /console\.log.*\/\/ (.*)/.exec(example)!;
  const printed = execFileSync(process.execPath, ['--input-type=module'], {
    cwd: ROOT,
    input: example,
    encoding: 'utf8',
  });
  expect(printed.trim()).toBe(promised);
});
