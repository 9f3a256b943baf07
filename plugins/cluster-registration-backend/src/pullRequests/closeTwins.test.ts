import { creationStem } from '../git/branchStem';
import { closeTwins } from './closeTwins';

const ref = { target: 'fleet', profile: 'gadget', namespace: 'a', name: 'b' };
const profile = { id: 'gadget', nameScopes: ['gadgets'] };

/** The index has the file, and still the pull request that brought it. */
function closeWhileHostLists(open) {
  const pullRequests = {
    close: () => Promise.reject(new Error('cannot be closed')),
    listOpen: async () => open,
  };
  const proposal = {
    number: 7,
    branch: creationStem(ref, profile),
    requester: 'ci',
  };
  const target = {
    repository: { host: { pullRequests } },
    config: { branch: 'main' },
  };
  return closeTwins(
    ref,
    { target, profile, caller: { name: 'ci' } },
    {
      claimants: () => [{ ref, merged: {}, proposals: [proposal] }],
    },
  );
}

it('takes a pull request that was merged meanwhile for no twin', async () => {
  expect(await closeWhileHostLists([])).toEqual([]);
});

it('fails if a twin stays open', async () => {
  await expect(closeWhileHostLists([{ number: 7 }])).rejects.toThrow(
    'cannot be closed',
  );
});
