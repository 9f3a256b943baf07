import { resolveSafeChildPath } from '@backstage/backend-plugin-api';
import { InputError } from '@backstage/errors';
import {
  type Finding,
  formatErrors,
  hasErrors,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { mkdir, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';

/** Fails as a real run would, or else puts the files where the template editor shows them. */
export async function dryRun(
  findings: Finding[],
  files: { path: string; content: string }[],
  workspace: string,
): Promise<void> {
  if (hasErrors(findings)) {
    throw new InputError(formatErrors(findings));
  }
  for (const file of files) {
    const path = resolveSafeChildPath(workspace, file.path);
    await mkdir(dirname(path), { recursive: true });
    await writeFile(path, file.content);
  }
}
