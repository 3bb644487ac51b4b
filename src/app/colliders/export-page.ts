/** The ways out of the workshop: a file, or the driving scene. */
import type { ColliderSet } from '../../colliders/collider.js';
import { collidersToGlb } from '../../colliders/export/collider-glb.js';
import { collidersToJson } from '../../colliders/export/collider-json.js';
import { sendToDrive } from '../drive/hand-over.js';
import type { ModelRole } from '../drive/hand-over.js';
import type { Widget } from '../panels/action-buttons.js';
import { button, element } from '../panels/dom.js';
import { download } from '../shell/download.js';
import { messageOf } from '../shell/notices.js';
import type { Notices } from '../shell/notices.js';
import type { WorkshopHost } from './workshop-host.js';

export function exportPage(host: WorkshopHost, notices: Notices): Widget {
  function outlet(label: string, use: (name: string, set: ColliderSet) => void | Promise<void>): HTMLElement {
    const run = async (): Promise<void> => {
      // The click itself may have ended the typing of a scale.
      await host.idle();
      if (host.shown) await use(host.shown.source.name, host.shown.outcome.set);
    };
    return button('chip', [label], () => void run().catch((error: unknown) => notices.warn(messageOf(error))));
  }
  function save(name: string, extension: string, content: BlobPart, type: string): void {
    notices.flash(`Saved ${download(`${name.replace(/\.\w+$/, '')}-colliders.${extension}`, content, type)}`);
  }
  async function send(role: ModelRole): Promise<void> {
    const { source, outcome } = host.shown!;
    const unchosen =
      host.settings.fit === 'file' &&
      !source.sample?.ground &&
      outcome.set.colliders.some((each) => each.source === 'fit');
    // The hull that a model gets by default closes every hollow, which is what one rides in.
    if (role === 'ground' && unchosen) host.change({ fallback: 'triangles' });
    await host.idle();
    await host.save();
    await sendToDrive(role, source.name, host.shown!.outcome.set);
  }

  const root = element(
    'div',
    { class: 'page' },
    element('h3', {}, 'Save'),
    element(
      'div',
      { class: 'choices' },
      outlet('Export JSON', (name, set) => save(name, 'json', collidersToJson(set), 'application/json')),
      outlet('Export GLB', async (name, set) => save(name, 'glb', await collidersToGlb(set), 'model/gltf-binary')),
    ),
    element('p', { class: 'note' }, 'The scale is baked in. The GLB holds the model and its named collision meshes.'),
    element('h3', {}, 'Send to the driving scene'),
    element(
      'div',
      { class: 'choices' },
      outlet('As a prop', () => send('prop')),
      outlet('As ground to ride', () => send('ground')),
    ),
    element(
      'p',
      { class: 'note' },
      'You ride the colliders on screen. With no collision mesh and no chosen fit, ground takes its own triangles.',
    ),
  );
  return { root, refresh() {} };
}
