/** The scenario or opened file that is being played, with its view, and the ways to another. */
import { writeCrowdMap } from '../../crowd/map-file.js';
import { SCENARIOS } from '../../crowd/scenarios/gallery.js';
import type { Scenario } from '../../crowd/scenarios/scenario.js';
import { download } from '../shell/download.js';
import { messageOf } from '../shell/notices.js';
import type { SceneContext } from '../shell/scene.js';
import { Editor } from './editor.js';
import { roamingArea } from './focus.js';
import { keepMap, takeKeptMap } from './kept-map.js';
import { openMap } from './opened-map.js';
import { CrowdView } from './view/crowd-view.js';
import { driveOverMap } from './view/drive-map.js';

/** A map with no more units than this starts with its labels on. More would hide it. */
const FEW_UNITS = 24;

export class MapInPlay {
  readonly editor: Editor;
  scenario: Scenario;
  view: CrowdView;
  /** What the camera is to take in, once the panels have been laid out. */
  wanted: Scenario['focus'] | null = null;
  /** Counts choices of map, so that a file that is slow to read cannot replace a later choice. */
  private choices = 0;

  constructor(private readonly context: SceneContext) {
    const ids = SCENARIOS.map(({ id }) => id);
    this.scenario = takeKeptMap() ?? SCENARIOS[ids.indexOf(context.address.choice('scenario', ids, ids[0]))];
    this.editor = new Editor(this.scenario.create(), (text) => context.notices.flash(text));
    this.view = this.createView();
    if (this.galleryId === null) context.address.set('scenario', null);
    // A page that the browser brings back whole still has its map.
    addEventListener('pageshow', ({ persisted }) => persisted && takeKeptMap());
  }

  /** Whether it is a scenario that starts by itself, unlike the first map and a person's own. */
  get showsRule(): boolean {
    return SCENARIOS.indexOf(this.scenario) > 0;
  }

  /** Null for a person's own map. */
  get galleryId(): string | null {
    return SCENARIOS.includes(this.scenario) ? this.scenario.id : null;
  }

  play(scenario: Scenario): void {
    this.editor.play(scenario.create());
    this.choices++;
    this.scenario = scenario;
    this.view.dispose();
    this.view = this.createView();
    this.context.address.set('scenario', this.galleryId);
    this.context.redraw();
  }

  playNext(): void {
    this.play(SCENARIOS[(SCENARIOS.indexOf(this.scenario) + 1) % SCENARIOS.length]);
  }

  /** The camera and the overlays stay as they are. */
  restart(): void {
    const { overlays, flag, camera } = this.view;
    this.play(this.scenario);
    Object.assign(this.view, { overlays, flag });
    this.view.camera.focus(camera.center, camera.span);
    this.wanted = null;
  }

  open([file, ...others]: readonly File[]): void {
    if (others.length > 0) this.context.notices.flash(`One map at a time: opening ${file.name}`);
    const choice = ++this.choices;
    this.attempt(async () => {
      const scenario = await openMap(file);
      if (choice === this.choices) this.play(scenario);
    });
  }

  save(): void {
    this.attempt(async () => {
      const name = download(`${this.scenario.id}.crowd.json`, writeCrowdMap(this.editor.world), 'application/json');
      this.context.notices.flash(`Saved ${name}`);
    });
  }

  drive(vehicle: 'ball' | 'board'): void {
    const [{ world }, { scenario }] = [this.editor, this];
    this.attempt(async () => {
      // A map that the browser cannot keep is not to be lost.
      if (!keepMap(scenario, world)) this.save();
      await driveOverMap(world, scenario.title, vehicle).catch((error: unknown) => {
        takeKeptMap();
        throw error;
      });
    });
  }

  private attempt(work: () => Promise<void>): void {
    work().catch((error: unknown) => this.context.notices.warn(messageOf(error)));
  }

  private createView(): CrowdView {
    const { crowd } = this.editor;
    const view = new CrowdView(this.context.stage, crowd.world);
    view.camera.limit(roamingArea(crowd.world));
    view.pathOf = (id) => crowd.mover.pathOf(id);
    view.loadOf = (id) => crowd.loadOf(id);
    for (const overlay of this.scenario.overlays) view.overlays[overlay] = true;
    view.overlays.labels = crowd.world.units.length <= FEW_UNITS;
    this.wanted = this.scenario.focus;
    return view;
  }
}
