import { element } from '../panels/dom.js';
import type { Address } from './address.js';
import { SCENES } from './scenes.js';

/** The name, and a link to each scene. The choice of solver comes along to the next scene. */
export function createNavigation(current: string, address: Address): HTMLElement {
  const links = Object.entries(SCENES).map(([name, { title }]) => {
    const link = element('a', { href: `?scene=${name}`, ...(name === current && { 'aria-current': 'page' }) }, title);
    const aim = (): void => {
      const solver = address.get('solver');
      link.search = new URLSearchParams({ scene: name, ...(solver && { solver }) }).toString();
    };
    for (const type of ['pointerdown', 'focus', 'click']) link.addEventListener(type, aim);
    return link;
  });
  const name = element('h1', { class: 'wordmark' }, 'Skyroll');
  // With one scene there is nowhere to go.
  const scenes = links.length > 1 ? [element('nav', { 'aria-label': 'Scenes' }, ...links)] : [];
  return element('div', { class: 'brand' }, name, ...scenes);
}
