import { scoresToCsv, scoresToJson } from '../../compare/lab/export.js';
import type { Score } from '../../compare/lab/scoreboard.js';
import type { Widget } from '../panels/action-buttons.js';
import { button, element } from '../panels/dom.js';
import { download } from '../shell/download.js';
import type { LabHost } from './lab-host.js';
import type { FileFormat, Result } from './lab-worker.js';
import type { ScoreQueue } from './score-queue.js';

const MEDIA_TYPES = { csv: 'text/csv', json: 'application/json' } as const;

export interface Exported {
  /** The file's name, without its extension. */
  name(): string;
  ready(): boolean;
  text(format: FileFormat): string | Promise<string>;
}

async function save(exported: Exported, format: FileFormat): Promise<void> {
  download(`skyroll-${exported.name()}.${format}`, await exported.text(format), MEDIA_TYPES[format]);
}

function isScore(result: Result | null): result is Score {
  return result?.closer !== undefined;
}

export function exportedScores(queue: ScoreQueue, name: () => string): Exported {
  return {
    name,
    ready: () => !queue.running && queue.results.some(isScore),
    text: (format) => (format === 'csv' ? scoresToCsv : scoresToJson)(queue.results.filter(isScore)),
  };
}

export function exportButtons(host: LabHost, label: string, exported: Exported): Widget {
  const buttons = (['csv', 'json'] as const).map((format) =>
    button('chip', [format.toUpperCase()], () => void save(exported, format).catch((error) => host.fail(error))),
  );
  const choices = element('div', { class: 'choices', role: 'group', 'aria-label': label }, ...buttons);
  const root = element('div', { class: 'setting' }, element('span', {}, label), choices);
  return {
    root,
    refresh() {
      // A file compares both solvers.
      root.hidden = host.havok === 'failed';
      for (const each of buttons) each.disabled = !exported.ready();
    },
  };
}
