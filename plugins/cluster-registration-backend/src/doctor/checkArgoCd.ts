import {
  type DoctorResult,
  describeUnread,
  failed,
  passed,
  shellWord,
  someOf,
  warning,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { difference, uniq } from 'lodash';
import { ARGO_CD_TYPES } from '../indexes/argoCd/ArgoCdIndex';
import { type Account, rightsOn } from '../kubernetes/Account';
import type { Examination } from './Examination';
import { worstOf } from './results';

const VERBS = ['list', 'watch'];
const ROLE = 'cluster-registration:read-applications';
const UNCHECKED = 'components are not checked';
const SWITCH_OFF = 'set the target’s argoCd.namespaces to []';

/** What `examples/rbac/argocd.yaml` does, for the account as its API server names it. */
async function howToAllow(
  account: Account,
  namespaces: string[],
): Promise<string> {
  const { body } = await account.ask<{
    status: { userInfo: { username: string } };
  }>('/apis/authentication.k8s.io/v1/selfsubjectreviews', {
    apiVersion: 'authentication.k8s.io/v1',
    kind: 'SelfSubjectReview',
  });
  const resources = ARGO_CD_TYPES.map(type => `${type.plural}.${type.group}`);
  const commands = body
    ? namespaces.flatMap(namespace => [
        `kubectl create role ${ROLE} -n ${namespace} --verb=${VERBS} --resource=${resources}`,
        `kubectl create rolebinding ${ROLE} -n ${namespace} --role=${ROLE} --user=${shellWord(body.status.userInfo.username)}`,
      ])
    : [];
  const apply = `In Argo CD’s cluster, apply examples/rbac/argocd.yaml with the namespace ${namespaces.join(', and with ')}`;
  return body ? `${apply}, or run: ${commands.join('; ')}` : `${apply}.`;
}

/** Those in which the target's clusters are registered. */
function namespacesInUse({ target, profiles, fleet }: Examination): string[] {
  return uniq(
    fleet.all().flatMap(({ ref, live }) => {
      const hook = profiles.find(({ id }) => id === ref.profile)?.argoCd;
      return hook && live && ref.target === target.config.id
        ? hook.cluster(live, { related: target.cluster.related(ref.profile) })
            .namespace
        : [];
    }),
  );
}

/** Whether the backend can check the components. */
export async function checkArgoCd(
  account: Account,
  exam: Examination,
): Promise<DoctorResult> {
  const { namespaces, unread, wasRead, sets } = exam.target.argoCd;
  if (namespaces.length === 0) {
    return passed(`argoCd.namespaces is empty, so ${UNCHECKED}.`);
  }
  const served = await Promise.all(
    ARGO_CD_TYPES.map(type => account.isServed(type)),
  );
  const missing = ARGO_CD_TYPES.filter((_, index) => !served[index]);
  if (missing.length === ARGO_CD_TYPES.length && !wasRead) {
    return passed(
      `Argo CD is not installed, so ${UNCHECKED}. If it runs in another cluster, set the target’s argoCd.kubeconfig.`,
    );
  }
  // Once Argo CD has been read, its loss counts as an outage.
  const effect = wasRead ? 'no cluster is Ready' : UNCHECKED;
  if (missing.length) {
    return (wasRead ? failed : warning)(
      `The cluster does not serve ${missing.map(({ kind }) => kind).join(' or ')}, so ${effect}.`,
      `Install all of Argo CD, or ${SWITCH_OFF}.`,
    );
  }
  const lacking = await Promise.all(
    namespaces.map(namespace =>
      account.review.lacks(
        ARGO_CD_TYPES.flatMap(type => rightsOn(type, VERBS, namespace)),
      ),
    ),
  );
  const closed = namespaces.filter((_, index) => lacking[index]);
  if (closed.length) {
    return failed(
      `It may not ${lacking.filter(Boolean).join('; ')}, so ${effect}.`,
      await howToAllow(account, closed),
    );
  }
  const where = someOf(namespaces);
  const unwatched = difference(namespacesInUse(exam), namespaces);
  return (
    worstOf([
      unread &&
        warning(
          `It has the rights, but ${describeUnread(unread)}.`,
          'Just after a change, wait a minute. Otherwise look in the backend’s log.',
        ),
      !unread && sets.length === 0
        ? warning(
            `There is no ApplicationSet in ${where}, so every component counts as missing.`,
            `Add them, name their namespace in the target’s argoCd.namespaces, or ${SWITCH_OFF}.`,
          )
        : undefined,
      unwatched.length
        ? warning(
            `Some clusters are registered in ${someOf(unwatched)}, and their ${UNCHECKED}.`,
            'Add each to the target’s argoCd.namespaces, and apply examples/rbac/argocd.yaml there.',
          )
        : undefined,
    ]) ?? passed(`It watches the Applications and ApplicationSets in ${where}.`)
  );
}
