import { describe, expect, it } from 'vitest';
import * as quat from '../core/math/quat.js';
import * as vec3 from '../core/math/vec3.js';
import { expectNear, sheet, sphere } from './conformance/fixtures.js';
import { checkShape, holdsMesh } from './shape-checks.js';

const wrap = (shape, place) => ({ type: 'compound', children: [{ shape, ...place }] });

describe('checkShape', () => {
  it('makes a copy that later edits do not reach, and knows that copy again', () => {
    const mesh = sheet(1);
    const copy = checkShape('shape', mesh);
    mesh.positions.fill(NaN);
    expect([...copy.positions]).toEqual(sheet(1).positions);
    expect(checkShape('shape', copy)).toBe(copy);
  });

  it('flattens nested compounds, composing their poses', () => {
    const quarter = quat.fromAxisAngle(vec3.Z, Math.PI / 2);
    const inner = wrap(sphere(1), { position: [1, 0, 0], rotation: quat.fromAxisAngle(vec3.X, Math.PI / 2) });
    const [part] = checkShape('shape', wrap(inner, { position: [0, 0, 5], rotation: quarter })).children;
    expect(part.shape).toEqual(sphere(1));
    expectNear(part.position, [0, 1, 5], 1e-12);
    expectNear(quat.rotate(part.rotation, vec3.Z), vec3.X, 1e-12);
  });

  it('leaves out triangles with no area, and refuses a mesh of nothing else', () => {
    expect([...checkShape('shape', { ...sheet(1), indices: [0, 0, 1, 0, 1, 2] }).indices]).toEqual([0, 1, 2]);
    expect(() => checkShape('shape', { ...sheet(1), indices: [0, 0, 1] })).toThrow('shape.indices must make');
  });

  it('refuses a compound that holds itself, or that multiplies out to too many parts', () => {
    const loop = wrap(sphere(1));
    loop.children[0].shape = loop;
    expect(() => checkShape('shape', loop)).toThrow('over 16 deep');
    const times400 = (shape) => ({ type: 'compound', children: Array.from({ length: 400 }, () => ({ shape })) });
    expect(() => checkShape('shape', times400(checkShape('shape', times400(sphere(1)))))).toThrow('over 100000 parts');
  });

  it.each([
    [undefined, 'shape must be an object, but is undefined'],
    [sphere(1e-9), 'shape.radius must be at least 0.000001 m'],
    [sphere('1'), 'shape.radius must be a finite number, but is "1"'],
    [{ type: 'hull', points: [0, 0, 0, 1] }, 'shape.points must be three numbers each'],
    [{ ...sheet(1), indices: [0, 1, 1.5] }, 'shape.indices[2] must be a vertex from 0 to 3'],
    [{ type: 'compound', children: null }, 'shape.children must be a list of'],
    [{ type: 'compound', children: new Float32Array(3) }, 'shape.children must be a list of'],
  ])('refuses %j', (shape, message) => {
    expect(() => checkShape('shape', shape)).toThrow(message);
  });

  it('finds a mesh inside a compound', () => {
    expect([holdsMesh(wrap(wrap(sheet(1)))), holdsMesh(wrap(sphere(1)))]).toEqual([true, false]);
  });
});
