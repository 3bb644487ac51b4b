import type { Vec3 } from '../../math/vec3.js';
import { element, setAttribute, setText } from '../panels/dom.js';
import { camerasOf, placeOnCanvas } from '../render/projection.js';
import type { Stage } from '../render/stage.js';
import './twin.css';

export interface SceneLabel {
  readonly text: string;
  readonly point: Vec3;
  readonly color: string;
  /** Where it stands beside its point. Two labels on different sides stay apart when their points meet. */
  readonly side: 'left' | 'right' | 'above';
  /** Drawn as an outline, as for a ghost. */
  readonly hollow?: boolean;
}

/** Words pinned to points of the world, in each view that shows them. Panels say the same for a screen reader. */
export class SceneLabels {
  private readonly root = element('div', { class: 'scene-labels', 'aria-hidden': 'true' });
  private readonly tags: HTMLElement[] = [];

  constructor(private readonly stage: Stage) {
    stage.engine.getRenderingCanvas()?.after(this.root);
  }

  /** Call for each picture, once the cameras have moved. */
  show(labels: readonly SceneLabel[]): void {
    this.root.classList.toggle('split', camerasOf(this.stage).length > 1);
    let used = 0;
    for (const camera of camerasOf(this.stage)) {
      for (const { text, point, color, side, hollow = false } of labels) {
        const place = placeOnCanvas(camera, point);
        if (!place) continue;
        const tag = (this.tags[used++] ??= this.root.appendChild(element('span')));
        tag.hidden = false;
        setText(tag, text);
        setAttribute(tag, 'class', hollow ? `${side} hollow` : side);
        tag.style.cssText = `--color: ${color}; left: ${100 * place[0]}%; top: ${100 * place[1]}%`;
      }
    }
    for (const tag of this.tags.slice(used)) tag.hidden = true;
  }
}
