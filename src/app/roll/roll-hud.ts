/** The figures of a try, and the card that shows before it and after it. */
import type { Level } from '../../runner/level.js';
import type { Action } from '../input/actions.js';
import { shortcutCap } from '../panels/action-buttons.js';
import { button, element, readouts, setAttribute, setText } from '../panels/dom.js';
import type { Best } from './best-scores.js';
import type { RollCommands } from './roll-actions.js';
import type { RollSession } from './roll-session.js';

export interface RunSummary {
  readonly best: Best | null;
  /** This run has beaten the best score that stood when it began. */
  readonly record: boolean;
  /** A pilot has had a hand in this run. */
  readonly assisted: boolean;
  readonly bpm: number;
}

const TITLES = { fell: 'You fell', crashed: 'Crashed', finished: 'Level complete' } as const;

export function gemCount({ pieces }: Level): number {
  return pieces.filter(({ kind }) => kind === 'gem').length;
}

/** Rounded down, so that only the finish is 100%. */
function percent(share: number): string {
  return `${Math.floor(100 * share)}%`;
}

function figure(count: number): string {
  return count.toLocaleString('en-US');
}

function command(action: Action, text: string, className = 'chip'): HTMLElement {
  return button(className, [shortcutCap(action), text], () => action.run?.());
}

export class RollHud {
  readonly root: HTMLElement;
  private readonly percent = element('b');
  private readonly fill = element('i', { class: 'fill' });
  private readonly bestMark = element('i', { class: 'best-mark' });
  private readonly ticks = element('span');
  private readonly bar = element('div', { class: 'roll-bar', role: 'progressbar', 'aria-label': 'Complete' });
  private readonly score = element('b');
  private readonly gems = element('dd', { class: 'gem-count' });
  private readonly best = element('dd');
  private readonly card = element('section', { class: 'glass roll-card', role: 'status' });
  private shown = { level: null as Level | null, gems: 0, card: '' };

  constructor(private readonly commands: RollCommands) {
    this.bar.append(this.fill, this.ticks, this.bestMark);
    const tally = element(
      'section',
      { class: 'glass roll-tally', 'aria-label': 'Score' },
      element('p', { class: 'roll-figures' }, this.percent, this.score),
      this.bar,
      readouts({ Gems: this.gems, Best: this.best }),
    );
    this.root = element('div', { class: 'roll-hud' }, tally, this.card);
  }

  show(session: RollSession, standing: RunSummary): void {
    const { level, score, gems, world } = session.leader;
    const { progress } = session;
    const { best } = standing;
    if (this.shown.level !== level) this.showLevel(level);
    setAttribute(this.root, 'data-solver', world.solver);
    setAttribute(this.bar, 'aria-valuenow', String(Math.floor(100 * progress)));
    setText(this.percent, percent(progress));
    this.fill.style.scale = `${progress} 1`;
    this.bestMark.hidden = !best || best.progress === 1;
    this.bestMark.style.left = `${100 * (best?.progress ?? 0)}%`;
    setText(this.score, figure(score));
    setText(this.gems, `${gems} / ${this.shown.gems}`);
    setText(this.best, best ? `${figure(best.score)} · ${percent(best.progress)}` : '–');

    const card = `${session.status} ${session.spawns}`;
    if (this.shown.card === card) return;
    this.shown.card = card;
    this.card.hidden = session.status === 'running';
    this.card.dataset.status = session.status;
    this.card.replaceChildren(...this.cardFor(session, standing));
  }

  private showLevel(level: Level): void {
    this.shown = { level, gems: gemCount(level), card: '' };
    const [start, ...rest] = level.checkpoints.map(({ position }) => position[2]);
    const length = level.finish.position[2] - start;
    this.ticks.replaceChildren(...rest.map((z) => element('i', { style: `left: ${(100 * (z - start)) / length}%` })));
  }

  private cardFor({ status, leader, progress }: RollSession, { record, assisted, bpm }: RunSummary): HTMLElement[] {
    const { jump, retry, restart, next } = this.commands;
    const { level } = leader;
    const buttons = (...members: HTMLElement[]): HTMLElement => element('div', { class: 'roll-buttons' }, ...members);
    if (status === 'running') return [];
    if (status === 'ready') {
      const facts = `${Math.round(bpm)} BPM · ${level.speed} m/s · difficulty ${Math.round(100 * level.difficulty)}%`;
      return [
        element('h2', {}, level.title),
        element('p', {}, facts),
        buttons(command(jump, 'Start', 'chip primary')),
        element('p', {}, 'Drag to steer, and tap or flick up to jump.'),
      ];
    }
    const title = element('h2', {}, TITLES[status]);
    if (status !== 'finished') {
      const from = leader.checkpoint > 0 ? `Checkpoint ${leader.checkpoint}` : 'Try again';
      return [
        title,
        element('p', {}, `${percent(progress)} of the way${record ? ', and a new best score' : ''}`),
        buttons(
          button('chip primary', [shortcutCap(jump), from], () => retry.run?.()),
          ...(leader.checkpoint > 0 ? [command(restart, 'Start again')] : []),
        ),
      ];
    }
    const stars = { Finished: true, 'No retries': leader.retries === 0, 'Every gem': leader.gems === this.shown.gems };
    const badges = Object.entries(stars).map(([label, won]) =>
      element('li', { class: won ? 'won' : '', 'aria-label': `${label}: ${won ? 'yes' : 'no'}` }, label),
    );
    const verdict = assisted ? 'A pilot played, so the score is not kept.' : record ? 'A new best score' : 'points';
    return [
      title,
      element('p', { class: 'final-score' }, figure(leader.score)),
      element('p', {}, verdict),
      element('ul', { class: 'stars' }, ...badges),
      buttons(command(next, 'Next level', 'chip primary'), command(restart, 'Play again')),
    ];
  }
}
