import type { PullRequest } from '@cluster-registration/backstage-plugin-cluster-registration-node/alpha';

type GiteaSide = { ref: string; label: string; sha: string; repo_id: number };

export type MergeSettings = {
  default_merge_style: string;
  allow_merge_commits: boolean;
  allow_squash_merge: boolean;
  allow_rebase: boolean;
  allow_rebase_explicit: boolean;
  allow_fast_forward_only_merge: boolean;
};

export type GiteaPull = {
  number: number;
  html_url: string;
  body: string;
  state: 'open' | 'closed';
  merged: boolean;
  draft: boolean;
  mergeable: boolean;
  /** As old as Gitea's last check of it. */
  merge_base: string;
  created_at: string;
  updated_at: string;
  merged_at: string | null;
  merge_commit_sha: string | null;
  user: { login: string } | null;
  head: GiteaSide;
  base: GiteaSide & { repo: MergeSettings };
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
