/** The timeline: look back over the last minute, and play on from any moment of it on either solver. */
import { DRIVE_STEP } from '../../../drive/drive-session.js';
import { clamp } from '../../../core/math/scalar.js';
import { DEFAULT_STEP_RATE } from '../../../physics/clock.js';
import { SOLVERS } from '../../../physics/world.js';
import type { SolverName } from '../../../physics/world.js';
import type { Action } from '../../input/actions.js';
import { keysOf } from '../../input/bound-keys.js';
import { plainKey } from '../../input/keys.js';
import { describe, group } from '../../panels/action-buttons.js';
import type { Widget } from '../../panels/action-buttons.js';
import { button, icon, iconButton, setAttribute } from '../../panels/dom.js';
import { SOLVER_LABELS } from '../../panels/solver-switch.js';
import type { DriveExtension, DriveParts } from '../drive-extension.js';
import { TimelineStrip } from './timeline-strip.js';
import type { StripMark, StripReading } from './timeline-strip.js';
import './timeline.css';

/** In steps: one press of a bracket key, which is a tenth of a second. */
const NUDGE = DEFAULT_STEP_RATE / 10;
/** Steps gone back for each step of time that the rewind is held. */
const REWIND_RATE = 2;

class TimelineTool implements DriveExtension {
  readonly actions: readonly Action[];
  readonly strip: Widget;
  /** The step last asked for. Among many bodies the one shown may be a few before, and small moves must add up. */
  #asked = 0;
  /** While the rewind is held: whether to pause again afterwards. */
  #rewinding: { readonly wasPaused: boolean } | null = null;

  constructor(private readonly parts: DriveParts) {
    const nudge = (label: string, key: string, steps: number): Action => ({
      label,
      group: 'Time',
      keys: [key],
      repeats: true,
      run: () => this.#scrub(this.#at + steps),
    });
    const rewind: Action = { label: 'Rewind (hold)', group: 'Time', keys: ['KeyZ'], run: () => this.#hold() };
    this.actions = [rewind, nudge('Back 0.1 s', 'BracketLeft', -NUDGE), nudge('Forward 0.1 s', 'BracketRight', NUDGE)];
    const rewinds = (code: string): boolean => keysOf(rewind).some((key) => key.split('+').includes(plainKey(code)));
    window.addEventListener('keyup', ({ code }) => rewinds(code) && this.#letGo(), true);
    for (const type of ['blur', 'pointerup', 'pointercancel']) {
      window.addEventListener(
        type,
        () => (type === 'blur' || !parts.context.controls.strength(rewind)) && this.#letGo(),
      );
    }
    this.strip = this.#createStrip(rewind);
  }

  step(): boolean {
    if (this.#rewinding) this.#seek(this.#at - REWIND_RATE);
    return this.#rewinding !== null;
  }

  state(): Record<string, unknown> {
    const { run } = this.parts.host;
    const { first, last, marks } = this.#reading();
    return { timeline: { first, last, at: run.steps, scrubbing: run.scrubbing, marks } };
  }

  get #at(): number {
    const { run } = this.parts.host;
    return run.scrubbing ? this.#asked : run.steps;
  }

  #seek(step: number): void {
    const { run } = this.parts.host;
    this.#asked = clamp(step, run.timeline.first, run.timeline.last);
    run.seek(this.#asked);
  }

  /** Time stops, or the next step would play on from here and drop the future. */
  #scrub(step: number): void {
    if (this.parts.host.subScene) return;
    this.parts.context.playback.paused = true;
    this.#seek(step);
  }

  #hold(): void {
    if (this.parts.host.subScene) return;
    const { playback } = this.parts.context;
    this.#rewinding ??= { wasPaused: playback.paused };
    playback.paused = false;
  }

  #letGo(): void {
    const { playback, redraw } = this.parts.context;
    if (!this.#rewinding) return;
    playback.paused ||= this.#rewinding.wasPaused;
    this.#rewinding = null;
    redraw();
  }

  #resume(solver: SolverName): void {
    const { host, context } = this.parts;
    host.run.resume();
    if (host.session.solver !== solver) host.switchSolver();
    context.playback.paused = false;
  }

  #reading(): StripReading {
    const { run, monitor } = this.parts.host;
    const { timeline, steps, scrubbing } = run;
    const [earliest, ...switches] = timeline.leaders;
    const marks = switches.map(({ step, solver }): StripMark => ({
      step,
      kind: solver,
      label: `Switch to ${SOLVER_LABELS[solver]}`,
    }));
    if (monitor.divergence)
      marks.push({ step: monitor.divergence.step, kind: 'divergence', label: 'First divergence' });
    const ago = ((timeline.last - steps) * DRIVE_STEP).toFixed(2);
    return {
      first: timeline.first,
      last: timeline.last,
      at: this.#at,
      solver: earliest.solver,
      marks: marks.toSorted((a, b) => a.step - b.step),
      text: scrubbing ? `−${ago} s` : 'Now',
      spoken: scrubbing ? `${ago} seconds ago` : 'Now',
    };
  }

  #createStrip(rewind: Action): Widget {
    const { host, context } = this.parts;
    const back = iconButton('rewind', rewind.label, () => {});
    describe(back, rewind);
    back.addEventListener('pointerdown', (event) => event.button === 0 && this.#hold());
    back.addEventListener('contextmenu', (event) => event.preventDefault());
    back.addEventListener('keydown', ({ code }) => (code === 'Space' || code === 'Enter') && this.#hold());
    for (const type of ['keyup', 'blur']) back.addEventListener(type, () => this.#letGo());

    const resumers = SOLVERS.map((solver): Widget => {
      const label = SOLVER_LABELS[solver];
      const root = button('', [icon('play'), label], () => this.#resume(solver));
      root.dataset.solver = solver;
      root.title = root.ariaLabel = `Resume from here on ${label}`;
      return {
        root,
        refresh: () => (root.disabled = !context.playback.paused || (solver === 'havok' && host.havok !== 'ready')),
      };
    });
    const resume = group('resume', 'Resume from here', resumers);
    const strip = new TimelineStrip({
      label: 'Timeline',
      stride: DEFAULT_STEP_RATE,
      seek: (step) => this.#scrub(step),
      before: [back],
      after: [resume.root],
    });
    strip.root.classList.add('timeline');
    // A thumb that is held must not have the rail grow under it.
    strip.root.querySelector('input')?.addEventListener('pointerdown', () => (context.playback.paused = true));
    return {
      root: strip.root,
      refresh: () => {
        strip.show(this.#reading());
        setAttribute(back, 'aria-pressed', String(this.#rewinding !== null));
        resume.refresh();
      },
    };
  }
}

export function timelineTool(parts: DriveParts): DriveExtension {
  return new TimelineTool(parts);
}
