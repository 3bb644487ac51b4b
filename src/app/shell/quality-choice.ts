import { QUALITIES } from '../render/quality.js';
import type { SceneContext } from './scene.js';

const CHOICES = ['auto', ...QUALITIES] as const;
type Choice = (typeof CHOICES)[number];

/** The person's say in the graphics quality, kept in the address. With `auto`, frame times choose. */
export class QualityChoice {
  private choice: Choice = 'auto';

  constructor(private readonly context: SceneContext) {
    this.set(context.address.choice('quality', CHOICES, 'auto'));
  }

  get label(): string {
    return this.choice === 'auto' ? `auto (${this.context.stage.quality})` : this.choice;
  }

  next(): void {
    this.set(CHOICES[(CHOICES.indexOf(this.choice) + 1) % CHOICES.length]);
    this.context.notices.flash(`Graphics quality: ${this.label}`);
  }

  private set(choice: Choice): void {
    this.choice = choice;
    const forced = choice === 'auto' ? null : choice;
    this.context.stage.forceQuality(forced);
    this.context.address.set('quality', forced);
  }
}
