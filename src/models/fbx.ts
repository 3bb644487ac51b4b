/**
 * Babylon's FBX parsers give the file's objects, with no engine and no scene. Its loader is passed over, since it
 * rounds to floats, loads textures and misses the axes of version 6100.
 */
import { getChildren, resolveConnections } from '@babylonjs/loaders/FBX/interpreter/connections.js';
import { isLegacyDocument, upgradeLegacyDocument } from '@babylonjs/loaders/FBX/interpreter/legacyDocument.js';
import { extractNodeTransform } from '@babylonjs/loaders/FBX/interpreter/nodeTransform.js';
import {
  extractPropertyTemplates,
  getPropertyTemplate,
  resolveNumberProperty,
} from '@babylonjs/loaders/FBX/interpreter/propertyTemplates.js';
import { parseAsciiFBX } from '@babylonjs/loaders/FBX/parsers/fbxAsciiParser.js';
import { parseBinaryFBX } from '@babylonjs/loaders/FBX/parsers/fbxBinaryParser.js';
import {
  cleanFBXName,
  findChildByName,
  findDocumentNode,
  getPropertyValue,
} from '@babylonjs/loaders/FBX/types/fbxTypes.js';
import type { FBXDocument, FBXNode } from '@babylonjs/loaders/FBX/types/fbxTypes.js';
import { decodeUnicode } from '../core/files/encoding.js';
import { InputError } from '../core/input-error.js';
import * as affine from './affine.js';
import type { Affine } from './affine.js';
import { blendShapes, numbersOf, skin } from './fbx-deformers.js';
import { checkBinaryFbxSize } from './fbx-size.js';
import { placeFbxNode } from './fbx-transform.js';
import type { FbxPlacement } from './fbx-transform.js';
import { BINARY_FBX_MAGIC } from './file-kind.js';
import { placer } from './hierarchy.js';
import { checkCount, MAX_FBX_NESTING } from './limits.js';
import type { Geometry, Part } from './geometry.js';
import type { ModelNode, NodeTree } from './node-tree.js';
import { triangulate } from './polygons.js';

const CENTIMETRES_PER_METRE = 100;

export function readFbx(bytes: Uint8Array): NodeTree {
  const file = parseFbx(bytes);
  const graph = resolveConnections(file);
  const templates = extractPropertyTemplates(file);
  const template = getPropertyTemplate(templates, 'Model', 'FbxNode') ?? getPropertyTemplate(templates, 'Model');
  const warnings: string[] = [];
  const toModelSpace = axesAndUnits(file, warnings);

  const models = new Map([...graph.objects].filter(([, object]) => object.name === 'Model'));
  const parents = new Map<number, number>();
  for (const { type, childId, parentId } of graph.connections) {
    if (type === 'OO' && models.has(parentId) && !parents.has(childId)) parents.set(childId, parentId);
  }
  const nameOf = (id: number): string => objectName(models.get(id)!) || 'Model';
  const hierarchy = { parentOf: (id: number) => parents.get(id), nameOf };
  const place = placer<FbxPlacement>({
    ...hierarchy,
    place: (id, parent) => placeFbxNode(extractNodeTransform(models.get(id)!, template), parent),
  });

  const geometries = new Map<number, Geometry>();
  const partsOf = (model: number): Part[] =>
    getChildren(graph, model, 'Geometry').flatMap(({ id, node }) => {
      const type = getPropertyValue<string>(node, 2) ?? '';
      if (/Surface|Patch|^Nurbs?$/.test(type)) {
        warnings.push(`"${nameOf(model)}" was left out: it is a curved surface. Convert it to polygons.`);
      }
      if (type !== 'Mesh') return [];
      const stored = geometries.get(id) ?? blendShapes(graph, id, readGeometry(nameOf(model), node));
      geometries.set(id, stored);
      const { world, geometry: placed } = place(model);
      const geometry = skin(graph, id, stored, { node: world, placed }, (bone) => place(bone).world);
      return [{ geometry, transform: affine.multiply(toModelSpace, placed) }];
    });

  const indices = new Map([...models.keys()].map((id, index) => [id, index]));
  const nodeAt = placer<ModelNode>({
    ...hierarchy,
    place(id, parent) {
      const [parts, world] = [partsOf(id), affine.multiply(toModelSpace, place(id).world)];
      return { index: indices.get(id)!, name: nameOf(id), parent, world, instances: parts.length > 0 ? [parts] : [] };
    },
  });
  return { nodes: [...models.keys()].map(nodeAt), warnings };
}

export function parseFbx(bytes: Uint8Array): FBXDocument {
  const binary = decodeUnicode(bytes.subarray(0, BINARY_FBX_MAGIC.length)) === BINARY_FBX_MAGIC;
  if (binary) checkBinaryFbxSize(bytes);
  const parsed = binary ? parseBinaryFBX(new Uint8Array(bytes).buffer) : parseAscii(decodeUnicode(bytes));
  const file = isLegacyDocument(parsed) ? upgradeLegacyDocument(parsed) : parsed;
  for (const section of ['Objects', 'Connections']) {
    if (!findDocumentNode(file, section)) throw new InputError(`the file is cut short: it has no ${section} section`);
  }
  return file;
}

/** The braces are checked first, since Babylon's parser never gets past one that closes nothing. */
function parseAscii(source: string): FBXDocument {
  const text = source.replace(/\r\n?/g, '\n');
  let depth = 0;
  for (const { 0: token, index } of text.matchAll(/"[^"]*"|;.*|[{}]/g)) {
    if (token === '{') checkCount(++depth, MAX_FBX_NESTING, 'blocks within blocks');
    if (token === '}' && --depth < 0) {
      throw new InputError(`line ${text.slice(0, index).split('\n').length}: this "}" closes nothing`);
    }
  }
  if (depth > 0) throw new InputError('the file is cut short: it ends inside a block');
  // FBX has no escapes, but the parser takes the backslash that ends a Windows folder's path for one.
  return parseAsciiFBX(text.replaceAll('\\', '\\\\'));
}

function objectName(object: FBXNode): string {
  // Version 6100 has no id before the name.
  const name = object.properties.find(({ type }) => type === 'string')?.value;
  return typeof name === 'string' ? cleanFBXName(name) : '';
}

function readGeometry(name: string, mesh: FBXNode): Geometry {
  return triangulate(name, Float64Array.from(numbersOf(mesh, 'Vertices')), numbersOf(mesh, 'PolygonVertexIndex'));
}

/** From the file's space to metres with Y up. Version 6100 keeps its settings among its objects. */
function axesAndUnits(file: FBXDocument, warnings: string[]): Affine {
  const settings =
    findDocumentNode(file, 'GlobalSettings') ?? findChildByName(findDocumentNode(file, 'Objects')!, 'GlobalSettings');
  if (!settings) warnings.push('The file states no units or up axis, so centimetres and Y up were assumed.');
  const setting = (name: string, fallback: number): number =>
    settings ? resolveNumberProperty(settings, undefined, name, fallback) : fallback;

  const unit = setting('UnitScaleFactor', 1);
  if (!(unit > 0 && Number.isFinite(unit))) throw new InputError(`UnitScaleFactor is ${unit}, and must be above zero`);
  const names = ['CoordAxis', 'UpAxis', 'FrontAxis'];
  const axes = names.map((name, row) => setting(name, row));
  if (![0, 1, 2].every((axis) => axes.includes(axis))) {
    throw new InputError(`${names.join(', ')} are ${axes.join(', ')}, and must be 0, 1 and 2 in some order`);
  }
  const linear = new Array<number>(9).fill(0);
  names.forEach((name, row) => {
    linear[3 * row + axes[row]] = (setting(`${name}Sign`, 1) < 0 ? -unit : unit) / CENTIMETRES_PER_METRE;
  });
  return { ...affine.IDENTITY, linear };
}
