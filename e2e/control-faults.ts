/** Runs in the page. Lists each control in sight that has no name, lies off screen or is covered. */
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
  return faults;
}
