/** Draws the track that is being edited, and its props where they will start. */
import * as vec3 from '../../core/math/vec3.js';
import type { SolverName } from '../../physics/world.js';
import type { Difficulty } from '../../drive/track-analysis/findings.js';
import type { EditedTrack } from '../../track/editing/edited-track.js';
import { propRotation } from '../../track/editing/props.js';
import { SOLVER_COLORS } from '../render/palette.js';
import { ShapeMeshes } from '../render/shape-meshes.js';
import type { Stage, View } from '../render/stage.js';
import { TrackView } from '../render/track-view.js';
import { FIXED_COLOR } from '../drive/drive-view.js';
import type { TrackDocument } from './track-document.js';

/** The near plane's share of the camera's distance. From far off, the driver's would let pads flicker through the road. */
const NEAR_SHARE = 0.01;
/** The haze is pushed out to this many times the camera's distance, or it would grey the colours of a whole track. */
const HAZE_RANGES = 10;

export class EditorView {
  private readonly track: TrackView;
  private readonly props: ShapeMeshes;
  private readonly driversNear: number;
  private shown: { edited: EditedTrack | null; difficulty: Difficulty | null } = { edited: null, difficulty: null };

  constructor(private readonly stage: Stage) {
    this.track = new TrackView(stage.shading, []);
    this.props = new ShapeMeshes(stage.shading);
    this.driversNear = stage.camera.minZ;
  }

  draw(work: TrackDocument, view: View, solver: SolverName): void {
    const { stage, track, props, shown } = this;
    const { edited } = work;
    const difficulty = work.coloured ? work.analysis.difficulty : null;
    if (edited !== shown.edited) track.setTrack(edited);
    if (difficulty !== shown.difficulty) track.showDifficulty(difficulty);
    this.shown = { edited, difficulty };
    for (const prop of edited.file.props) {
      const pose = { position: prop.position, rotation: propRotation(prop) };
      props.add(prop.shape, pose, prop.motion === 'static' ? FIXED_COLOR : SOLVER_COLORS[solver]);
    }
    props.flush();
    stage.setView(view);
    const range = vec3.distance(view.position, view.target);
    stage.camera.minZ = Math.max(this.driversNear, NEAR_SHARE * range);
    stage.surround(edited.bounds);
    const { weather } = stage.shading;
    weather[2] = Math.max(weather[2], HAZE_RANGES * range);
  }

  dispose(): void {
    this.track.dispose();
    this.props.dispose();
    this.stage.camera.minZ = this.driversNear;
  }
}
