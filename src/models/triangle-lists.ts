export type Topology = 'list' | 'strip' | 'fan';

/** Three vertex numbers for each triangle. With no `corners`, the vertices are taken in order. */
export function triangleList(topology: Topology, corners: ArrayLike<number> | null, vertexCount: number): Uint32Array {
  const order = corners ? Uint32Array.from(corners) : new Uint32Array(vertexCount).map((_, i) => i);
  if (topology === 'list') return order.subarray(0, order.length - (order.length % 3));
  const strip = topology === 'strip';
  const indices = new Uint32Array(3 * Math.max(0, order.length - 2));
  for (let i = 0; i + 2 < order.length; i++) {
    // Every second triangle of a strip runs the other way round.
    const swap = strip ? i % 2 : 0;
    indices.set([order[strip ? i : 0], order[i + 1 + swap], order[i + 2 - swap]], 3 * i);
  }
  return indices;
}
