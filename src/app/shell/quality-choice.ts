import { QUALITY_CHOICES } from '../settings/settings-file.js';
import type { SceneContext } from './scene.js';

type Choice = (typeof QUALITY_CHOICES)[number];

/** The person's say in the graphics quality: the address's, or else the stored one. With `auto`, frame times choose. */
export class QualityChoice {
  private choice: Choice = 'auto';
  /** A link's choice holds for this page, and is not stored. */
  private linked: boolean;

  constructor(private readonly context: SceneContext) {
    const { address, settings } = context;
    this.linked = Boolean(address.get('quality')?.trim());
    this.set(address.choice('quality', QUALITY_CHOICES, settings.values.quality), this.linked);
    settings.watch('quality', (stored) => this.linked || this.set(stored, address.get('quality') !== null));
  }

  get label(): string {
    return this.choice === 'auto' ? `auto (${this.context.stage.quality})` : this.choice;
  }

  next(): void {
    const quality = QUALITY_CHOICES[(QUALITY_CHOICES.indexOf(this.choice) + 1) % QUALITY_CHOICES.length];
    this.linked = false;
    this.context.settings.change({ quality });
    this.set(quality, true);
    this.context.notices.flash(`Graphics quality: ${this.label}`);
  }

  private set(choice: Choice, inAddress: boolean): void {
    const { stage, address, settings } = this.context;
    this.choice = choice;
    stage.forceQuality(choice === 'auto' ? null : choice);
    const isDefault = choice === 'auto' && settings.values.quality === 'auto';
    address.set('quality', inAddress && !isDefault ? choice : null);
  }
}
