/** A button for each fit, with its volume against the hull's, and the options of building. */
import { FIT_INFO, FIT_KINDS } from '../../colliders/fitting/kinds.js';
import { clamp } from '../../core/math/scalar.js';
import type { Widget } from '../panels/action-buttons.js';
import { button, element, setAttribute, setText } from '../panels/dom.js';
import type { FitSurvey } from './fit-survey.js';
import type { WorkshopHost } from './workshop-host.js';
import { BUDGET_RANGE, FALLBACKS } from './workshop-settings.js';
import type { Settings } from './workshop-settings.js';

const AS_IN_FILE = { label: 'As in the file', description: 'The collision meshes that the file holds' };
const FALLBACK_LABELS = { fit: 'Fit one', triangles: 'Use triangles', none: 'No collider' } as const;

function option(label: string, control: HTMLElement): HTMLElement {
  return element('label', { class: 'option' }, element('span', {}, label), control);
}

export function fitPage(host: WorkshopHost, survey: FitSurvey): Widget {
  const fits = (['file', ...FIT_KINDS] as const).map((fit) => {
    const { label, description } = fit === 'file' ? AS_IN_FILE : FIT_INFO[fit];
    const figure = element('small');
    const control = button('row', [label, figure], () => host.change({ fit }));
    control.title = description;
    return { fit, description, figure, control };
  });
  const about = element('p', { class: 'note' });

  const [least, most] = BUDGET_RANGE;
  const budget = element('input', { type: 'number', min: String(least), max: String(most) });
  budget.addEventListener('change', () => {
    const typed = Math.round(budget.valueAsNumber);
    host.change({ maxVertices: Number.isNaN(typed) ? host.settings.maxVertices : clamp(typed, least, most) });
  });
  const fallback = element(
    'select',
    { class: 'chip' },
    ...FALLBACKS.map((value) => new Option(FALLBACK_LABELS[value], value)),
  );
  fallback.addEventListener('change', () => host.change({ fallback: FALLBACKS[fallback.selectedIndex] }));
  const strict = element('input', { type: 'checkbox' });
  strict.addEventListener('change', () => host.change({ strict: strict.checked }));

  let written: Settings | null = null;
  return {
    root: element(
      'div',
      { class: 'page' },
      element('h3', {}, 'Fit, and its volume against the hull’s'),
      element('div', { class: 'fits', role: 'group', 'aria-label': 'Fit' }, ...fits.map(({ control }) => control)),
      about,
      option('Most vertices in a fitted hull', budget),
      option('With no collision mesh', fallback),
      option('Strict: drop a mesh unlike its prefix', strict),
    ),
    refresh() {
      const { settings } = host;
      survey.follow();
      for (const { fit, description, figure, control } of fits) {
        const ratio = fit === 'file' ? null : survey.ratios.get(fit);
        setText(figure, ratio ? `${Math.round(100 * ratio).toLocaleString('en')}%` : '');
        setAttribute(control, 'aria-pressed', String(fit === settings.fit));
        if (fit === settings.fit) setText(about, `${description}.`);
      }
      if (written === settings) return;
      written = settings;
      [budget.valueAsNumber, fallback.value, strict.checked] = [
        settings.maxVertices,
        settings.fallback,
        settings.strict,
      ];
    },
  };
}
