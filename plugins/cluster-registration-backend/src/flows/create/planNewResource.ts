import {
  type Draft,
  type Finding,
  type Fleet,
  type Plan,
  checkNewFile,
  hasErrors,
  planCreate,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { Scope } from '../../registry/Registry';

/** Adds to what the checks found what the tools that apply its folder would make of the file. */
export function planNewResource(
  draft: Draft,
  checked: Finding[],
  { target: { repository }, profile, caller }: Scope,
  fleet: Fleet,
): Plan {
  const { file, manifest, findings } = draft;
  const lister = repository.listerOf(file.path)?.path;
  const inFolder = hasErrors(findings)
    ? []
    : checkNewFile(
        file.path,
        manifest,
        repository.tools.kustomizations,
        lister,
      );
  return planCreate(draft, {
    profile,
    fleet,
    requester: caller.name,
    lookupFindings: [...checked, ...inFolder],
  });
}
