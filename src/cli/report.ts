/** Results as text for a terminal. */

/** Shows control characters as escapes, so that a name from a file can neither add a line nor drive the terminal. */
export function printable(text: string): string {
  return text.replace(/\p{Cc}/gu, (character) => `\\x${character.charCodeAt(0).toString(16).padStart(2, '0')}`);
}

export function formatTable(rows: readonly (readonly string[])[]): string {
  const cells = rows.map((row) => row.map(printable));
  const widths: number[] = [];
  for (const row of cells) row.forEach((cell, i) => (widths[i] = Math.max(widths[i] ?? 0, cell.length)));
  const lines = cells.map((row) => row.map((cell, i) => cell.padEnd(widths[i])).join('  '));
  return lines.map((line) => `${line.trimEnd()}\n`).join('');
}

export function formatJson(result: object): string {
  return `${JSON.stringify(result, null, 2)}\n`;
}

/** The closing section of a `--help`: each command line with what it does. */
export function formatExamples(examples: readonly (readonly [command: string, purpose: string])[]): string {
  return `\nExamples:\n${formatTable(examples.map(([command, purpose]) => [`  ${command}`, purpose])).trimEnd()}`;
}
