import { ensurePullRequest } from './ensurePullRequest';

/** The index has the file, and still the pull request that brought it. */
function ensureWhileHostLists(open) {
  const pullRequests = {
    close: () => Promise.reject(new Error('cannot be closed')),
    listOpen: async () => open,
  };
  const proposal = { number: 7, branch: 'gadgets/b', requester: 'ci' };
  return ensurePullRequest({
    target: {
      repository: {
        host: { pullRequests },
        pulls: { unreadRequests: () => [] },
      },
      config: { branch: 'main', pullRequests: { branchPrefix: '' } },
    },
    caller: { name: 'ci' },
    branchName: 'gadgets/b',
    newResource: { claimants: () => [{ merged: {}, proposals: [proposal] }] },
  });
}

it('takes a pull request that was merged meanwhile for no duplicate', async () => {
  expect(await ensureWhileHostLists([])).toEqual({
    result: 'unchanged',
    warnings: [],
  });
});

it('fails if a duplicate stays open', async () => {
  await expect(ensureWhileHostLists([{ number: 7 }])).rejects.toThrow(
    'cannot be closed',
  );
});
