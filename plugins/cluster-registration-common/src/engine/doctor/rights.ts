import groupBy from 'lodash/groupBy';
import uniq from 'lodash/uniq';
import type { ResourceType } from '../manifest/types';
import { someOf } from './DoctorResult';

/** One thing that an identity may do. Without a namespace, in all of them. */
export type Right = {
  verb: string;
  group: string;
  resource: string;
  namespace?: string;
  /** Set if it holds for that one resource only. */
  name?: string;
};

/** A kind, as far as RBAC knows it. */
export type GroupResource = Pick<ResourceType, 'group' | 'plural'>;

export const READS = ['get', 'list', 'watch'];
const WRITES =
  /^(\*|create|update|patch|delete(collection)?|impersonate|escalate|bind)$/;

/** An Object can mirror a Secret, and `get` on the last two runs commands. */
const SENSITIVE = [
  { group: '', resource: 'secrets' },
  { group: 'kubernetes.m.crossplane.io', resource: 'objects' },
  { group: 'kubernetes.crossplane.io', resource: 'objects' },
  { group: '', resource: 'pods/exec' },
  { group: '', resource: 'nodes/proxy' },
];

/** Asked one by one where an authorizer, such as a cloud's, cannot list its rules. */
export const SAMPLES: Right[] = [
  ...SENSITIVE.slice(0, 3).map(each => ({ ...each, verb: 'get' })),
  { verb: 'list', group: '', resource: 'secrets' },
  { verb: 'create', group: '', resource: 'pods' },
];

export function isDangerous({ verb, group, resource }: Right): boolean {
  // Every account may create the reviews that ask about itself.
  if (WRITES.test(verb)) {
    return !resource.startsWith('selfsubject');
  }
  return (
    READS.includes(verb) &&
    SENSITIVE.some(
      each =>
        [each.group, '*'].includes(group) &&
        [each.resource, each.resource.replace(/^\w+/, '*'), '*'].includes(
          resource,
        ),
    )
  );
}

/** Whether it lets one read any of these kinds, be it by a wildcard or by a subresource. */
export function readsAnyOf(
  { verb, group, resource }: Right,
  kinds: GroupResource[],
): boolean {
  // The status subresource answers with the whole resource.
  const [plural] = resource.split('/');
  return (
    [...READS, '*'].includes(verb) &&
    kinds.some(
      kind =>
        [kind.group, '*'].includes(group) &&
        [kind.plural, '*'].includes(plural),
    )
  );
}

function nameOf({ group, resource }: Right): string {
  return group ? `${resource}.${group}` : resource;
}

/** @param asked - the namespaces that were looked at */
export function describeRights(
  rights: Right[],
  asked: string[],
): string | undefined {
  const phrases = Object.entries(groupBy(rights, nameOf)).map(([name, all]) => {
    const verbs = uniq(all.map(({ verb }) => verb)).join(', ');
    const namespaces = uniq(all.flatMap(({ namespace }) => namespace ?? []));
    const where =
      namespaces.length > 1 && namespaces.length === asked.length
        ? 'every namespace asked about'
        : someOf(namespaces);
    return `${verbs} ${name}${where && ` in ${where}`}`;
  });
  return someOf(phrases, '; ') || undefined;
}

/** The fix for an identity that can do too much. */
export function howToRevoke(
  identity: 'proxy' | 'backend' | 'dry-run' | 'viewer',
): string {
  return `Delete the binding or the rule that grants this: kubectl get rolebindings,clusterrolebindings -A -o wide shows whom each binding names. If something else needs that right, use a separate account, as in examples/rbac/${identity}.yaml.`;
}
