/** Results as text for a terminal. */

/** Shows control characters as escapes, so that a name from a file can neither add a line nor drive the terminal. */
export function printable(text: string): string {
  return text.replace(/\p{Cc}/gu, (character) => `\\x${character.charCodeAt(0).toString(16).padStart(2, '0')}`);
}

export function formatFailure(error: unknown): string {
  return `skyroll: ${printable(error instanceof Error ? error.message : String(error))}\n`;
}

export function formatTable(rows: readonly (readonly string[])[]): string {
  const cells = rows.map((row) => row.map(printable));
  const widths: number[] = [];
  for (const row of cells) row.forEach((cell, i) => (widths[i] = Math.max(widths[i] ?? 0, cell.length)));
  const lines = cells.map((row) => row.map((cell, i) => cell.padEnd(widths[i])).join('  '));
  return lines.map((line) => `${line.trimEnd()}\n`).join('');
}

/** `JSON.stringify` escapes only the control characters below 0x20, and a terminal obeys the others too. */
export function formatJson(result: object): string {
  const escape = (character: string): string => `\\u00${character.charCodeAt(0).toString(16)}`;
  return `${JSON.stringify(result, null, 2).replace(/[\x7f-\x9f]/g, escape)}\n`;
}

/** The closing section of a `--help`: each command line with what it does. */
export function formatExamples(examples: readonly (readonly [command: string, purpose: string])[]): string {
  return `\nExamples:\n${formatTable(examples.map(([command, purpose]) => [`  ${command}`, purpose])).trimEnd()}`;
}
