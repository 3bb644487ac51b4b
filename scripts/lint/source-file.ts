/** What the lint rules need to know of one file. */
import { posix } from 'node:path';
import { parseSync, Visitor } from 'vite';

export interface Use {
  readonly name: string;
  readonly line: number;
}

export interface SourceFile {
  /** From the repository's root, with forward slashes. */
  readonly path: string;
  /** Of every kind, types and `import()` included: a package's name, or a path like the file's own. */
  readonly imports: readonly Use[];
  /** Operators, `new Name`, `object.member` (or `.member`, if the object has no name) and `set member`. */
  readonly operations: readonly Use[];
  /** The strings given to a `format` or a constant that ends in `FORMAT`. */
  readonly formats: readonly Use[];
}

interface Node {
  readonly type: string;
  readonly start: number;
  readonly name?: unknown;
  readonly value?: unknown;
}

const nameOf = ({ name }: Node): string => (typeof name === 'string' ? name : '');

export function readSourceFile(path: string, text: string): SourceFile {
  const [imports, operations, formats]: Use[][] = [[], [], []];
  const use = (name: string, { start }: Node): Use => ({
    name,
    get line() {
      return text.slice(0, start).split('\n').length;
    },
  });
  const addImport = ({ source }: { source: Node | null }): void => {
    if (typeof source?.value !== 'string') return;
    const name = source.value.startsWith('.')
      ? posix.join(path, '..', source.value).replace(/\.js$/, '.ts')
      : source.value;
    imports.push(use(name, source));
  };
  const addOperator = (node: Node & { operator: string }): void => void operations.push(use(node.operator, node));
  const addFormat = (key: Node, value: Node | null): void => {
    if (/^format$|FORMAT$/.test(nameOf(key)) && typeof value?.value === 'string') formats.push(use(value.value, value));
  };
  new Visitor({
    ImportDeclaration: addImport,
    ImportExpression: addImport,
    TSImportType: addImport,
    ExportAllDeclaration: addImport,
    ExportNamedDeclaration: addImport,
    BinaryExpression: addOperator,
    AssignmentExpression(node) {
      addOperator(node);
      if (node.left.type === 'MemberExpression') operations.push(use(`set ${nameOf(node.left.property)}`, node));
    },
    NewExpression: ({ callee }) => void operations.push(use(`new ${nameOf(callee)}`, callee)),
    MemberExpression: ({ object, property }) =>
      void operations.push(use(`${nameOf(object)}.${nameOf(property)}`, object)),
    Property: ({ key, value }) => addFormat(key, value),
    VariableDeclarator: ({ id, init }) => addFormat(id, init),
  }).visit(parseSync(path, text).program);
  return { path, imports, operations, formats };
}
