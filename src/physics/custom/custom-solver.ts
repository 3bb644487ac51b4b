/** Our own solver. The algorithm is WebAssembly, compiled from `kernel`, where `step.ts` shows the whole of it. */
import type { Vec3 } from '../../core/math/vec3.js';
import type { JointDefinition } from '../joint-definition.js';
import type { Solver, SolverBody, SolverContact, SolverJoint, SolverQueries } from '../solver.js';
import type { SavedBody } from '../world.js';
import { CustomBody } from './custom-body.js';
import { CustomJoint } from './custom-joint.js';
import { CustomQueries } from './custom-queries.js';
import { KERNEL_VERSION } from './kernel-binary.js';
import { KernelInstance, numberIndex } from './kernel-instance.js';

/** The numbers of one touch, as `kernel/api/reports.ts` writes them. */
const TOUCH = 11;

interface Memory {
  readonly kernel: string;
  /** JSON makes an object of them, with a key for each index. */
  readonly bytes: Uint8Array | Readonly<Record<number, number>>;
}

export async function createCustomSolver(): Promise<Solver> {
  return new CustomSolver(await KernelInstance.create());
}

/** It has nothing to dispose of: the kernel's memory goes once the world and its bodies have let go of it. */
class CustomSolver implements Solver {
  readonly name = 'custom';
  private readonly bodies = new Map<number, CustomBody>();
  private readonly finder: CustomQueries;
  private readonly forget = (id: number): void => void this.bodies.delete(id);

  constructor(private readonly kernel: KernelInstance) {
    this.finder = new CustomQueries(kernel);
  }

  setGravity(gravity: Vec3): void {
    this.kernel.exports.setGravity(this.kernel.world, ...gravity);
  }

  addBody(saved: SavedBody): SolverBody {
    const body = new CustomBody(this.kernel, saved, this.forget);
    this.bodies.set(saved.definition.id, body);
    return body;
  }

  addJoint(definition: JointDefinition, twist: number): SolverJoint {
    return new CustomJoint(
      this.kernel,
      definition,
      [this.addressOf(definition.a), this.addressOf(definition.b)],
      twist,
    );
  }

  step(dt: number): void {
    this.kernel.exports.step(this.kernel.world, dt);
  }

  queries(): SolverQueries {
    return this.finder;
  }

  contacts(only = 0): SolverContact[] {
    const { kernel } = this;
    const count = kernel.exports.listTouches(kernel.world, this.addressOf(only));
    const from = numberIndex(kernel.exports.outputAddress(kernel.world));
    const { numbers } = kernel;
    const touches: SolverContact[] = [];
    for (let at = from; at < from + TOUCH * count; at += TOUCH) {
      touches.push({
        a: numbers[at] | 0,
        b: numbers[at + 1] | 0,
        point: kernel.vectorAt(at + 2),
        normal: kernel.vectorAt(at + 5),
        impulse: numbers[at + 8],
        gap: numbers[at + 9],
        trigger: numbers[at + 10] !== 0,
      });
    }
    return touches;
  }

  remember(): Memory {
    const { exports, world } = this.kernel;
    const length = exports.save(world);
    const from = exports.outputAddress(world) >>> 0;
    return { kernel: KERNEL_VERSION, bytes: this.kernel.bytes.slice(from, from + length) };
  }

  holdsStates(memory: unknown): memory is Memory {
    const { kernel, bytes } = (memory ?? {}) as Partial<Memory>;
    return kernel === KERNEL_VERSION && typeof bytes === 'object' && bytes !== null;
  }

  recall(memory: unknown): void {
    const { exports, world } = this.kernel;
    if (!this.holdsStates(memory)) return exports.forgetContacts(world);
    const bytes = memory.bytes instanceof Uint8Array ? memory.bytes : Object.values(memory.bytes);
    const to = exports.reserveInput(world, bytes.length) >>> 0;
    this.kernel.bytes.set(bytes, to);
    exports.restore(world);
  }

  dispose(): void {
    this.bodies.clear();
  }

  private addressOf(id: number): number {
    return this.bodies.get(id)?.address ?? 0;
  }
}
