import type { PlatformComponent, PlatformId } from './types';

/** Argo CD names a Helm release after its Application, and Helm stops here. */
const MAX_RELEASE_NAME = 53;

type Definition = Pick<
  PlatformComponent,
  'title' | 'description' | 'whenSwitchedOff'
> &
  Partial<
    Pick<
      PlatformComponent,
      'label' | 'optIn' | 'requires' | 'excludes' | 'needs'
    >
  > & {
    /** What its ApplicationSets put before the cluster's name, at the longest. By default its key and a hyphen. */
    releasePrefix?: string;
  };

/** Completes a platform's entries, which are keyed by their label's last part. */
export function defineComponents(
  platform: PlatformId,
  definitions: Record<string, Definition>,
): PlatformComponent[] {
  return Object.entries(definitions).map(
    ([name, { releasePrefix = `${name}-`, ...definition }]) => {
      const key = name.replace(/-(.)/g, (_, next: string) =>
        next.toUpperCase(),
      );
      return {
        id: `${platform}.${key}`,
        platform,
        key,
        label: `${platform}-platform/${name}`,
        optIn: false,
        requires: [],
        excludes: [],
        needs: [],
        maxNameLength: MAX_RELEASE_NAME - releasePrefix.length,
        ...definition,
      };
    },
  );
}
