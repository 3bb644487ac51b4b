import { runToCsv, runToJson, scoresToCsv, scoresToJson } from '../../compare/lab/export.js';
import type { Widget } from '../panels/action-buttons.js';
import { button, element } from '../panels/dom.js';
import { download } from '../shell/download.js';
import type { LabHost } from './lab-host.js';
import type { ScoreQueue } from './score-queue.js';

const MEDIA_TYPES = { csv: 'text/csv', json: 'application/json' } as const;

type FileFormat = keyof typeof MEDIA_TYPES;

interface Exported {
  /** The file's name, without its extension. */
  name(): string;
  ready(): boolean;
  text(format: FileFormat): string;
}

export function exportedRun(host: LabHost): Exported {
  return {
    name: () => `${host.settings.experiment}-${host.settings.rate}hz`,
    ready: () => host.havok !== 'loading' && !host.busy && host.recorded !== null,
    text: (format) => (host.recorded ? (format === 'csv' ? runToCsv : runToJson)(host.recorded) : ''),
  };
}

export function exportedScores(queue: ScoreQueue, name: () => string): Exported {
  return {
    name,
    ready: () => !queue.running && queue.results.some((result) => result !== null),
    text: (format) =>
      (format === 'csv' ? scoresToCsv : scoresToJson)(queue.results.filter((result) => result !== null)),
  };
}

export function exportButtons(label: string, exported: Exported): Widget {
  const buttons = (['csv', 'json'] as const).map((format) =>
    button('chip', [format.toUpperCase()], () =>
      download(`skyroll-${exported.name()}.${format}`, exported.text(format), MEDIA_TYPES[format]),
    ),
  );
  const choices = element('div', { class: 'choices', role: 'group', 'aria-label': label }, ...buttons);
  const root = element('div', { class: 'setting' }, element('span', {}, label), choices);
  return {
    root,
    refresh() {
      for (const each of buttons) each.disabled = !exported.ready();
    },
  };
}
