import {
  type DoctorCheck,
  type DoctorResult,
  failed,
  notRun,
  passed,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { GitHost } from '@cluster-registration/backstage-plugin-cluster-registration-node/alpha';
import { hasStatus } from '../git/http/HostError';
import { attempt } from './results';

// A host answers 404 for what a token may not see or do, and Gitea 423 for an archive.
const REFUSALS = [301, 302, 307, 308, 401, 403, 404, 423];
const TRY_AGAIN =
  'Check the Git host and its entry under integrations, then run the doctor again.';

function refusal(fix: string): (error: unknown) => DoctorResult {
  return error => {
    if (hasStatus(error, ...REFUSALS)) {
      return failed(error.message, fix);
    }
    throw error;
  };
}

export async function checkRepository(
  { repository, pullRequests }: GitHost,
  branch: string,
): Promise<DoctorCheck[]> {
  let head: string | undefined;
  const base = await attempt({ id: 'git-branch' }, TRY_AGAIN, () =>
    repository.headOf(branch).then(commit => {
      head = commit;
      return commit
        ? passed(`${repository.url} has the branch ${branch}.`)
        : failed(
            `${repository.url} has no branch ${branch}.`,
            'Push a first commit to it, or correct the target’s branch.',
          );
    }, refusal('Correct the target’s repository, or its token under integrations.')),
  );
  const write = await attempt({ id: 'git-write' }, TRY_AGAIN, async () =>
    head
      ? repository
          .probeWrite(branch, head)
          .then(() => pullRequests.probeWrite(branch))
          .then(
            () => passed('It may create branches and open pull requests.'),
            refusal(
              'Give the token, and its account, the rights that docs/git-hosts.md lists. The repository must take pull requests, and be no archive or mirror.',
            ),
          )
      : notRun('The base branch could not be read.', 'Mend that first.'),
  );
  return [base, write];
}
