import { element, openOnArrow } from '../panels/dom.js';
import type { Address } from './address.js';
import { SCENES } from './scenes.js';

/** The name, and the way to each scene: links, or a list in a narrow window. The choice of solver comes along. */
export function createNavigation(current: string, address: Address): HTMLElement {
  const brand = element('div', { class: 'brand' }, element('h1', { class: 'wordmark' }, 'Skyroll'));
  const scenes = Object.entries(SCENES);

  const searchFor = (scene: string): string => {
    const solver = address.get('solver');
    return `?${new URLSearchParams({ scene, ...(solver && { solver }) }).toString()}`;
  };
  const links = scenes.map(([name, { title }]) => {
    const link = element('a', { href: searchFor(name), ...(name === current && { 'aria-current': 'page' }) }, title);
    for (const type of ['pointerdown', 'click']) link.addEventListener(type, () => (link.href = searchFor(name)));
    return link;
  });
  const options = scenes.map(([name, { title }]) => new Option(title, name, name === current, name === current));
  const list = element('select', { class: 'chip', 'aria-label': 'Scene' }, ...options);
  list.addEventListener('change', () => {
    location.assign(searchFor(list.value));
    // The Back button may bring this page back just as it was left.
    list.value = current;
  });
  openOnArrow(list);
  brand.append(element('nav', { 'aria-label': 'Scenes' }, ...links), list);
  return brand;
}
