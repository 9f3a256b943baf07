import { NotFoundError } from '@backstage/errors';
import {
  type ChangeSubjectResponse,
  type ResourceRef,
  withoutSecrets,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { Caller } from '../../auth/Caller';
import { visibleRelated } from '../../auth/visibility';
import type { Services } from '../../status/Services';
import { refusal } from '../refusal';
import { findSubject } from './findSubject';

export async function changeSubjectView(
  ref: ResourceRef,
  caller: Caller,
  { registry, fleet }: Services<'registry' | 'fleet'>,
): Promise<ChangeSubjectResponse> {
  const { config, repository } = registry.target(ref.target);
  await repository.refresh();
  const found = findSubject(ref, registry.scope(ref, caller), fleet);
  if ('problem' in found) {
    throw found.problem.code === 'not-found'
      ? new NotFoundError(found.problem.message)
      : refusal([found.problem]);
  }
  const { subject, file, context, denial } = found;
  if (denial) {
    throw refusal([denial]);
  }
  const { manifest, live } = subject;
  return {
    subject: {
      ...subject,
      manifest: withoutSecrets(manifest, context.profile),
      live:
        typeof live === 'object' ? withoutSecrets(live, context.profile) : live,
    },
    file: { path: file.path, url: file.url },
    target: context.target,
    related: visibleRelated(context.related, config, context.target.grants),
  };
}
