import {
  type Finding,
  formatFinding,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { relative, sep } from 'node:path';
import { printable } from './printable';

const COMMANDS = { error: 'error', warning: 'warning', info: 'notice' };

function escapeMessage(text: string): string {
  return printable(text.replace(/[%\r\n]/g, encodeURIComponent));
}

function escapeProperty(text: string): string {
  return printable(text.replace(/[%\r\n:,]/g, encodeURIComponent));
}

/**
 * The workflow command that shows a finding on its line of the pull request.
 *
 * @param workspace - the checkout's root, to which GitHub relates every path
 */
export function githubAnnotation(finding: Finding, workspace: string): string {
  const { file, line, code, severity } = finding;
  const properties = Object.entries({
    file: file && relative(workspace, file).split(sep).join('/'),
    line,
    title: `clusterreg ${code}`,
  })
    .filter(([, value]) => value)
    .map(([key, value]) => `${key}=${escapeProperty(String(value))}`);
  return `::${COMMANDS[severity]} ${properties.join(',')}::${escapeMessage(formatFinding(finding))}`;
}
