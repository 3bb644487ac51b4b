import type { Vec3 } from '../../core/math/vec3.js';
import { element, setAttribute, setText } from '../panels/dom.js';
import { camerasOf, placeOnCanvas } from '../render/projection.js';
import type { Stage } from '../render/stage.js';
import { arrangeLabels } from './label-layout.js';
import type { Box } from './label-layout.js';
import './twin.css';

export interface SceneLabel {
  readonly text: string;
  readonly point: Vec3;
  readonly color: string;
  /** Where it stands beside its point. Two labels on different sides stay apart when their points meet. */
  readonly side: 'left' | 'right' | 'above';
  /** Drawn as an outline, as for a twin. */
  readonly hollow?: boolean;
}

/** In CSS pixels, between a point and a label at its side. */
const ASIDE = 4;

/** All the labels of one stage, whoever shows them, so that none covers another. */
class LabelLayer {
  readonly lists = new Map<SceneLabels, readonly SceneLabel[]>();
  private readonly root = element('div', { class: 'scene-labels', 'aria-hidden': 'true' });
  private readonly tags: HTMLElement[] = [];
  /** Measured only when a tag's text changes, as measuring makes the browser lay out the page. */
  private readonly sizes: Pick<Box, 'width' | 'height'>[] = [];

  constructor(private readonly stage: Stage) {
    stage.engine.getRenderingCanvas()?.after(this.root);
  }

  draw(): void {
    const { engine } = this.stage;
    const cameras = camerasOf(this.stage);
    this.root.classList.toggle('split', cameras.length > 1);
    const scale = engine.getHardwareScalingLevel();
    const [across, down] = [scale * engine.getRenderWidth(true), scale * engine.getRenderHeight(true)];
    let used = 0;
    for (const camera of cameras) {
      const first = used;
      const wanted = [...this.lists.values()].flat().flatMap((label) => {
        const place = placeOnCanvas(camera, label.point);
        return place ? [this.fill(used++, label, across * place[0], down * place[1])] : [];
      });
      const { x, y, width, height } = camera.viewport;
      const view = { left: across * x, top: down * (1 - y - height), width: across * width, height: down * height };
      arrangeLabels(wanted, view).forEach(({ left, top }, i) => {
        this.tags[first + i].style.translate = `${left}px ${top}px`;
      });
    }
    for (const tag of this.tags.slice(used)) tag.hidden = true;
  }

  /** Writes a label into a tag, and returns its box beside the point `x`, `y`. */
  private fill(index: number, { text, color, side, hollow = false }: SceneLabel, x: number, y: number): Box {
    const tag = (this.tags[index] ??= this.root.appendChild(element('span')));
    const isNew = tag.textContent !== text || !this.sizes[index]?.width;
    tag.hidden = false;
    setText(tag, text);
    setAttribute(tag, 'class', hollow ? 'hollow' : '');
    tag.style.setProperty('--color', color);
    if (isNew) this.sizes[index] = { width: tag.offsetWidth, height: tag.offsetHeight };
    const { width, height } = this.sizes[index];
    const left = { left: x - ASIDE - width, right: x + ASIDE, above: x - width / 2 }[side];
    return { left, top: y - height, width, height };
  }
}

const layers = new WeakMap<Stage, LabelLayer>();

/** Words pinned to points of the world, in each view that shows them. Panels say the same for a screen reader. */
export class SceneLabels {
  private readonly layer: LabelLayer;

  constructor(stage: Stage) {
    this.layer = layers.get(stage) ?? new LabelLayer(stage);
    layers.set(stage, this.layer);
  }

  /** Call for each picture, once the cameras have moved. */
  show(labels: readonly SceneLabel[]): void {
    this.layer.lists.set(this, labels);
    this.layer.draw();
  }
}
