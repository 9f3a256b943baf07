import { readFileSync } from 'node:fs';
import { FAULTS } from './Faults';

function usage(): string {
  const width = Math.max(...[...FAULTS.keys()].map(id => id.length));
  return [
    'Usage: npm run -s fault -- FAULT [--mend]',
    '',
    'Brings a fault about on a new cluster of the running sandbox, or mends it.',
    '',
    ...Array.from(
      FAULTS,
      ([id, { cause, shared }]) =>
        `  ${id.padEnd(width)}  ${cause.replaceAll('`', '')}${shared ? ' (hits other clusters too)' : ''}`,
    ),
  ].join('\n');
}

export async function faultCommand(
  args: string[],
  addressFile: string,
): Promise<{ exitCode: number; text: string }> {
  if (args.length === 0 || args.includes('--help')) {
    return { exitCode: 0, text: usage() };
  }
  const id = args.filter(arg => arg !== '--mend').join(' ');
  if (!FAULTS.has(id)) {
    return { exitCode: 2, text: `There is no fault '${id}'.\n\n${usage()}` };
  }
  try {
    const response = await fetch(`${readFileSync(addressFile, 'utf8')}/${id}`, {
      method: args.includes('--mend') ? 'DELETE' : 'PUT',
    });
    return { exitCode: response.ok ? 0 : 1, text: await response.text() };
  } catch {
    return {
      exitCode: 3,
      text: "The sandbox is not running. Run 'npm start', and wait until it is ready.",
    };
  }
}
