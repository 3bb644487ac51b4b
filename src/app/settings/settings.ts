/** A person's settings, kept in the browser and shared by every scene and tab. */
import { browserStorage, KeptFile } from '../shell/browser-store.js';
import type { Store } from '../shell/browser-store.js';
import { DEFAULT_SETTINGS, SETTINGS_FORMAT } from './settings-file.js';
import type { SettingValues } from './settings-file.js';

export const SETTINGS_KEY = 'skyroll.settings';

type Change = Partial<SettingValues>;

export class Settings {
  /** Call it with values that one action has replaced. `label` is for the middle of a sentence. */
  setAside: (label: string, replaced: Change) => void = () => {};
  private readonly file: KeptFile<SettingValues>;
  private readonly watchers: (() => void)[] = [];
  private current: SettingValues;

  constructor(warn: (text: string) => void, storage: Store = browserStorage) {
    this.file = new KeptFile({ key: SETTINGS_KEY, label: 'Settings', format: SETTINGS_FORMAT, warn, storage });
    try {
      storage().getItem(SETTINGS_KEY);
    } catch {
      warn('The browser’s storage is blocked, so settings last until the page closes.');
    }
    this.current = this.file.read() ?? DEFAULT_SETTINGS;
  }

  get values(): SettingValues {
    return this.current;
  }

  /** Changes only these fields of what is stored now, so another tab's changes stay. A function is given that. */
  change(change: Change | ((stored: SettingValues) => Change)): void {
    const stored = this.file.read() ?? this.current;
    const next = { ...stored, ...(typeof change === 'function' ? change(stored) : change) };
    this.file.write(next);
    this.show(next);
  }

  /** Calls `apply` now, and whenever the field changes, here or in another tab. */
  watch<Name extends keyof SettingValues>(name: Name, apply: (value: SettingValues[Name]) => void): void {
    let seen: string | undefined;
    const check = (): void => {
      const text = JSON.stringify(this.current[name]);
      if (text === seen) return;
      seen = text;
      apply(this.current[name]);
    };
    this.watchers.push(check);
    check();
  }

  /** Takes up what another tab has stored. */
  reload(): void {
    this.show(this.file.read() ?? DEFAULT_SETTINGS);
  }

  private show(values: SettingValues): void {
    this.current = values;
    for (const check of this.watchers) check();
  }
}
