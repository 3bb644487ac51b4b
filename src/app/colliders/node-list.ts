/** The warnings and the nodes of a model. Choosing a row picks its node out in the view. */
import type { Widget } from '../panels/action-buttons.js';
import { button, element, setAttribute } from '../panels/dom.js';
import { KINDS } from './kind-colors.js';
import type { Outcome } from './outcome.js';
import type { WorkshopHost } from './workshop-host.js';

/** A longer list would slow the page, and nobody would read it. */
const MAX_ROWS = 500;

/** Nodes are numbered as the view numbers them: render meshes first, then colliders. */
export interface Selection {
  node: number | null;
}

interface Row {
  readonly node: number;
  readonly name: string;
  readonly label: string;
  readonly color: string | null;
  readonly nested: boolean;
  readonly detail: string;
}

export function swatch(color: string): HTMLElement {
  return element('i', { class: 'swatch', style: `--color: ${color}` });
}

/** Each render mesh with its colliders under it, and then the colliders that have none. */
function rowsOf({ set: { renderMeshes, colliders }, faulty }: Outcome): Row[] {
  const owned = new Map<string | null, Row[]>();
  colliders.forEach(({ name, mesh, kind, explanation }, i) => {
    const rows = owned.get(mesh) ?? [];
    owned.set(mesh, rows);
    const { label, css } = KINDS[kind];
    const detail = `${explanation} ${faulty?.notes[i] ?? ''}`.trim();
    rows.push({ node: renderMeshes.length + i, name, label, color: css, nested: mesh !== null, detail });
  });
  const rows = renderMeshes.flatMap(({ name, positions, indices }, node): Row[] => {
    const own = owned.get(name) ?? [];
    owned.delete(name);
    const detail = `${(positions.length / 3).toLocaleString('en')} vertices, ${(indices.length / 3).toLocaleString('en')} triangles.`;
    return [{ node, name, label: 'Render mesh', color: null, nested: false, detail }, ...own];
  });
  return [...rows, ...[...owned.values()].flat()];
}

function section(title: string, count: number, items: readonly HTMLElement[]): HTMLElement[] {
  const more =
    count > items.length
      ? [element('li', { class: 'note' }, `And ${count - items.length} more, all in the exported JSON.`)]
      : [];
  const list = element('ul', { 'aria-label': title }, ...items, ...more);
  return count === 0 ? [] : [element('h3', {}, `${title} · ${count}`), list];
}

export function nodeList(host: WorkshopHost, selection: Selection): Widget {
  const root = element('div', { class: 'page' });
  let shown: { outcome?: Outcome; content?: string } = {};
  let items: { readonly row: Row; readonly control: HTMLElement; readonly detail: HTMLElement }[] = [];
  const toggle = (node: number | null): void => void (selection.node = selection.node === node ? null : node);

  function rebuild(outcome: Outcome): void {
    const { set } = outcome;
    const rows = rowsOf(outcome);
    const content = JSON.stringify([rows, set.warnings]);
    const same = content === shown.content;
    shown = { outcome, content };
    if (same) return;
    // A number may mean another node now.
    const chosen = items.find(({ row }) => row.node === selection.node)?.row;
    if (!rows.some(({ node, name }) => node === chosen?.node && name === chosen.name)) selection.node = null;
    items = rows.slice(0, MAX_ROWS).map((row) => {
      const parts = [...(row.color ? [swatch(row.color)] : []), row.name, element('small', {}, row.label)];
      return {
        row,
        control: button('row', parts, () => toggle(row.node)),
        detail: element('p', { class: 'note' }, row.detail),
      };
    });
    const cautions = set.warnings.slice(0, MAX_ROWS).map(({ node, reason, cure }) => {
      const parts = [element('b', {}, node === null ? '' : `${node}: `), `${reason} `, element('span', {}, cure)];
      return element(
        'li',
        {},
        button('row caution', parts, () => toggle(rows.find(({ name }) => name === node)?.node ?? null)),
      );
    });
    const nodes = items.map(({ row, control, detail }) =>
      element('li', row.nested ? { class: 'nested' } : {}, control, detail),
    );
    root.replaceChildren(
      ...section('Warnings', set.warnings.length, cautions),
      ...section('Nodes', rows.length, nodes),
    );
  }

  return {
    root,
    refresh() {
      const outcome = host.shown?.outcome;
      if (outcome && outcome !== shown.outcome) rebuild(outcome);
      for (const { row, control, detail } of items) {
        setAttribute(control, 'aria-pressed', String(row.node === selection.node));
        detail.hidden = row.node !== selection.node;
      }
    },
  };
}
