/** A world for each solver, and the choice between them. */
import { createWorld } from '../../physics/create-world.js';
import { SOLVERS } from '../../physics/world.js';
import type { SolverName, World } from '../../physics/world.js';
import { SOLVER_MODES } from '../panels/solver-switch.js';
import type { SolverMode } from '../panels/solver-switch.js';
import { messageOf } from '../shell/notices.js';
import type { SceneContext } from '../shell/scene.js';

export class BenchSolvers {
  mode: SolverMode;
  /** Resolves once Havok has a world, or has failed. */
  readonly settled: Promise<void>;
  private readonly worlds: Partial<Record<SolverName, World>> = {};
  private failed = false;

  /** `changed` is called when other worlds come into use. */
  constructor(
    private readonly context: SceneContext,
    private readonly changed: () => void,
  ) {
    this.mode = context.address.choice('solver', SOLVER_MODES, 'custom');
    this.settled = this.load();
  }

  get hasHavok(): boolean {
    return this.worlds.havok !== undefined;
  }

  get inUse(): World[] {
    return SOLVERS.filter((solver) => this.mode === solver || this.mode === 'both').flatMap(
      (solver) => this.worlds[solver] ?? [],
    );
  }

  choose(mode: SolverMode): void {
    if (this.failed && mode !== 'custom') return this.context.notices.flash('Havok is not available');
    this.mode = mode;
    this.context.address.set('solver', mode);
    this.changed();
  }

  private async load(): Promise<void> {
    const { stage, notices } = this.context;
    this.worlds.custom = await createWorld({ solver: 'custom' });
    const havok = await this.context.havok;
    try {
      if (havok) this.worlds.havok = await createWorld({ solver: 'havok', havok, scene: stage.scene });
    } catch (error) {
      notices.warn(`Havok could not be started: ${messageOf(error)}`);
    }
    this.failed = !this.hasHavok;
    if (this.mode !== 'custom') this.choose(this.failed ? 'custom' : this.mode);
  }
}
