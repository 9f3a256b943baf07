import {
  type Kinds,
  type Profile,
  type ProfileCode,
  type ProfileOptions,
  parseDefinition,
  profileFromOptions,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { ProfilesExtensionPoint } from '@cluster-registration/backstage-plugin-cluster-registration-node/alpha';

/** Collects the built-in kinds, and then those of the modules. */
export class RegisteredKinds implements ProfilesExtensionPoint, Kinds {
  readonly profiles: Profile[] = [];
  readonly code: Record<string, ProfileCode> = {};

  constructor({ profiles, code }: Kinds) {
    profiles.forEach(profile => this.addProfile(profile));
    Object.entries(code).forEach(each => this.addCode(...each));
  }

  addCode(name: string, code: ProfileCode): void {
    this.requireFree(name);
    this.code[name] = code;
  }

  addProfile(options: ProfileOptions): void {
    const { id, type } = options;
    this.requireFree(id);
    const duplicate = this.profiles.find(
      other => other.type.group === type.group && other.type.kind === type.kind,
    );
    if (duplicate) {
      throw new Error(
        `The profile "${id}" is for ${type.kind} in ${type.group}, which "${duplicate.id}" serves already.`,
      );
    }
    this.profiles.push(profileFromOptions(options));
    // Holds the id to the form of a configured one.
    parseDefinition({ id }, this);
  }

  private requireFree(name: string): void {
    if (
      Object.hasOwn(this.code, name) ||
      this.profiles.some(({ id }) => id === name)
    ) {
      throw new Error(
        `A profile or code named "${name}" has been added already. Choose another name.`,
      );
    }
  }
}
