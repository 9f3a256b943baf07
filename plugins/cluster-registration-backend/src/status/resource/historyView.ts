import { NotFoundError, ServiceUnavailableError } from '@backstage/errors';
import type { HistoryResponse } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { Services } from '../Services';
import type { ResourceScope } from './resourceScope';

export async function historyView(
  { ref, entry, target, profile }: ResourceScope,
  { historyOf }: Services<'historyOf'>,
): Promise<HistoryResponse> {
  if (!entry?.merged && target.repository.stateOf(profile.id) !== 'current') {
    throw new ServiceUnavailableError(
      `${target.config.repository} cannot be read, so the history is unknown. Try again later.`,
    );
  }
  if (!entry) {
    throw new NotFoundError(`There is no ${profile.noun} ${ref.name}.`);
  }
  return historyOf(target).of(entry, profile);
}
