import type { LoggerService } from '@backstage/backend-plugin-api';
import {
  BUILT_IN_PROFILES,
  type Profile,
  type ProfileSummary,
  type SchemaSource,
  checkReferences,
  formatErrors,
  secretFields,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { pick } from 'lodash';
import type { FleetIndex } from '../fleet/FleetIndex';
import type { Outcome, ProfileSlot } from './ProfileSlot';
import { PROFILES_KEY } from './readDefinitions';

type RegisteredProfile = {
  id: string;
  /** Absent if its definition has a problem. */
  slot?: ProfileSlot;
  problem?: string;
};

const NOT_READ_YET = 'Its schema has not been read yet.';

function isBuiltIn(id: string): boolean {
  return BUILT_IN_PROFILES.some(profile => profile.id === id);
}

function conflictOf(profile: Profile, others: Profile[]): string | undefined {
  const { group, kind } = profile.type;
  const twin = others.find(
    ({ id, type }) =>
      id !== profile.id && type.group === group && type.kind === kind,
  );
  return twin && `schema: The profile "${twin.id}" serves this kind already.`;
}

/** Has the fleet serve each configured profile that is sound, and says what is wrong with the others. */
export class ProfileRegistry {
  private readonly problems = new Map<string, string | undefined>();

  constructor(
    private readonly registered: RegisteredProfile[],
    private readonly fleet: FleetIndex,
    private readonly logger: LoggerService,
    private readonly onChange: () => void,
  ) {}

  /** To be called at the start, and whenever a slot may have changed. */
  reconcile(): void {
    const outcomes = this.registered.map(
      ({ slot, problem }): Outcome => slot?.outcome ?? { problem },
    );
    const built = outcomes.flatMap(({ profile }) => profile ?? []);
    this.registered.forEach(({ id }, index) => {
      const { profile, problem: own } = outcomes[index];
      const problem = profile
        ? (conflictOf(profile, this.fleet.profiles) ??
          (formatErrors(
            checkReferences(profile, [...built, ...BUILT_IN_PROFILES]),
          ) ||
            undefined))
        : own;
      if (profile && !problem && !this.fleet.profiles.includes(profile)) {
        this.fleet.unserved.delete(id);
        this.fleet.serve(profile);
        this.logger.info(`Serving the profile '${id}'`);
        this.onChange();
      }
      if (!this.served(id)) {
        this.fleet.unserved.set(id, problem ?? NOT_READ_YET);
      }
      this.report(id, problem);
    });
    // Without an id, there is no telling which resources were that profile's.
    const pending = [...this.fleet.unserved.keys()].some(id =>
      id.startsWith(PROFILES_KEY),
    );
    if (pending !== this.fleet.profilesPending) {
      this.fleet.profilesPending = pending;
    }
  }

  /** Those that are not built in, whether or not they are served. */
  list(): ProfileSummary[] {
    return this.registered
      .filter(({ id }) => !isBuiltIn(id))
      .map(({ id, slot }) => ({
        id,
        ...pick(slot?.definition, 'noun', 'entityType', 'template'),
        type: this.served(id)?.type,
        secrets: secretFields(slot?.definition ?? {}),
        problem: this.problems.get(id) ?? this.fleet.unserved.get(id),
      }));
  }

  schemaSourceOf(id: string): SchemaSource | undefined {
    return this.registered.find(each => each.id === id)?.slot?.definition
      .schema;
  }

  private served(id: string): Profile | undefined {
    return this.fleet.profiles.find(profile => profile.id === id);
  }

  private report(id: string, problem: string | undefined): void {
    if (problem && problem !== this.problems.get(id)) {
      const served = this.served(id);
      let effect = served ? 'is served as it last was' : 'is not served';
      if (served && isBuiltIn(id)) {
        // Its settings may have been meant to keep someone out.
        this.fleet.serve({ ...served, groups: [] });
        effect = 'takes no requests';
      }
      this.logger.error(`The profile '${id}' ${effect}. ${problem}`);
    }
    this.problems.set(id, problem);
  }
}
