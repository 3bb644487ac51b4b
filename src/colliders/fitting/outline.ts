import type { Points } from './points.js';

/** The 2D hull of the second and third coordinates, by Andrew's monotone chain: offsets into `p`, anticlockwise. */
export function outline(p: Points): number[] {
  const order: number[] = [];
  for (let i = 0; i < p.length; i += 3) order.push(i);
  order.sort((a, b) => p[a + 1] - p[b + 1] || p[a + 2] - p[b + 2]);
  const chain = (): number[] => {
    const kept: number[] = [];
    for (const c of order) {
      while (kept.length >= 2) {
        const a = kept[kept.length - 2];
        const b = kept[kept.length - 1];
        if ((p[b + 1] - p[a + 1]) * (p[c + 2] - p[a + 2]) > (p[b + 2] - p[a + 2]) * (p[c + 1] - p[a + 1])) break;
        kept.pop();
      }
      kept.push(c);
    }
    return kept.slice(1);
  };
  const lower = chain();
  order.reverse();
  return lower.concat(chain());
}

export function outlineArea(p: Points, ring: readonly number[]): number {
  return ring.reduce((area, at, i) => {
    const next = ring[(i + 1) % ring.length];
    return area + (p[at + 1] * p[next + 2] - p[next + 1] * p[at + 2]) / 2;
  }, 0);
}
