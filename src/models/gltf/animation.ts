/** Where a glTF's animations put its nodes. They all play at once, from time 0, and hold their last key. */
import * as quat from '../../core/math/quat.js';
import type { Quat } from '../../core/math/quat.js';
import * as vec3 from '../../core/math/vec3.js';
import * as affine from '../affine.js';
import type { Affine } from '../affine.js';
import type { NodeAnimation } from '../node-physics.js';
import type { Accessors } from './accessors.js';
import type { GltfHierarchy } from './hierarchy.js';
import { entry } from './schema-parts.js';
import type { Gltf, GltfSampler } from './schema.js';

type Path = 'translation' | 'rotation' | 'scale';

interface Channel {
  readonly node: number;
  readonly path: Path;
  readonly sampler: GltfSampler;
}

interface Curve {
  readonly duration: number;
  at(time: number): number[];
}

/** Exporters key every node, moving or not. Keys that differ by less than this are one value. */
const CONSTANT = 1e-5;

/** The channels that move one of `nodes`, or a node above one. */
export function channelsMoving(gltf: Gltf, hierarchy: GltfHierarchy, nodes: Iterable<number>): Channel[] {
  const chain = new Set(nodes);
  for (const node of chain) chain.add(hierarchy.parentOf(node) ?? node);
  return gltf.animations.flatMap(({ channels, samplers }) =>
    channels.flatMap(({ sampler, target: { node, path } }) =>
      node !== undefined && chain.has(node) && (path === 'translation' || path === 'rotation' || path === 'scale')
        ? [{ node, path, sampler: entry(samplers, sampler, 'sampler') }]
        : [],
    ),
  );
}

/** Gives the animation of a node that moves, by its own channels or by those of a node above. */
export function animator(
  gltf: Gltf,
  hierarchy: GltfHierarchy,
  channels: readonly Channel[],
  accessors: Accessors,
): (node: number) => NodeAnimation | undefined {
  const curves = new Map<number, Partial<Record<Path, Curve>>>();
  for (const channel of channels) {
    const curve = curveOf(channel, accessors);
    if (curve) curves.set(channel.node, { [channel.path]: curve, ...curves.get(channel.node) });
  }
  const localAt = (node: number, time: number): Affine => {
    const own = curves.get(node);
    if (!own) return hierarchy.localOf(node);
    const [translation, rotation, scale] = (['translation', 'rotation', 'scale'] as const).map(
      (path) => own[path]?.at(time) ?? gltf.nodes[node][path],
    );
    return affine.compose(vec3.read(translation, 0), quat.normalize(quaternionAt(rotation)), vec3.read(scale, 0));
  };
  return (node) => {
    if (curves.size === 0) return undefined;
    const chain: number[] = [];
    for (let at: number | undefined = node; at !== undefined; at = hierarchy.parentOf(at)) chain.push(at);
    const moving = chain.filter((each) => curves.has(each));
    if (moving.length === 0) return undefined;
    return {
      nearest: moving[0],
      scales: moving.some((each) => curves.get(each)!.scale),
      duration: Math.max(...moving.flatMap((each) => Object.values(curves.get(each)!).map(({ duration }) => duration))),
      worldAt: (time) => chain.reduce((inner, each) => affine.multiply(localAt(each, time), inner), affine.IDENTITY),
    };
  };
}

function quaternionAt(values: ArrayLike<number>): Quat {
  return [values[0], values[1], values[2], values[3]];
}

/** Undefined if it never changes. */
function curveOf(
  { path, sampler: { input, output, interpolation } }: Channel,
  accessors: Accessors,
): Curve | undefined {
  const width = path === 'rotation' ? 4 : 3;
  const times = accessors.numbers(input, 'SCALAR');
  const values = accessors.numbers(output, `VEC${width}`);
  // A spline stores an in-tangent, a value and an out-tangent for each key.
  const cubic = interpolation === 'CUBICSPLINE';
  const keyAt = (key: number, tangent = 0): number[] =>
    Array.from({ length: width }, (_, i) => values[width * (cubic ? 3 * key + 1 + tangent : key) + i]);
  const first = keyAt(0);
  if (times.every((_, key) => keyAt(key).every((value, i) => Math.abs(value - first[i]) < CONSTANT))) return undefined;

  function at(time: number): number[] {
    let [low, high] = [0, times.length - 1];
    if (time <= times[low] || time >= times[high]) return keyAt(time <= times[low] ? low : high);
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      [low, high] = times[middle] <= time ? [middle, high] : [low, middle];
    }
    const span = times[high] - times[low];
    const [from, to, t] = [keyAt(low), keyAt(high), interpolation === 'STEP' ? 0 : (time - times[low]) / span];
    if (!cubic && width === 4)
      return [...quat.slerp(quat.normalize(quaternionAt(from)), quat.normalize(quaternionAt(to)), t)];
    if (!cubic) return from.map((value, i) => value + t * (to[i] - value));
    const [leaving, arriving, u] = [keyAt(low, 1), keyAt(high, -1), 1 - t];
    return from.map(
      (value, i) =>
        u * u * ((1 + 2 * t) * value + t * span * leaving[i]) + t * t * ((1 + 2 * u) * to[i] - u * span * arriving[i]),
    );
  }
  return { duration: times[times.length - 1], at };
}
