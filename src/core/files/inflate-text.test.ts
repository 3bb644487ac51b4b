import { toBase64 } from '@exodus/bytes/base64.js';
import { deflateSync } from 'fflate';
import { expect, test } from 'vitest';
import { Random } from '../math/random.js';
import { inflateText } from './inflate-text.js';

const random = new Random(1);
// Noise does not shrink, so it spans several of the pieces in which text is written and read.
const noise = Uint8Array.from({ length: 20_000 }, () => random.below(256));
const text = toBase64(deflateSync(noise));

test('bytes come back whole if they fit, to the last byte', () => {
  expect(inflateText(text, noise.length)).toEqual(noise);
  expect(inflateText(text, noise.length + 1)).toEqual(noise);
  expect(inflateText(text, noise.length - 1)).toBeNull();
});

test('text that is cut off or is not base64 gives nothing', () => {
  expect(inflateText(text.slice(0, 10_000), noise.length)).toBeNull();
  expect(inflateText('not base64!', noise.length)).toBeNull();
});
