/** Walks a layout with real presses of Tab. */
import type { Page } from '@playwright/test';

/** Presses beyond one for each control: the browser's own bar takes turns, and so does a panel that only scrolls. */
const SPARE_PRESSES = 20;

/** Runs in the page. It judges each stop as its key comes up. */
function watchStops(): void {
  const scope = document.querySelector('dialog[open]') ?? document.querySelector('#stage')!;
  const controls = [...scope.querySelectorAll('a, button, input, select, textarea, summary, [tabindex]:not(.drawer)')];
  const unseen = new Set(
    controls.filter(
      (each) => each.checkVisibility({ visibilityProperty: true }) && !each.matches(':disabled, .touch *'),
    ),
  );
  const describe = (node: Element): string => `${node.localName} “${node.ariaLabel ?? node.textContent.slice(0, 30)}”`;
  const faults: string[] = [];
  const judge = (): void => {
    const stop = document.activeElement!;
    if (!unseen.delete(stop)) return;
    if (getComputedStyle(stop).outlineStyle === 'none') faults.push(`${describe(stop)} shows no focus`);
    const { left, top, width, height } = stop.getBoundingClientRect();
    const hit = document.elementFromPoint(left + width / 2, top + height / 2);
    if (!stop.contains(hit)) faults.push(`${describe(stop)} is out of sight while it has the focus`);
  };
  addEventListener('keyup', judge, true);
  (window as any).stopsLeft = (): number => unseen.size;
  (window as any).endWalk = (): string[] => {
    removeEventListener('keyup', judge, true);
    (document.activeElement as HTMLElement).blur();
    return [...faults, ...[...unseen].map((each) => `${describe(each)} is out of Tab’s reach`)];
  };
}

/** Lists each control that Tab misses, or that gets the focus without showing it. */
export async function tabFaults(page: Page): Promise<string[]> {
  await page.evaluate(watchStops);
  const stopsLeft = (): Promise<number> => page.evaluate(() => (window as any).stopsLeft());
  let left = await stopsLeft();
  for (let allowed = left + SPARE_PRESSES; left > 0 && allowed > 0; left = await stopsLeft()) {
    allowed -= left;
    for (let press = 0; press < left; press++) await page.keyboard.press('Tab');
  }
  return page.evaluate(() => (window as any).endWalk());
}
