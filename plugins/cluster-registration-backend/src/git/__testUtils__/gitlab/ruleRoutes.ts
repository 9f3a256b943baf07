import { compact } from 'lodash';
import type { Routes } from '../fake/serve';

const MAINTAINER = 40;
const level = (role: number): object[] => [{ access_level: role }];

export const ruleRoutes: Routes = {
  'GET /projects/{id}': ({ repo: { rules } }) => ({
    status: 200,
    body: {
      merge_method: rules.upToDate ? 'ff' : 'merge',
      squash_option: rules.onlySquash ? 'always' : 'default_off',
      only_allow_merge_if_pipeline_succeeds: Boolean(rules.requiredChecks),
      permissions: { project_access: null, group_access: level(MAINTAINER)[0] },
    },
  }),

  'GET /projects/{id}/protected_branches': ({ repo: { rules } }) => ({
    status: 200,
    body: compact([
      'main',
      rules.lockedFolder && `${rules.lockedFolder}/*`,
    ]).map(name => ({
      name,
      push_access_levels: level(0),
      merge_access_levels: level(rules.othersMerge ? 0 : MAINTAINER),
    })),
  }),

  'GET /projects/{id}/push_rule': ({ repo: { rules } }) => ({
    status: 200,
    body: {
      id: 1,
      branch_name_regex: rules.branchPattern ?? '',
      commit_message_regex: rules.messagePattern ?? null,
    },
  }),
};
