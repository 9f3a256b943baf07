import { checkKustomizedEdit } from './checkBuilds';
import { Kustomizations } from './Kustomizations';
import { skimKustomization } from './skimKustomization';
import { withoutResources } from './withoutResources';

it.each([
  'resources:\n\t- a.yaml\npatches:\n- path: p.yaml\n',
  'patchesStrategicMerge:\n- p.yaml\nresources\n- a.yaml\n',
  'resources: [a.yaml\npatches: [{ path: "p.yaml" }]\n# path: a.yaml\n',
  '{"resources":["a.yaml"],"patches":[{"path":"p.yaml"}],',
])('tells resources from patches in %j', text => {
  expect(skimKustomization(text)).toEqual({
    listed: ['a.yaml'],
    patches: ['p.yaml'],
  });
});

it('takes nothing after a misspelt key for a patch', () => {
  const text = 'patchesStrategicMerge:\n- p.yaml\nresurces\n- a.yaml\n';
  expect(skimKustomization(text).patches).toEqual(['p.yaml']);
});

describe('under a kustomization that cannot be read', () => {
  const manifest = { kind: 'Thing', metadata: { name: 'a' }, spec: {} };
  const withText = text =>
    new Kustomizations(new Map([['team/kustomization.yaml', text]]));
  // Kustomize builds this one.
  const twice = withText('resources: [a.yaml]\nresources: [a.yaml]\n');

  it('a file is not removed, as its entry would stay', () => {
    const { findings } = withoutResources(twice, [
      { path: 'team/a.yaml', manifest, withFile: true },
    ]);
    expect(findings).toContainEqual(
      expect.objectContaining({
        severity: 'error',
        message: expect.stringContaining('team/kustomization.yaml'),
      }),
    );
  });

  it('an edit is said to be unchecked', () => {
    expect(
      checkKustomizedEdit(twice, 'team/a.yaml', manifest, { spec: { b: 1 } }),
    ).toMatchObject([{ code: 'not-checked' }]);
  });

  it('breaking and mending it may change any build', () => {
    const sound = withText('resources: [a.yaml]\n');
    expect(twice.changedSince(sound)).toBeUndefined();
    expect(sound.changedSince(twice)).toBeUndefined();
  });
});
