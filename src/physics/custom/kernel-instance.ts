import { fromBase64 } from '@exodus/bytes/base64.js';
import { inflateSync } from 'fflate';
import type { Vec3 } from '../../core/math/vec3.js';
import { KERNEL_BASE64 } from './kernel-binary.js';
import type { KernelExports } from './kernel-exports.js';
import { KernelShapes } from './shapes/leaves.js';

let compiled: Promise<WebAssembly.Module> | undefined;

/** One world's WebAssembly. Each has a memory of its own, as a memory never shrinks and is freed only whole. */
export class KernelInstance {
  readonly world: number;
  readonly shapes: KernelShapes;
  private numberView = new Float64Array(0);
  private byteView = new Uint8Array(0);

  static async create(): Promise<KernelInstance> {
    compiled ??= WebAssembly.compile(inflateSync(fromBase64(KERNEL_BASE64)));
    const { exports } = await WebAssembly.instantiate(await compiled);
    return new KernelInstance(exports as unknown as KernelExports);
  }

  private constructor(readonly exports: KernelExports) {
    this.world = exports.createWorld();
    this.shapes = new KernelShapes(exports);
  }

  /** The memory as numbers. A view is emptied when the memory grows, so none may be kept across a call. */
  get numbers(): Float64Array {
    if (this.numberView.length === 0) this.numberView = new Float64Array(this.exports.memory.buffer);
    return this.numberView;
  }

  get bytes(): Uint8Array {
    if (this.byteView.length === 0) this.byteView = new Uint8Array(this.exports.memory.buffer);
    return this.byteView;
  }

  /** Adding 0 turns −0 into 0. */
  vectorAt(index: number): Vec3 {
    const { numbers } = this;
    return [numbers[index] + 0, numbers[index + 1] + 0, numbers[index + 2] + 0];
  }
}

/** The place among `numbers` of an address, which arrives signed. */
export function numberIndex(address: number): number {
  return address >>> 3;
}
