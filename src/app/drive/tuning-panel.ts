import { Pane } from 'tweakpane';
import type { FolderApi } from 'tweakpane';
import type { DriveRun } from '../../drive/run/drive-run.js';
import { TUNING_PRESETS } from '../../vehicles/board/tuning-presets.js';
import type { TuningPreset } from '../../vehicles/board/tuning-presets.js';
import { TUNING_RANGES } from '../../vehicles/board/tuning-ranges.js';
import { DEFAULT_TUNING, TUNING_KEYS } from '../../vehicles/board/tuning.js';
import type { Tuning } from '../../vehicles/board/tuning.js';
import { SOLVERS } from '../../physics/world.js';
import { button, element, setAttribute, setText } from '../panels/dom.js';
import { Drawer } from '../panels/drawer.js';
import { LivePlot } from '../panels/live-plot.js';
import { addFolder, nameSlider } from '../panels/pane-roles.js';
import { SOLVER_LABELS } from '../panels/solver-switch.js';
import { SOLVER_CSS } from '../render/palette.js';
import type { SceneContext } from '../shell/scene.js';

/** In metres above where the vehicle is. The suspension's answer then shows in the plot. */
const DROP_HEIGHT = 0.5;
const PRESETS: readonly TuningPreset[] = Object.values(TUNING_PRESETS);

function presetOf(tuning: Tuning): TuningPreset | undefined {
  return PRESETS.find((each) => TUNING_KEYS.every((key) => each.tuning[key] === tuning[key]));
}

/** The drawer with the board's presets and sliders, under a live plot of what they do to its ride height. */
export class TuningPanel {
  readonly drawer = new Drawer('Tuning');
  private readonly plot = new LivePlot({
    title: 'Ride height',
    unit: 'm',
    seconds: 6,
    minSpan: 0.4,
    series: [
      { label: 'Target', color: '#aeb9d4', dashed: true },
      ...SOLVERS.map((solver) => ({ label: SOLVER_LABELS[solver], color: SOLVER_CSS[solver] })),
    ],
  });
  private readonly note = element('p', { class: 'note' });
  private readonly presets = PRESETS.map(({ label, tuning }) => button('chip', [label], () => this.replace(tuning)));
  private readonly sliders = element('div');
  private readonly pane = new Pane({ container: this.sliders });
  /** What the sliders edit. The session's tuning is the truth, and is copied here whenever it changes. */
  private readonly values: { -readonly [Key in keyof Tuning]: number };
  private shown: Tuning | null = null;
  /** What was stored, by another tab or before a reload, and is not in use yet. */
  private stored: Tuning | null = null;

  constructor(
    private readonly run: DriveRun,
    private readonly context: SceneContext,
  ) {
    context.settings.watch('tuning', (changes) => {
      this.stored = { ...DEFAULT_TUNING, ...changes };
      this.takeStored();
    });
    this.values = { ...run.leader.tuning };
    this.addSliders();
    this.pane.on('change', context.redraw);
    const reset = button('chip', ['Reset tuning'], () => this.replace(DEFAULT_TUNING));
    const drop = button('chip', [`Drop from ${DROP_HEIGHT} m`], () => run.apply({ type: 'lift', height: DROP_HEIGHT }));
    const controls = element(
      'div',
      { class: 'below-plot' },
      element('div', { class: 'choices', role: 'group', 'aria-label': 'Presets' }, ...this.presets),
      this.note,
      element('div', { class: 'choices' }, drop, reset),
      this.sliders,
    );
    this.drawer.body.append(this.plot.root, controls);
  }

  /** Call after each step. */
  record(): void {
    this.takeStored();
    const { leader, twin } = this.run;
    const { time, board, tuning } = leader;
    const heights = SOLVERS.map((name) => {
      const side = [leader, twin].find((drive) => drive?.solver === name);
      return side && !side.airborne ? side.rideHeight : null;
    });
    this.plot.push(time, [board ? tuning.rideHeight : null, ...heights]);
  }

  refresh(): void {
    if (!this.drawer.open) return;
    this.plot.refresh();
    const { tuning, board } = this.run.leader;
    const preset = presetOf(tuning);
    this.presets.forEach((chip, index) => setAttribute(chip, 'aria-pressed', String(PRESETS[index] === preset)));
    const about = preset?.description ?? 'Your own tuning, which is remembered.';
    setText(this.note, board ? about : 'The ball has no suspension. This tuning is kept for the board.');
    if (tuning === this.shown) return;
    this.shown = tuning;
    Object.assign(this.values, tuning);
    this.pane.refresh();
  }

  private replace(tuning: Tuning): void {
    const { settings } = this.context;
    const own = settings.values.tuning;
    this.tune(tuning);
    if (!presetOf({ ...DEFAULT_TUNING, ...own })) settings.setAside('your tuning', { tuning: own });
  }

  /** Only a person's own changes are stored, and not those of a rewind or a recording. */
  private tune(changes: Partial<Tuning>): void {
    this.run.apply({ type: 'tuning', changes });
    const { tuning } = this.run.leader;
    const changed = TUNING_KEYS.filter((key) => tuning[key] !== DEFAULT_TUNING[key]);
    this.context.settings.change({ tuning: Object.fromEntries(changed.map((key) => [key, tuning[key]])) });
  }

  /** It waits while the past is on show, as a command would drop all that came after. */
  private takeStored(): void {
    const { stored, run } = this;
    if (!stored || run.scrubbing) return;
    this.stored = null;
    if (TUNING_KEYS.some((key) => stored[key] !== run.leader.tuning[key]))
      run.apply({ type: 'tuning', changes: stored });
  }

  private addSliders(): void {
    const folders = new Map<string, FolderApi>();
    for (const key of TUNING_KEYS) {
      const { label, group, unit, min, max, step } = TUNING_RANGES[key];
      const folder = folders.get(group) ?? addFolder(this.pane, group, folders.size === 0);
      folders.set(group, folder);
      const text = unit ? `${label}, ${unit}` : label;
      const slider = folder.addBinding(this.values, key, { label: text, min, max, step });
      nameSlider(slider, text, [min, max], this.values[key]);
      slider.on('change', ({ value }) => {
        // Copying a preset in fires this too, with each value rounded to its slider's step.
        if (Math.abs(value - this.run.leader.tuning[key]) > step / 2) this.tune({ [key]: value });
      });
    }
  }
}
