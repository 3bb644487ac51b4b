/** Writes FBX files, as text and in binary, for tests and for the fuzzer. */

export type FbxValue = number | string | readonly number[];
export type FbxRecord = readonly [name: string, values: readonly FbxValue[], children?: readonly FbxRecord[]];
export type FbxProperties = Readonly<Record<string, number | readonly number[]>>;

export interface FbxScene {
  /** Every model holds this mesh. The last corner of each polygon is written as `~index`. */
  readonly points: readonly number[];
  readonly polygons: readonly number[];
  /** `parent` is an index in this list. */
  readonly models: readonly { readonly name: string; readonly parent?: number; readonly properties?: FbxProperties }[];
  readonly settings?: FbxProperties;
}

const GEOMETRY_ID = 9999;
const BINARY_START = 'Kaydara FBX Binary  \0\u001a\0';
/** In bytes: three numbers and the length of a name. A list of records ends with as many zeros. */
const RECORD_HEADER = 13;

function propertyList(values: FbxProperties): FbxRecord {
  const rows = Object.entries(values).map(([key, value]): FbxRecord => ['P', [key, '', '', '', ...[value].flat()]]);
  return ['Properties70', [], rows];
}

/** The two kinds of file write an object's name differently. */
export function fbxRecords({ points, polygons, models, settings }: FbxScene, binary: boolean): FbxRecord[] {
  const named = (kind: string, name: string): string => (binary ? `${name}\0\u0001${kind}` : `${kind}::${name}`);
  const arrays: FbxRecord[] = [
    ['Vertices', [points]],
    ['PolygonVertexIndex', [polygons]],
  ];
  const objects = models.map(({ name, properties = {} }, i): FbxRecord => {
    return ['Model', [i + 1, named('Model', name), 'Mesh'], [propertyList(properties)]];
  });
  const connections = models.flatMap(({ parent = -1 }, i): FbxRecord[] => [
    ['C', ['OO', i + 1, parent + 1]],
    ['C', ['OO', GEOMETRY_ID, i + 1]],
  ]);
  return [
    ['GlobalSettings', [], [propertyList({ UnitScaleFactor: 100, ...settings })]],
    ['Objects', [], [['Geometry', [GEOMETRY_ID, named('Geometry', ''), 'Mesh'], arrays], ...objects]],
    ['Connections', [], connections],
  ];
}

function asciiValue(value: FbxValue): string {
  return typeof value === 'object' ? `*${value.length} {\na: ${value.join()}\n}` : JSON.stringify(value);
}

function asciiRecord([name, values, children]: FbxRecord): string {
  return `${name}: ${values.map(asciiValue).join(', ')}${children ? ` {\n${children.map(asciiRecord).join('')}}` : ''}\n`;
}

export function writeAsciiFbx(records: readonly FbxRecord[]): string {
  return `; FBX 7.4.0 project file\n${records.map(asciiRecord).join('')}`;
}

/** As 32-bit whole numbers, which is how binary FBX and GLB both hold sizes. */
export function words(...values: number[]): Uint8Array {
  return new Uint8Array(Uint32Array.from(values).buffer);
}

function binaryValue(value: FbxValue): Uint8Array[] {
  if (typeof value === 'string') return [Buffer.from('S'), words(Buffer.byteLength(value)), Buffer.from(value)];
  const doubles = new Uint8Array(Float64Array.from([value].flat()).buffer);
  if (typeof value === 'number') return [Buffer.from('D'), doubles];
  return [Buffer.from('d'), words(value.length, 0, doubles.length), doubles];
}

/** A record holds the place in the file at which it ends, so a list must know its `start`. */
function binaryRecords(records: readonly FbxRecord[], start: number): Buffer {
  let end = start;
  const pieces = records.flatMap(([name, values, children]) => {
    const [label, own] = [Buffer.from(name), Buffer.concat(values.flatMap(binaryValue))];
    end += RECORD_HEADER + label.length + own.length;
    const nested = children ? binaryRecords(children, end) : Buffer.alloc(0);
    end += nested.length;
    return [words(end, values.length, own.length), Uint8Array.of(label.length), label, own, nested];
  });
  return Buffer.concat([...pieces, Buffer.alloc(RECORD_HEADER)]);
}

export function writeBinaryFbx(records: readonly FbxRecord[]): Buffer {
  const header = Buffer.concat([Buffer.from(BINARY_START), words(7400)]);
  return Buffer.concat([header, binaryRecords(records, header.length)]);
}
