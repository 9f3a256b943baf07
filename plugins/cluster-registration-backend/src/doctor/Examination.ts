import type { Profile } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { Platforms } from '../kinds/Platform';
import type { Account } from '../kubernetes/Account';
import type { ProfileLoader } from '../registry/profiles/ProfileLoader';
import type { Scope } from '../registry/Registry';
import type { Services } from '../status/Services';

export type DoctorServices = Services<'registry' | 'fleet' | 'viewersOf'> & {
  profileLoader: ProfileLoader;
  platforms: Platforms;
};

/** What the checks of one target have in common. */
export type Examination = DoctorServices &
  Omit<Scope, 'profile'> & {
    /** Those that the target serves. */
    profiles: Profile[];
    /** Those of them whose kind the cluster has. */
    installed: Profile[];
    /** Those of them whose cards should watch. */
    watched: Profile[];
    backend: Account;
    operator: Account;
    /** The teams' namespaces that exist. */
    teams: string[];
    /** The namespaces in which an account's rights are reviewed. */
    namespaces: string[];
  };
