/** Reads from built declarations what a type promises: its members, its fixed words, and those of the types within it. */
import { readFileSync } from 'node:fs';
import { parseAst } from 'rolldown/parseAst';

/** The parser's nodes have no types of their own for TypeScript's syntax. */
type Node = any;

interface Placed {
  readonly node: Node;
  readonly file: URL;
}

/** A member, or a fixed word, which has nothing `within`. */
interface Part {
  readonly name: string;
  readonly optional?: boolean;
  /** By what follows the name in a path: nothing for a property, `(0)` for a parameter and `()` for a result. */
  readonly within: readonly (readonly [suffix: string, type: Placed])[];
}

const parsed = new Map<string, Node[]>();

function statementsOf(file: URL): Node[] {
  if (!parsed.has(file.href)) parsed.set(file.href, parseAst(readFileSync(file, 'utf8'), { lang: 'dts' }).body);
  return parsed.get(file.href)!;
}

export function exportsOf(entry: URL): { name: string; isType: boolean }[] {
  return statementsOf(entry).flatMap(({ exportKind, specifiers }) =>
    specifiers.map((each: Node) => ({
      name: each.exported.name,
      isType: [exportKind, each.exportKind].includes('type'),
    })),
  );
}

/** Follows imports. What a package or the language declares is not ours to promise. */
function declarationOf(name: string, file: URL): Placed | undefined {
  for (const statement of statementsOf(file)) {
    const declared = statement.declaration ?? statement;
    const node = (declared.declarations ?? [declared]).find((each: Node) => each.id?.name === name);
    if (node) return { node, file };
    const passed = statement.specifiers?.find((each: Node) => (each.exported ?? each.local).name === name);
    if (passed && statement.source?.value.startsWith('.')) {
      const source = new URL(statement.source.value.replace(/\.js$/, '.d.ts'), file);
      return declarationOf((passed.imported ?? passed.local).name, source);
    }
  }
  return undefined;
}

function signatureOf({ params, returnType }: Node, file: URL): Part['within'] {
  return [
    ...params.map((param: Node, i: number) => [`(${i})`, { node: param.typeAnnotation, file }]),
    ['()', { node: returnType, file }],
  ];
}

/** Stops at the types that are `named`, which are listed by themselves or not promised. */
function partsOf({ node, file }: Placed, named: readonly string[]): Part[] {
  const of = (nodes: Node[], stops = named): Part[] =>
    nodes.filter(Boolean).flatMap((each) => partsOf({ node: each, file }, stops));

  if (node.literal) return [{ name: String(node.literal.value), within: [] }];
  if (node.type === 'TSTypeQuery') return partsOf(declarationOf(node.exprName.name, file)!, named);
  if (node.type === 'VariableDeclarator') return of([node.init ? { literal: node.init } : node.id.typeAnnotation]);
  if (node.type === 'TSTupleType') return of(node.elementTypes);
  if (node.operator === 'keyof') return of([node.typeAnnotation], []).map(({ name }) => ({ name, within: [] }));
  if (node.type === 'TSMappedType') return of([node.constraint], []);
  if (node.type === 'TSIndexedAccessType' && node.indexType.literal) {
    const members = of([node.objectType], []).filter(({ name }) => name === node.indexType.literal.value);
    return members.flatMap(({ within }) => partsOf(within[0][1], named));
  }
  if (node.key) {
    const method = node.params ? node : node.value?.params ? node.value : undefined;
    const within = method ? signatureOf(method, file) : [['', { node: node.typeAnnotation, file }] as const];
    return [
      {
        name: node.key.name ?? node.key.value,
        optional: node.optional,
        within: within.filter(([, type]) => type.node),
      },
    ];
  }
  if (node.type === 'TSFunctionType') return [{ name: '', within: signatureOf(node, file) }];

  const name = (node.typeName ?? node.expression)?.name;
  if (name === undefined) {
    const own = [node.typeAnnotation, node.elementType, node.objectType, ...(node.body?.body ?? node.members ?? [])];
    // What a type is made of counts as its own, even where that has a name.
    const madeOf = node.type === 'TSIntersectionType' ? node.types : (node.extends ?? []);
    return [...of(madeOf, []), ...of(node.type === 'TSUnionType' ? node.types : own)];
  }
  const [subject, keys] = node.typeArguments?.params ?? [];
  if (['Pick', 'Omit', 'Exclude'].includes(name)) {
    const listed = of([keys], []).map((key) => key.name);
    return of([subject], []).filter((part) => listed.includes(part.name) === (name === 'Pick'));
  }
  if (name === 'Partial') return of([subject]).map((part) => ({ ...part, optional: true }));
  if (['Readonly', 'Promise', 'Record'].includes(name)) return of([subject]);
  const declaration = named.includes(name) ? undefined : declarationOf(name, file);
  return declaration ? partsOf(declaration, named) : [];
}

/** The names at each path that has any, such as `HoverBoard.rays.hit`. The type itself comes first, even with none. */
export function outlineOf(name: string, file: URL, named: readonly string[] = []): Map<string, string[]> {
  const outline = new Map<string, string[]>([[name, []]]);
  function visit(path: string, type: Placed): void {
    for (const part of partsOf(type, named)) {
      if (part.name) outline.set(path, [...(outline.get(path) ?? []), part.name + (part.optional ? '?' : '')]);
      for (const [suffix, inner] of part.within) visit(`${path}${part.name && '.'}${part.name}${suffix}`, inner);
    }
  }
  visit(name, declarationOf(name, file)!);
  return outline;
}
