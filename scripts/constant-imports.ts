/**
 * Vitest turns each use of an imported name into a call of a getter, which V8 cannot inline, and vector arithmetic is
 * little else. This plugin reads each import into a constant once. That is safe, as the lint allows no import circle and
 * no export that changes.
 */
import type { Plugin } from 'vite';

export const constantImports: Plugin = {
  name: 'constant-imports',
  enforce: 'post',
  transform(source, id) {
    if (!id.endsWith('.ts')) return null;
    let code = source;
    const imports = this.parse(source).body.filter((node) => node.type === 'ImportDeclaration');
    for (const { specifiers, source: from, end } of imports.toReversed()) {
      // `vi.mock` is found by its name.
      if (from.value === 'vitest') continue;
      const constants = specifiers.map(({ type, local: { name } }) =>
        type === 'ImportNamespaceSpecifier' ? `const ${name} = { ...${name}$ };` : `const ${name} = ${name}$;`,
      );
      code = code.slice(0, end) + constants.join('') + code.slice(end);
      for (const specifier of specifiers.toReversed()) {
        const { local } = specifier;
        const isShorthand = specifier.type === 'ImportSpecifier' && specifier.imported.start === local.start;
        code = code.slice(0, local.end) + (isShorthand ? ` as ${local.name}$` : '$') + code.slice(local.end);
      }
    }
    // No line has moved, so the source map holds.
    return { code, map: null };
  },
};
