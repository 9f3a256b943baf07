import type { Finding } from '@cluster-registration/backstage-plugin-cluster-registration-common';
import { existsSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';

// An action of Helm or Jinja, outside quotes and comments.
const ACTION = /^[^"'#\n]*(?:\{\{|\{%)/m;

function isInChart(path: string): boolean {
  const parent = dirname(path);
  return (
    (basename(path) === 'templates' &&
      existsSync(join(parent, 'Chart.yaml'))) ||
    (parent !== path && isInChart(parent))
  );
}

export function isChartTemplate(file: string, text: string): boolean {
  return text.includes('{{') && isInChart(resolve(file));
}

/** Whether a file that does not parse owes that to a template's action, at or just by the fault. */
export function failsAsTemplate(text: string, fault: Finding): boolean {
  const { code, line = 1 } = fault;
  const nearby = text.split('\n', line + 1).slice(Math.max(0, line - 2));
  return code === 'invalid-yaml' && ACTION.test(nearby.join('\n'));
}
