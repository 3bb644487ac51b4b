/** Builds DOM. Strings become text nodes, so nothing that a person supplies is ever read as markup. */

export type Child = Node | string;
type Attributes = Readonly<Record<string, string>>;

/** Strokes on a 20 by 20 grid. */
const ICONS = {
  pause: 'M7 4.5v11M13 4.5v11',
  play: 'M6.5 4.5v11l9-5.5z',
  step: 'M5 5v10l7-5zM15 5v10',
  slow: 'M10 7.5V11l2.2 1.6M8 2.5h4M10 5a6 6 0 1 0 0 12 6 6 0 0 0 0-12',
  reset: 'M4.2 8.2A6.1 6.1 0 1 1 4.4 12.5M3.8 4v4.4h4.4',
  sliders: 'M3 6h7m4 0h3M3 14h3m4 0h7M12 4a2 2 0 1 0 0 4 2 2 0 0 0 0-4M8 12a2 2 0 1 0 0 4 2 2 0 0 0 0-4',
  inspect: 'M9 3.5a5.5 5.5 0 1 0 0 11 5.5 5.5 0 0 0 0-11M13 13l4 4',
  help: 'M6.8 7.2a3.2 3.2 0 1 1 4.8 2.8c-1 .6-1.6 1.1-1.6 2.3M10 16v.1',
  cube: 'M10 2.8l6.3 3.5v7.4L10 17.2l-6.3-3.5V6.3zM3.9 6.4L10 10l6.1-3.6M10 10v7',
  rewind: 'M9.5 5.5v9L3 10zM17 5.5v9L10.5 10z',
  record: 'M10 3.5a6.5 6.5 0 1 0 0 13 6.5 6.5 0 0 0 0-13M10 8a2 2 0 1 0 0 4 2 2 0 0 0 0-4M10 9.5v1',
  music: 'M7.5 14.5V5l8-1.8v9.6M7.5 14.5a2 2 0 1 1-4 0 2 2 0 0 1 4 0M15.5 12.8a2 2 0 1 1-4 0 2 2 0 0 1 4 0',
  sound: 'M3 7.8v4.4h2.8l4 3.4V4.4l-4 3.4zM12.8 7.6a3.4 3.4 0 0 1 0 4.8M15.2 5.2a6.8 6.8 0 0 1 0 9.6',
  muted: 'M3 7.8v4.4h2.8l4 3.4V4.4l-4 3.4zM13 7.8l4.4 4.4M17.4 7.8L13 12.2',
  more: 'M4 9.5v1M10 9.5v1M16 9.5v1',
  close: 'M5 5l10 10M15 5L5 15',
  left: 'M12.5 4.5L7 10l5.5 5.5',
  right: 'M7.5 4.5L13 10l-5.5 5.5',
} as const;

export type IconName = keyof typeof ICONS;

function fill<T extends Element>(node: T, attributes: Attributes, children: readonly Child[]): T {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

export function element<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[K] {
  return fill(document.createElement(tag), attributes, children);
}

export function svg<K extends keyof SVGElementTagNameMap>(
  tag: K,
  attributes: Attributes = {},
  ...children: Child[]
): SVGElementTagNameMap[K] {
  return fill(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);
}

export function icon(name: IconName): SVGSVGElement {
  return svg('svg', { class: 'icon', viewBox: '0 0 20 20', 'aria-hidden': 'true' }, svg('path', { d: ICONS[name] }));
}

export function button(className: string, children: readonly Child[], onClick: () => void): HTMLButtonElement {
  const made = element('button', { class: className, type: 'button' }, ...children);
  made.addEventListener('click', () => onClick());
  return made;
}

export function iconButton(name: IconName, label: string, onClick: () => void): HTMLButtonElement {
  return fill(button('icon-button', [icon(name)], onClick), { 'aria-label': label, title: label }, []);
}

/** For a list that acts as soon as it changes. An arrow key on the closed list would take the next entry at once. */
export function openOnArrow(list: HTMLSelectElement): void {
  list.addEventListener('keydown', (event) => {
    if (!event.code.startsWith('Arrow') || !('showPicker' in list)) return;
    event.preventDefault();
    list.showPicker();
  });
}

/** Rows of a label and its `dd`. */
export function readouts(values: Record<string, HTMLElement>): HTMLElement {
  const rows = Object.entries(values).map(([label, value]) => element('div', {}, element('dt', {}, label), value));
  return element('dl', { class: 'readouts' }, ...rows);
}

const fixtures = new Map<string, HTMLElement>();

/** An element of `index.html`. It is remembered, as the Inspector takes it out of the page while it opens and closes. */
export function required(id: string): HTMLElement {
  const found = fixtures.get(id) ?? document.getElementById(id);
  if (!found) throw new Error(`The page has no element #${id}.`);
  fixtures.set(id, found);
  return found;
}

/** Writing an unchanged text would still cost a layout, and readouts are written every frame. */
export function setText(node: Node, text: string): void {
  const only = node.firstChild;
  if (text !== '' && only instanceof Text && !only.nextSibling) {
    if (only.data !== text) only.data = text;
  } else if (node.textContent !== text) node.textContent = text;
}

export function setAttribute(node: Element, name: string, value: string): void {
  if (node.getAttribute(name) !== value) node.setAttribute(name, value);
}
