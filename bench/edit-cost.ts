/**
 * Edits a 2 km track again and again, and prints the CPU time of each stage of each edit as JSON. It is the benchmark's
 * group `editing`, and lives here because it needs the page's view, which nothing in `src` but the page may import.
 */
import { NullEngine } from '@babylonjs/core/Engines/nullEngine.js';
import { Scene } from '@babylonjs/core/scene.js';
import { Shading } from '../src/app/render/shading.js';
import { TrackView } from '../src/app/render/track-view.js';
import { editedTrack, withPointRaised } from './scenes/edited-tracks.js';
import type { EditCost } from './scenes/edited-tracks.js';
import { analyseTrack } from '../src/drive/track-analysis/analyse-track.js';
import { buildTrack } from '../src/track/build-track.js';
import { checkTrackFile } from '../src/track/track-file.js';

const [name, edits] = [process.argv[2], Number(process.argv[3])];

function timed<Result>(work: () => Result): [Result, number] {
  const before = process.cpuUsage();
  const result = work();
  const { user, system } = process.cpuUsage(before);
  return [result, (user + system) / 1000];
}

const file = editedTrack(name);
const scene = new Scene(new NullEngine());
const opened = buildTrack(file);
const view = new TrackView(new Shading(scene), opened.surfaces, opened.route, opened);
view.showDifficulty(analyseTrack(opened).difficulty);

const costs = Array.from({ length: edits }, (_, edit): EditCost => {
  const [checked, check] = timed(() => checkTrackFile(withPointRaised(file, edit), name));
  const [track, build] = timed(() => buildTrack(checked));
  const [{ difficulty }, analysis] = timed(() => analyseTrack(track));
  const [, meshes] = timed(() => {
    view.setTrack(track);
    view.showDifficulty(difficulty);
  });
  const washed = scene.meshes.filter((mesh) => mesh.isVerticesDataPresent('wash'));
  return {
    stages: { check, build, analysis, meshes },
    length: track.route.length,
    triangles: track.surfaces[0].indices.length / 3,
    shown: washed.reduce((sum, mesh) => sum + mesh.getTotalIndices() / 3, 0),
  };
});
process.stdout.write(JSON.stringify(costs));
