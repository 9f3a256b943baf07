import type { LoggerService } from '@backstage/backend-plugin-api';
import {
  type Profile,
  type ProfileSummary,
  type SchemaSource,
  checkReferences,
  formatErrors,
  secretFields,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { differenceBy, pick } from 'lodash';
import type { Registry } from '../Registry';
import type { BuildResult, ProfileSlot } from './ProfileSlot';
import { PROFILES_KEY } from './readDefinitions';

type RegisteredProfile = {
  id: string;
  /** Absent if its definition has a problem. */
  slot?: ProfileSlot;
  problem?: string;
};

const NOT_READ_YET = 'Its schema has not been read yet.';

function conflictOf(profile: Profile, others: Profile[]): string | undefined {
  const { group, kind } = profile.type;
  const duplicate = others.find(
    ({ id, type }) =>
      id !== profile.id && type.group === group && type.kind === kind,
  );
  return (
    duplicate &&
    `schema: The profile "${duplicate.id}" serves this kind already.`
  );
}

/** Has the registry serve each configured profile that is sound, and says what is wrong with the others. */
export class ProfileLoader {
  private readonly problems = new Map<string, string | undefined>();

  constructor(
    private readonly registered: RegisteredProfile[],
    private readonly registry: Registry,
    private readonly inCode: readonly Profile[],
    private readonly logger: LoggerService,
    private readonly onChange: () => void,
  ) {}

  /** To be called at the start, and whenever a slot may have changed. */
  reconcile(): void {
    const outcomes = this.registered.map(
      ({ slot, problem }): BuildResult => slot?.outcome ?? { problem },
    );
    const built = outcomes.flatMap(({ profile }) => profile ?? []);
    this.registered.forEach(({ id }, index) => {
      const { profile, problem: own } = outcomes[index];
      const problem = profile
        ? (conflictOf(profile, this.registry.profiles) ??
          (formatErrors(checkReferences(profile, [...built, ...this.inCode])) ||
            undefined))
        : own;
      if (profile && !problem && !this.registry.profiles.includes(profile)) {
        this.registry.unserved.delete(id);
        this.registry.serve(profile);
        this.logger.info(`Serving the profile '${id}'`);
        this.onChange();
      }
      if (!this.served(id)) {
        this.registry.unserved.set(id, problem ?? NOT_READ_YET);
      }
      this.report(id, problem);
    });
    // Without an id, there is no telling which resources were that profile's.
    const pending = [...this.registry.unserved.keys()].some(id =>
      id.startsWith(PROFILES_KEY),
    );
    if (pending !== this.registry.profilesPending) {
      this.registry.profilesPending = pending;
    }
  }

  /** Those that are not built in, whether or not they are served. */
  list(): ProfileSummary[] {
    const configured = this.registered.map(({ id, slot }) => ({
      id,
      ...pick(slot?.definition, 'noun', 'entityType', 'template'),
      secrets: secretFields(slot?.definition ?? {}),
    }));
    return [
      ...this.inCode
        .filter(({ builtIn }) => !builtIn)
        .map(({ id, noun }) => ({ id, noun, secrets: {} })),
      ...differenceBy(configured, this.inCode, 'id'),
    ].map(summary => ({
      ...summary,
      type: this.served(summary.id)?.type,
      problem:
        this.problems.get(summary.id) ?? this.registry.unserved.get(summary.id),
    }));
  }

  schemaSourceOf(id: string): SchemaSource | undefined {
    return this.registered.find(each => each.id === id)?.slot?.definition
      .schema;
  }

  private served(id: string): Profile | undefined {
    return this.registry.profiles.find(profile => profile.id === id);
  }

  private report(id: string, problem: string | undefined): void {
    if (problem && problem !== this.problems.get(id)) {
      const served = this.served(id);
      let effect = served ? 'is served as it last was' : 'is not served';
      if (served && this.inCode.some(each => each.id === id)) {
        // Its settings may have been meant to keep someone out.
        this.registry.serve({ ...served, groups: [] });
        effect = 'takes no requests';
      }
      this.logger.error(`The profile '${id}' ${effect}. ${problem}`);
    }
    this.problems.set(id, problem);
  }
}
