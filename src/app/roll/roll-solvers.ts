/** Which solver rolls the ball, through switches in motion and the arrival of Havok. */
import { otherSolver } from '../../drive/run/run-setup.js';
import { createWorld } from '../../physics/create-world.js';
import { SOLVERS } from '../../physics/world.js';
import type { SolverName, World } from '../../physics/world.js';
import type { Level } from '../../runner/level.js';
import { SOLVER_MODES } from '../panels/solver-switch.js';
import type { SolverMode } from '../panels/solver-switch.js';
import { messageOf } from '../shell/notices.js';
import type { SceneContext } from '../shell/scene.js';
import { RollSession } from './roll-session.js';

/** `solver` alone, or in the lead with the other as its twin. */
interface Lineup {
  readonly solver: SolverName;
  readonly twin: boolean;
}

export class RollSolvers {
  readonly session: RollSession;
  /** Resolves once a switch of solver has nothing to wait for. */
  readonly settled: Promise<void>;
  havok: 'loading' | 'ready' | 'failed' = 'loading';
  private readonly worlds: Record<SolverName, World | null>;
  /** What was last asked for. It is in force once Havok is ready. */
  private lineup: Lineup;

  /** Our solver plays at once; only an address that needs Havok waits for it. */
  static async start(context: SceneContext, level: Level): Promise<RollSolvers> {
    const solvers = new RollSolvers(context, await createWorld({ solver: 'custom' }), level);
    if (solvers.lineup.twin || solvers.lineup.solver === 'havok') await solvers.settled;
    return solvers;
  }

  private constructor(
    private readonly context: SceneContext,
    custom: World,
    level: Level,
  ) {
    const mode = context.address.choice('solver', SOLVER_MODES, 'custom');
    const twin = mode === 'both';
    this.lineup = { solver: twin ? context.address.choice('leader', SOLVERS, 'custom') : mode, twin };
    this.worlds = { custom, havok: null };
    this.session = new RollSession(custom, level);
    this.settled = this.joinHavok();
  }

  get mode(): SolverMode {
    return this.session.twin ? 'both' : this.session.leader.world.solver;
  }

  choose(mode: SolverMode): void {
    this.ask(mode === 'both' ? { ...this.lineup, twin: true } : { solver: mode, twin: false });
  }

  /** In twin mode, the twin takes the lead. */
  switchSolver(): void {
    this.ask({ ...this.lineup, solver: otherSolver(this.lineup.solver) });
  }

  toggleTwin(): void {
    this.ask({ ...this.lineup, twin: !this.lineup.twin });
  }

  private async joinHavok(): Promise<void> {
    const { context } = this;
    const havok = await context.havok;
    try {
      if (havok) this.worlds.havok = await createWorld({ solver: 'havok', havok, scene: context.stage.scene });
    } catch (error) {
      context.notices.warn(`Havok could not be started: ${messageOf(error)}`);
    }
    this.havok = this.worlds.havok ? 'ready' : 'failed';
    this.arrange(this.worlds.havok ? this.lineup : { solver: 'custom', twin: false });
    context.redraw();
  }

  private ask(lineup: Lineup): void {
    const { notices } = this.context;
    if (this.havok === 'failed') return notices.flash('Havok failed to load, so only our solver can play.');
    if (this.havok === 'ready') return this.arrange(lineup);
    this.lineup = lineup;
    if (lineup.twin || lineup.solver === 'havok') {
      notices.flash(`Havok ${lineup.twin ? 'joins in' : 'takes over'} as soon as it has loaded.`);
    }
  }

  private arrange(lineup: Lineup): void {
    const { session, worlds } = this;
    const { solver, twin } = (this.lineup = lineup);
    // The twin goes first and comes last, so that a change of solver alone never jumps to where the twin is.
    if (!twin) session.setTwin(null);
    session.lead(worlds[solver] ?? session.leader.world);
    if (twin && !session.twin) session.setTwin(worlds[otherSolver(solver)]);
    this.context.address.set('solver', twin ? 'both' : solver);
    this.context.address.set('leader', twin && solver === 'havok' ? solver : null);
  }
}
