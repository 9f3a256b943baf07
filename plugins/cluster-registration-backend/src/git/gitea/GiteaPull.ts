import type { PullRequest } from '@cluster-registration/backstage-plugin-cluster-registration-node/alpha';

type GiteaSide = { ref: string; label: string; sha: string; repo_id: number };

export type GiteaPull = {
  number: number;
  html_url: string;
  body: string;
  state: 'open' | 'closed';
  merged: boolean;
  draft: boolean;
  mergeable: boolean;
  created_at: string;
  merged_at: string | null;
  merge_commit_sha: string | null;
  user: { login: string } | null;
  head: GiteaSide;
  base: GiteaSide & { repo: { default_merge_style: string } };
};

export function toPullRequest({ head, base, ...pull }: GiteaPull): PullRequest {
  return {
    number: pull.number,
    url: pull.html_url,
    open: pull.state === 'open',
    // Once the branch is deleted, only the label has its name.
    branch: head.ref.startsWith('refs/pull/') ? head.label : head.ref,
    headCommit: head.sha,
    baseCommit: base.sha,
    fromFork: head.repo_id !== base.repo_id,
    openedAt: pull.created_at,
  };
}
