import { buildClientSchema, graphql } from 'graphql';
import { once } from 'lodash';
import { readFileSync } from 'node:fs';
import type { FakePull, FakeRepository } from '../fake/FakeRepository';
import type { FakeReply, FakeRequest } from '../fake/serve';

type MergeInput = {
  input: {
    pullRequestId: string;
    expectedHeadOid?: string;
    mergeMethod?: string;
  };
};

class Refusal extends Error {}

// The package exports only an ES module, so its schema is found beside another's.
const schema = once(() =>
  buildClientSchema(
    JSON.parse(
      readFileSync(
        require
          .resolve('@octokit/openapi/package.json')
          .replace(/openapi.package\.json$/, 'graphql-schema/schema.json'),
        'utf8',
      ),
    ),
    { assumeValid: true },
  ),
);

function statusOf(repo: FakeRepository, pull: FakePull): string {
  if (repo.conflicts(pull)) {
    return 'DIRTY';
  }
  if (repo.isBehind(pull)) {
    return 'BEHIND';
  }
  return repo.isBlocked(pull) ? 'BLOCKED' : 'CLEAN';
}

/** Runs the query on GitHub's own schema, which checks both it and the answer. */
export async function answerGraphql(
  { body }: FakeRequest,
  repositories: Map<string, FakeRepository>,
): Promise<FakeReply> {
  const find = ({ input }: MergeInput): [FakeRepository, FakePull] => {
    const [name, number] = input.pullRequestId.split('#');
    const repo = repositories.get(name)!;
    const pull = repo.pulls[Number(number) - 1];
    if (input.expectedHeadOid && input.expectedHeadOid !== pull.head.id) {
      throw new Refusal(
        'Head branch was modified. Review and try the merge again.',
      );
    }
    if (repo.rules.onlySquash && input.mergeMethod !== 'SQUASH') {
      throw new Refusal('Repository rule violations found');
    }
    return [repo, pull];
  };
  const rootValue = {
    repository: ({ name }: { name: string }) => ({
      mergeCommitAllowed: true,
      squashMergeAllowed: true,
      rebaseMergeAllowed: true,
      autoMergeAllowed: true,
      ref: {
        refUpdateRule: () =>
          repositories.get(name)!.needsApproval
            ? {
                requiredApprovingReviewCount: 1,
                requiresLinearHistory: false,
                requiresSignatures: false,
              }
            : null,
      },
      pullRequest({ number }: { number: number }) {
        const repo = repositories.get(name)!;
        const pull = repo.pulls[number - 1];
        return {
          id: `${name}#${number}`,
          baseRefName: pull.base,
          state: pull.state.toUpperCase(),
          isDraft: pull.draft,
          headRefOid: pull.head.id,
          mergeStateStatus:
            pull.undecidedFor-- > 0 ? 'UNKNOWN' : statusOf(repo, pull),
          reviewDecision: repo.isBlocked(pull) ? 'REVIEW_REQUIRED' : null,
          isMergeQueueEnabled: false,
          isInMergeQueue: false,
          autoMergeRequest: pull.autoMerge ? {} : null,
        };
      },
    }),
    // The token is an administrator's, so protection does not stop this.
    mergePullRequest(input: MergeInput) {
      const [repo, pull] = find(input);
      repo.merge(pull, input.input.mergeMethod === 'SQUASH');
      return {};
    },
    enablePullRequestAutoMerge(input: MergeInput) {
      const [repo, pull] = find(input);
      if (statusOf(repo, pull) === 'CLEAN') {
        throw new Refusal('Pull request Pull request is in clean status');
      }
      pull.autoMerge = true;
      return {};
    },
  };
  const result = await graphql({
    schema: schema(),
    source: body.query,
    variableValues: body.variables,
    rootValue,
  });
  const breach = result.errors?.find(
    error => !(error.originalError instanceof Refusal),
  );
  if (breach) {
    throw breach;
  }
  return { status: 200, body: result };
}
