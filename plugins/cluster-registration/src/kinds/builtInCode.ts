import {
  BUILT_IN_KINDS,
  type ProfileCode,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';

/** In a file of its own, so that it loads only with a form. */
export function builtInCode(name: string): ProfileCode {
  const { profiles, code } = BUILT_IN_KINDS;
  return profiles.find(({ id }) => id === name) ?? code[name];
}
