import type { CDPSession } from '@playwright/test';

/**
 * In bytes: the page's reachable JavaScript objects and typed arrays. Compiled code is left out, as the engine goes on
 * compiling for as long as the page runs, and so are the browser's own objects, such as its log of slow frames.
 */
export async function heapSize(devTools: CDPSession): Promise<number> {
  const chunks: string[] = [];
  devTools.on('HeapProfiler.addHeapSnapshotChunk', ({ chunk }) => chunks.push(chunk));
  await devTools.send('HeapProfiler.takeHeapSnapshot');
  const { snapshot, nodes, strings } = JSON.parse(chunks.join(''));
  const { node_fields: fields, node_types: types } = snapshot.meta;
  const [type, name, size] = ['type', 'name', 'self_size'].map((field) => fields.indexOf(field));
  let bytes = 0;
  for (let at = 0; at < nodes.length; at += fields.length) {
    const kind = types[type][nodes[at + type]];
    const counts = kind === 'native' ? strings[nodes[at + name]].endsWith('ArrayBufferData') : kind !== 'code';
    if (counts) bytes += nodes[at + size];
  }
  return bytes;
}
