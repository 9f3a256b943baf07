import { creationStem } from './branchStem';
import { closeTwins } from './closeTwins';

const ref = { target: 'fleet', profile: 'gadget', namespace: 'a', name: 'b' };
const profile = { id: 'gadget', nameScopes: ['gadgets'] };

/** The index has the file, and still the pull request that brought it. */
function fleetWhoseHostLists(open) {
  const host = {
    closePullRequest: () => Promise.reject(new Error('cannot be closed')),
    listOpenPullRequests: async () => open,
  };
  const proposal = {
    number: 7,
    branch: creationStem(ref, profile),
    requester: 'ci',
  };
  return {
    target: () => ({ repository: { host }, config: { branch: 'main' } }),
    profile: () => profile,
    claimants: () => [{ ref, merged: {}, proposals: [proposal] }],
  };
}

it('takes a pull request that was merged meanwhile for no twin', async () => {
  expect(await closeTwins(ref, 'ci', fleetWhoseHostLists([]))).toEqual([]);
});

it('fails if a twin stays open', async () => {
  await expect(
    closeTwins(ref, 'ci', fleetWhoseHostLists([{ number: 7 }])),
  ).rejects.toThrow('cannot be closed');
});
