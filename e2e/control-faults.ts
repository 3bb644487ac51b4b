/** Runs in the page. Lists each control in sight that has no name, lies off screen or is covered, and each key in the help that two actions want. */
export function controlFaults(): string[] {
  const scope = document.querySelector('dialog[open]') ?? document.querySelector('#stage')!;
  const nameOf = (control: any): string =>
    [
      control.ariaLabel,
      ...[...(control.ariaLabelledByElements ?? []), ...(control.labels ?? [])].map((label) => label.textContent),
      control.matches('a, button, summary') && control.innerText,
      control.title,
    ].find((text) => text && /[\p{L}\p{N}]/u.test(text));
  const describe = (node: Element): string => `${node.localName}.${node.className} “${nameOf(node) ?? ''}”`;

  // Cards and badges let the pointer through, but hide what is under them all the same.
  const solid = document.head.appendChild(document.createElement('style'));
  solid.textContent = '.glass, .hints, .time-badge { pointer-events: auto }';

  const faults: string[] = [];
  for (const control of scope.querySelectorAll<HTMLElement>(
    'a, button, input, select, textarea, summary, [tabindex]:not(.drawer)',
  )) {
    if (!control.checkVisibility({ visibilityProperty: true })) continue;
    const report = (fault: string) => faults.push(`${describe(control)} ${fault}`);
    if (!nameOf(control)) report('has no name');
    if (control.matches('.key-slot.lent')) report('belongs to another action too');
    control.scrollIntoView({ block: 'center', inline: 'nearest' });
    const { left, top, right, bottom, width, height } = control.getBoundingClientRect();
    if (left < -0.5 || top < -0.5 || right > innerWidth + 0.5 || bottom > innerHeight + 0.5) {
      report('lies off screen');
      continue;
    }
    const cover = [0.25, 0.5, 0.75]
      .map((share) => document.elementFromPoint(left + share * width, top + share * height)!)
      .find((hit) => !control.contains(hit) && !control.closest('label')?.contains(hit));
    if (cover) report(`is covered by ${describe(cover)}`);
  }
  solid.remove();

  // Words that are no control must be readable too, so no card or badge may lie over those of another. A drawer may.
  const cards = [...scope.querySelectorAll('.glass, .hints, .time-badge:not(:empty)')].filter((card) =>
    card.checkVisibility({ visibilityProperty: true, opacityProperty: true }),
  );
  // The badge lies on top, and in the crowd takes the free end of a card's title line.
  for (const card of cards.filter((each) => !each.matches('.time-badge'))) {
    const own = card.getBoundingClientRect();
    const texts = document.createTreeWalker(card, NodeFilter.SHOW_TEXT);
    const others = cards.filter((other) => !other.contains(card) && !card.contains(other));
    while (texts.nextNode()) {
      const range = document.createRange();
      range.selectNode(texts.currentNode);
      const words = range.getBoundingClientRect();
      const cover = others.find((other) => {
        const boxes = [words, own, other.getBoundingClientRect()];
        const edge = (side: string) => boxes.map((box) => box[side]);
        const shared = (from: string, to: string) => Math.min(...edge(to)) - Math.max(...edge(from));
        return shared('left', 'right') > 1 && shared('top', 'bottom') > 1;
      });
      if (cover) faults.push(`“${texts.currentNode.textContent}” shares its place with ${describe(cover)}`);
    }
  }
  return faults;
}
