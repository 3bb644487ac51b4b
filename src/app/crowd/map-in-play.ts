/** The scenario or opened file that is being played, with its view and its draft, and the ways to another. */
import { writeCrowdMap } from '../../crowd/map-file.js';
import { SCENARIOS } from '../../crowd/scenarios/gallery.js';
import type { Scenario } from '../../crowd/scenarios/scenario.js';
import type { Draft } from '../drafts/draft.js';
import { download } from '../shell/download.js';
import { messageOf } from '../shell/notices.js';
import type { SceneContext } from '../shell/scene.js';
import { Editor } from './editor.js';
import { roamingArea } from './focus.js';
import { MAP_DRAFT, openDraft, takeSessionMap } from './map-draft.js';
import type { MapChoice, MapDraft } from './map-draft.js';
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

  /** What the map was opened from, unless it is a scenario. */
  private file?: File;
  private isEdited: boolean;

  /** Starts on the draft, unless the address names another scenario. */
  static async open(context: SceneContext): Promise<MapInPlay> {
    const { address, notices } = context;
    let map: MapInPlay | undefined = undefined;
    const draft = await context.drafts.open<MapDraft>({
      name: 'crowd',
      schema: MAP_DRAFT,
      capture: () => map!.capture(),
      describe: ({ title, edited }) => (edited === null ? title : `your version of ${title}`),
      restore: async (work) => map!.play(await openDraft(work)),
    });
    const ids = SCENARIOS.map(({ id }) => id);
    const id = address.choice('scenario', ids, ids[0]);
    const kept = address.get('scenario') === null || draft.kept?.source === id ? draft.kept : null;
    const sessionMap = takeSessionMap();
    const opening = sessionMap ? openMap(sessionMap) : kept && openDraft(kept);
    const choice = await opening?.catch((error: unknown) => notices.warn(messageOf(error)));
    if (!choice || sessionMap) draft.discard();
    map = new MapInPlay(context, draft, choice ?? { scenario: SCENARIOS[ids.indexOf(id)] });
    if (sessionMap) draft.changed();
    return map;
  }

  private constructor(
    private readonly context: SceneContext,
    private readonly draft: Draft<MapDraft>,
    { scenario, file, edited }: MapChoice,
  ) {
    [this.scenario, this.file, this.isEdited] = [scenario, file, edited !== undefined];
    const say = (text: string): void => context.notices.flash(text);
    this.editor = new Editor(edited ?? scenario.create(), say, () => this.noteEdit());
    this.view = this.createView();
    if (file || edited) context.address.set('scenario', this.galleryId);
    // The units have walked on since the last edit.
    addEventListener('beforeunload', () => void this.keepAsItStands());
  }

  /** Whether it is a scenario that starts by itself, unlike the first map and a person's own. */
  get showsRule(): boolean {
    return SCENARIOS.indexOf(this.scenario) > 0;
  }

  /** Null for a person's own map. */
  get galleryId(): string | null {
    return SCENARIOS.includes(this.scenario) ? this.scenario.id : null;
  }

  play({ scenario, file, edited }: MapChoice): void {
    const crowd = edited ?? scenario.create();
    if (this.isEdited) this.draft.changed();
    if (this.isEdited || file !== this.file) this.draft.discard();
    this.editor.play(crowd);
    this.choices++;
    [this.scenario, this.file, this.isEdited] = [scenario, file, edited !== undefined];
    if (file) this.draft.changed();
    this.view.dispose();
    this.view = this.createView();
    this.context.address.set('scenario', this.galleryId);
    this.context.redraw();
  }

  playNext(): void {
    this.play({ scenario: SCENARIOS[(SCENARIOS.indexOf(this.scenario) + 1) % SCENARIOS.length] });
  }

  /** The camera and the overlays stay as they are. */
  restart(): void {
    const { overlays, flag, camera } = this.view;
    this.play({ scenario: this.scenario, file: this.file });
    Object.assign(this.view, { overlays, flag });
    this.view.camera.focus(camera.center, camera.span);
    this.wanted = null;
  }

  open([file, ...others]: readonly File[]): void {
    if (others.length > 0) this.context.notices.flash(`One map at a time: opening ${file.name}`);
    const choice = ++this.choices;
    this.attempt(async () => {
      const opened = await openMap(file);
      if (choice === this.choices) this.play(opened);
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
      // An army that was walked into place is to be there after Back, though nothing was edited.
      if (!this.showsRule) this.noteEdit();
      await this.keepAsItStands();
      await driveOverMap(world, scenario.title, vehicle);
    });
  }

  private noteEdit(): void {
    this.isEdited = true;
    this.draft.changed();
  }

  private keepAsItStands(): Promise<void> {
    if (this.isEdited) this.draft.changed();
    return this.draft.flush();
  }

  /** For the draft. */
  capture(): MapDraft | null {
    const { scenario, file, isEdited, editor } = this;
    if (!file && !isEdited) return null;
    const edited = isEdited ? writeCrowdMap(editor.world) : null;
    return { title: scenario.title, source: file ?? scenario.id, edited, shape: editor.crowd.shape };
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
