/** Tweakpane's folders and sliders take the focus, but tell a screen reader nothing of what they are. */
import type { BladeApi, FolderApi, Pane } from 'tweakpane';

interface Slider extends Pick<BladeApi, 'element'> {
  on(type: 'change', listener: (event: { readonly value: number }) => void): unknown;
}

export function addFolder(pane: Pane, title: string, expanded: boolean): FolderApi {
  const folder = pane.addFolder({ title, expanded });
  const tell = (): void => folder.element.querySelector('button')?.setAttribute('aria-expanded', `${folder.expanded}`);
  folder.on('fold', tell);
  tell();
  return folder;
}

export function nameSlider(slider: Slider, name: string, [min, max]: readonly [number, number], first: number): void {
  slider.element.querySelector('input')?.setAttribute('aria-label', name);
  const track = slider.element.querySelector('[tabindex]');
  if (!track) return;
  Object.assign(track, { role: 'slider', ariaLabel: name, ariaValueMin: `${min}`, ariaValueMax: `${max}` });
  track.ariaValueNow = `${first}`;
  slider.on('change', ({ value }) => (track.ariaValueNow = `${value}`));
}
