import { expect, test } from 'vitest';
import { createCrowd } from '../../crowd/crowd.js';
import { writeCrowdMap } from '../../crowd/map-file.js';
import { Editor } from './editor.js';

test('every kind of edit is undone and redone exactly, a stroke as one step, and orders go on', () => {
  const crowd = createCrowd();
  const walker = crowd.world.addUnit({ x: 1900, y: 100 });
  crowd.move([walker.id], { x: 1900, y: 1900 });
  const editor = new Editor(
    crowd,
    (text) => expect.fail(text),
    () => {},
  );
  const use = (settings, x, y, entity = null) => {
    Object.assign(editor.settings, settings);
    editor.use({ x, y, entity });
  };
  const edits = [
    () => use({ tool: 'place', count: 5 }, 300, 300),
    () => editor.change({ kind: 'glider' }),
    () => editor.change({ mine: true }),
    () => use({ tool: 'build', structure: 'farm' }, 900, 900),
    () => use({ structure: 'item' }, 50, 900),
    () => {
      Object.assign(editor.settings.brush, { stroke: 'terrain', terrain: 'cliff', width: 3 });
      editor.paint({ x: 100, y: 1500 }, { x: 400, y: 1500 });
      editor.paint({ x: 400, y: 1500 }, { x: 200, y: 1550 }, true);
    },
    () => editor.remove(editor.selection.units.slice(1, 3)),
    () => use({ tool: 'erase' }, 900, 900, crowd.world.structures[0]),
  ];
  const map = () => writeCrowdMap(crowd.world);
  const maps = [map(), ...edits.map((edit) => (edit(), map()))];
  expect(new Set(maps).size).toBe(maps.length);
  const travel = (way) => edits.map(() => (editor.travel(way), map()));
  expect(travel('undo')).toEqual(maps.slice(0, -1).toReversed());
  expect(travel('redo')).toEqual(maps.slice(1));
  expect(crowd.activityOf(walker.id)).toBe('moving');
});
