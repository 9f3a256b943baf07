import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { toolsPath } from '../checkout';

export function findProgram(name: string): string {
  const found = toolsPath()
    .split(delimiter)
    .map(folder => join(folder, name))
    .find(existsSync);
  if (!found) {
    throw new Error(
      `${name} is neither in .tools/env/bin nor on PATH. 'npm run setup' installs it.`,
    );
  }
  return found;
}
