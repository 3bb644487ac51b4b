/** Settings that are replaced wholesale are set aside as a draft, so that they can be brought back after a reload too. */
import * as v from 'valibot';
import type { Drafts } from '../drafts/drafts.js';
import { SOME_SETTINGS } from './settings-file.js';
import type { SettingValues } from './settings-file.js';
import type { Settings } from './settings.js';

export function keepReplacedSettings(drafts: Drafts, settings: Settings): void {
  const setAside = drafts.openTrash<{ label: string; values: Partial<SettingValues> }>({
    name: 'settings',
    schema: v.object({ label: v.string(), values: SOME_SETTINGS }),
    describe: ({ label }) => label,
    restore({ label, values }) {
      const displaced = Object.entries(settings.values).filter(([name]) => name in values);
      settings.change(values);
      return { label, values: Object.fromEntries(displaced) };
    },
  });
  settings.setAside = (label, values) => void setAside({ label, values });
}
