import type {
  GitPullRequests,
  PullRequest,
} from '@cluster-registration/backstage-plugin-cluster-registration-node/alpha';

/** Adds what labels and reviewers it can, and returns a sentence for each that it could not. */
export async function decorate(
  pullRequests: GitPullRequests,
  { number }: PullRequest,
  { labels, reviewers }: { labels: string[]; reviewers: string[] },
): Promise<string[]> {
  const problems: string[] = [];
  if (labels.length) {
    await pullRequests
      .addLabels(number, labels)
      .catch(({ message }) =>
        problems.push(`Not every label was added: ${message}`),
      );
  }
  // One at a time, since a host refuses the whole list for one bad name.
  for (const name of new Set(reviewers)) {
    await pullRequests
      .requestReview(number, name)
      .catch(({ message }) =>
        problems.push(`No review was requested from '${name}': ${message}`),
      );
  }
  return problems;
}
