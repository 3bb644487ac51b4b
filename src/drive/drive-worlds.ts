import { InputError } from '../core/input-error.js';
import type { SolverName, World } from '../physics/world.js';

export type WorldMaker = (solver: SolverName) => Promise<World>;

/** One world for each solver, made on first use and then kept, so that a switch has no mesh to build. */
export class DriveWorlds {
  private readonly asked = new Map<SolverName, Promise<World>>();
  private readonly made = new Map<SolverName, World>();
  private disposed = false;

  constructor(private readonly makeWorld: WorldMaker) {}

  /** The world, if it has been made. */
  ready(solver: SolverName): World | undefined {
    return this.made.get(solver);
  }

  /** Overlapping calls share one world. After a failure the next call tries again. */
  get(solver: SolverName): Promise<World> {
    const known = this.asked.get(solver);
    if (known) return known;
    const world = this.make(solver);
    this.asked.set(solver, world);
    world.catch(() => this.asked.delete(solver));
    return world;
  }

  /** A world that is still being made is disposed of when it arrives. */
  dispose(): void {
    this.disposed = true;
    for (const world of this.made.values()) world.dispose();
    this.made.clear();
  }

  private async make(solver: SolverName): Promise<World> {
    const world = await this.makeWorld(solver);
    if (world.solver !== solver) {
      world.dispose();
      throw new InputError(`makeWorld must give a world on ${solver}, but gave one on ${world.solver}`);
    }
    if (this.disposed) world.dispose();
    else this.made.set(solver, world);
    return world;
  }
}
