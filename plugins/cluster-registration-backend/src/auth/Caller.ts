import type { BackstageCredentials } from '@backstage/backend-plugin-api';
import {
  type FleetEntry,
  type LiveResource,
  OWNER_ANNOTATION,
  type TargetView,
  normalizeOwner,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { groupBy, uniq } from 'lodash';
import type { TargetConfig } from '../config/readTargets';
import {
  type Principal,
  isReader,
  oversees,
  ownersOf,
  rulesFor,
} from './access';
import { ownerOf } from './ownerOf';
import type { OwnedResource } from './rules';

export type Identity = Principal & { credentials: BackstageCredentials };

type WriteVerb = 'create' | 'change' | 'decommission';

/** What the permission policy says, for any resource. */
type Policy = {
  allows(verb: 'read' | WriteVerb, resource: OwnedResource): boolean;
  readsWithoutCondition: boolean;
};

/** Where there is no resource or, with `unowned`, something that names no owner. Without a namespace, the whole target. */
type Place = { namespace?: string; unowned?: true };

function describe(subject: FleetEntry | LiveResource | Place): {
  namespace?: string;
  resource?: OwnedResource;
} {
  if ('metadata' in subject) {
    const { namespace, annotations } = subject.metadata;
    const owner = normalizeOwner(annotations?.[OWNER_ANNOTATION] ?? '');
    return { namespace, resource: { owner } };
  }
  return 'proposals' in subject
    ? {
        namespace: subject.ref.namespace,
        resource: { owner: ownerOf(subject) },
      }
    : { namespace: subject.namespace, resource: subject.unowned && {} };
}

// The catalog needs the whole fleet, and has permissions of its own for showing it.
const CATALOG = 'service:plugin:catalog';

/** A team's rule without a list does not lift the list in another of its rules. */
function listedIn(lists: (string[] | undefined)[]): string[] | undefined {
  return lists.some(Boolean)
    ? uniq(lists.flatMap(list => list ?? []))
    : undefined;
}

/** Who is calling, and what they may do: both a target's `access` and the permission policy must agree. */
export class Caller {
  constructor(
    readonly identity: Identity,
    readonly policy: Policy,
  ) {}

  get name(): string {
    return this.identity.name;
  }

  /** A target with only the owners and namespaces for which this caller may do something. */
  viewOf(target: TargetConfig, verb: WriteVerb = 'create'): TargetView {
    const rules = rulesFor(this.identity, target).filter(({ owner }) =>
      this.policy.allows(verb, { owner }),
    );
    const grants = Object.entries(groupBy(rules, 'owner')).map(
      ([owner, owned]) => ({
        owner,
        namespaces: uniq(owned.flatMap(rule => rule.namespaces)),
        secrets: uniq(owned.flatMap(rule => rule.secrets)),
        environments: listedIn(owned.map(rule => rule.environments)),
        providerConfigs: listedIn(owned.map(rule => rule.providerConfigs)),
        privileged: owned.some(rule => rule.privileged),
      }),
    );
    // A pattern that covers a whole namespace grants access, but sets nothing aside.
    const reservedSecrets = target.access
      .flatMap(rule => rule.secrets)
      .filter(pattern => !pattern.endsWith('/*'));
    const { id, title, pathTemplate, privilegedLabels, help } = target;
    return {
      id,
      title,
      pathTemplate,
      privilegedLabels,
      reservedSecrets,
      help,
      grants,
    };
  }

  /**
   * A raw resource does not say whose it is, so only a privileged team may
   * import it. That team may hand it to any other, with its privileged labels.
   */
  viewForImport(target: TargetConfig): TargetView {
    const isPrivileged = this.viewOf(target).grants.some(
      grant => grant.privileged,
    );
    const groups = isPrivileged ? target.access.map(({ owner }) => owner) : [];
    const view = new Caller(
      { ...this.identity, groups, serviceSubject: undefined },
      this.policy,
    ).viewOf(target);
    return {
      ...view,
      grants: view.grants.map(grant => ({ ...grant, privileged: true })),
    };
  }

  /**
   * The one rule for what a caller may be shown, or told that it does not exist.
   *
   * @param subject - `unmanaged` stands for all that no team is known to own
   */
  maySee(
    target: TargetConfig,
    subject: FleetEntry | LiveResource | Place | 'unmanaged' = {},
  ): boolean {
    if (subject === 'unmanaged') {
      return (
        this.maySee(target, { unowned: true }) ||
        (oversees(this.identity, target) && this.policy.allows('read', {}))
      );
    }
    const { namespace, resource } = describe(subject);
    const readsAll = this.name === CATALOG || isReader(this.identity, target);
    const hasAccess = rulesFor(this.identity, target).some(rule =>
      namespace
        ? rule.namespaces.includes(namespace)
        : !resource || rule.owner === resource.owner,
    );
    return (
      (readsAll || hasAccess) &&
      (!resource || this.policy.allows('read', resource))
    );
  }

  /**
   * Teams that share a namespace keep out of each other's resources, unless
   * they are privileged. One whose owner has no access there belongs to the namespace.
   */
  may(
    verb: Exclude<WriteVerb, 'create'>,
    target: TargetConfig,
    entry: FleetEntry,
  ): boolean {
    const { namespace } = entry.ref;
    const owner = ownerOf(entry);
    const unowned =
      Boolean(namespace) && !ownersOf(target, namespace).includes(owner ?? '');
    return (
      rulesFor(this.identity, target).some(
        rule =>
          (!namespace || rule.namespaces.includes(namespace)) &&
          (rule.owner === owner || rule.privileged || unowned),
      ) &&
      this.policy.allows('read', { owner }) &&
      this.policy.allows(verb, { owner })
    );
  }
}
