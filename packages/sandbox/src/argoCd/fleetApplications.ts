import { CLUSTERBOOK_CLUSTER } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { readFileSync } from 'node:fs';
import { inCheckout } from '../checkout';
import { parseManifests } from '../kubernetes/readManifests';
import type { Resource } from '../kubernetes/types';

const EXAMPLE = 'examples/argocd/team-payments.yaml';

/** The shipped project and Application, for each team's folder and for `legacy`. */
export function fleetApplications(repoUrl: string): Resource[] {
  const example = readFileSync(inCheckout(EXAMPLE), 'utf8').replaceAll(
    'https://git.example.org/platform/fleet.git',
    repoUrl,
  );
  const teams = ['team-payments', 'team-platform'].flatMap(team => {
    const text = example.replaceAll('team-payments', team);
    const [project, application] = parseManifests(text, EXAMPLE);
    // The step that docs/own-api.md asks for.
    (project.spec!.namespaceResourceWhitelist as object[]).push({
      group: 'data.example.org',
      kind: 'Database',
    });
    return [project, application];
  });
  const [project, application] = parseManifests(
    example
      .replaceAll(/clusters[./]team-payments/g, 'legacy')
      .replaceAll('team-payments', 'default'),
    EXAMPLE,
  );
  const { group, kind } = CLUSTERBOOK_CLUSTER;
  Object.assign(project.spec!, {
    description: 'Raw clusters from before the portal',
    clusterResourceWhitelist: [{ group, kind }],
  });
  return [...teams, project, application];
}
