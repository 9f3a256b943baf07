// KCL fills in `${…}`, and its escapes are not JSON's.
const PLAIN_TEXT = /^(?!.*[$][{])[ !#-[\]-~]*$/;

/** Writes data as KCL assignments, one entry a line. Text that is not plain needs `import base64`. */
export function kclConstants(
  comment: string,
  constants: Record<string, unknown>,
): string {
  const assignments = Object.entries(constants).map(
    ([name, value]) => `${name} = ${literal(value, true)}`,
  );
  return `# ${comment}\n${assignments.join('\n')}\n`;
}

function literal(value: unknown, multiline = false): string {
  const enclose = (open: string, entries: string[], close: string): string =>
    multiline
      ? [open, ...entries.map(entry => `    ${entry}`), close].join('\n')
      : `${open}${entries.join(', ')}${close}`;

  if (Array.isArray(value)) {
    return enclose(
      '[',
      value.map(item => literal(item)),
      ']',
    );
  }
  if (typeof value === 'object' && value !== null) {
    const entries = Object.entries(value).map(
      ([key, item]) => `${literal(key)} = ${literal(item)}`,
    );
    return enclose('{', entries, '}');
  }
  if (typeof value === 'boolean') return value ? 'True' : 'False';
  return typeof value !== 'string' || PLAIN_TEXT.test(value)
    ? JSON.stringify(value)
    : `base64.decode("${Buffer.from(value).toString('base64')}")`;
}
