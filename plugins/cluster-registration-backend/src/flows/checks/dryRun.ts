import type { JsonObject } from '@backstage/types';
import {
  type Draft,
  type Finding,
  type ResourceType,
  PLUGIN_ID,
  collectionPath,
  errorAt,
  writeYaml,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { READ_TIMEOUT_MS, type Sources } from '../../kubernetes/Sources';
import { reasonOf } from '../../reasonOf';
import { type CheckResult, couldNotRun, ran } from './CheckResult';

type Status = {
  message?: string;
  details?: { causes?: { field?: string; message?: string }[] };
};

export const DRY_RUN_TITLE = 'the API server accepts it in a dry run';
const source = 'dryRun';

const QUERY = new URLSearchParams({
  dryRun: 'All',
  fieldManager: PLUGIN_ID,
  fieldValidation: 'Strict',
});

/** Rather than about us or the server. */
function isAboutManifest(code: number, message: string): boolean {
  if (code === 403) {
    return !/cannot (?:patch|create) resource/.test(message);
  }
  // Server-side apply reports an unknown field or a wrong type as a 500.
  return (
    [400, 404, 422].includes(code) ||
    message.includes('failed to create typed patch object')
  );
}

function findingsIn({ message = '', details }: Status): Finding[] {
  const causes = details?.causes?.length ? details.causes : [{ message }];
  return causes.map(cause =>
    errorAt(
      cause.field && cause.field !== '<nil>' ? cause.field : '',
      'rejected',
      `The cluster would reject this: ${cause.message}`,
    ),
  );
}

/**
 * Has the API server validate the manifest, admission policies included, without storing it.
 *
 * @param mergePatch - for a resource that exists, as an apply would remove none of the GitOps tool's fields
 */
export async function dryRun(
  { ref, manifest }: Pick<Draft, 'ref' | 'manifest'>,
  type: ResourceType,
  sources: Sources,
  mergePatch?: JsonObject,
): Promise<CheckResult> {
  if (!sources.sendDryRun) {
    return { title: DRY_RUN_TITLE, source, outcome: 'not-configured' };
  }
  try {
    const response = await sources.sendDryRun(
      // Without force, a field that the GitOps tool manages gives a conflict instead of a result.
      `${collectionPath(type, ref.namespace)}/${ref.name}?${QUERY}${mergePatch ? '' : '&force=true'}`,
      AbortSignal.timeout(READ_TIMEOUT_MS),
      {
        method: 'PATCH',
        contentType: `application/${mergePatch ? 'merge-patch+json' : 'apply-patch+yaml'}`,
        body: mergePatch ? JSON.stringify(mergePatch) : writeYaml(manifest),
      },
    );
    const text = await response.text();
    if (response.ok) {
      return ran(DRY_RUN_TITLE);
    }
    const fallback =
      response.status === 404
        ? `${type.kind} is not installed.`
        : `HTTP ${response.status}`;
    const status: Status = text.startsWith('{')
      ? JSON.parse(text)
      : { message: fallback };
    return isAboutManifest(response.status, status.message ?? '')
      ? ran(DRY_RUN_TITLE, findingsIn(status))
      : couldNotRun(DRY_RUN_TITLE, source, status.message ?? fallback);
  } catch (error) {
    return couldNotRun(DRY_RUN_TITLE, source, reasonOf(error));
  }
}
