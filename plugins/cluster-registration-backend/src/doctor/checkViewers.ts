import {
  type DoctorResult,
  VIEWER_ACCOUNT,
  failed,
  howToRevoke,
  passed,
  someOf,
  warning,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import pLimit from 'p-limit';
import type { Examination } from './Examination';

// Each viewer in each other namespace would grow with the square of the teams.
const MOST_REVIEWS = 1_000;
const VIEWERS_AT_ONCE = 4;

type Problems = { excess?: string; lack?: string };

async function problemsOf(
  namespace: string,
  others: string[],
  { target, watched, viewersOf }: Examination,
): Promise<Problems> {
  const viewers = viewersOf(target);
  const viewer = await viewers.signIn(namespace);
  if ('refusal' in viewer) {
    return { lack: `in ${namespace} ${viewer.refusal}` };
  }
  const excess =
    viewer.excess ??
    (await viewer.account.review.excess(others, undefined, viewers.guarded));
  const unwatched = watched
    .filter(({ type }) => !viewer.canWatch(type))
    .map(({ type }) => type.plural)
    .join(', ');
  return {
    excess: excess && `that of ${namespace} can ${excess}`,
    lack: unwatched && `in ${namespace} it may not watch ${unwatched}`,
  };
}

/** Whether each team's namespace has an account that reads the served kinds there, and nothing else. */
export async function checkViewers(exam: Examination): Promise<DoctorResult> {
  const { teams, namespaces } = exam;
  const each = Math.ceil(MOST_REVIEWS / teams.length);
  const limit = pLimit(VIEWERS_AT_ONCE);
  const problems = await Promise.all(
    teams.map((namespace, at) => {
      const others = new Set([...teams.slice(at), ...teams, ...namespaces]);
      return limit(problemsOf, namespace, [...others].slice(1, 1 + each), exam);
    }),
  );
  const all = (key: keyof Problems): string =>
    someOf(
      problems.flatMap(found => found[key] || []),
      '; ',
    );
  if (all('excess')) {
    return failed(
      `Of the accounts ${VIEWER_ACCOUNT}, ${all('excess')}.`,
      howToRevoke('viewer'),
    );
  }
  return all('lack')
    ? warning(
        `Cards poll the backend for want of the account ${VIEWER_ACCOUNT}: ${all('lack')}.`,
        'Apply examples/rbac/backend.yaml and viewer.yaml, with an account and a binding for each team’s namespace, and each profile’s roles.',
      )
    : passed(
        `Each team’s ${VIEWER_ACCOUNT} reads the served kinds in its own namespace, and in no other that was asked about.`,
      );
}
