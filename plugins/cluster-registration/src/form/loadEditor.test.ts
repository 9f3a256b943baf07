import {
  BUILT_IN_KINDS,
  validateManifest,
  withCode,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { join } from 'node:path';
import { BUILT_IN_EDITORS } from '../kinds/builtInEditors';
import { loadEditor } from './loadEditor';
import { ProfileEditor } from './profile/ProfileEditor';

const { bucketEditor } = require(
  join(__dirname, '../../../../examples/module/bucketEditor'),
);

const bucket = {
  id: 'bucket',
  code: 'example/bucket',
  type: { group: 'example.org', version: 'v1', kind: 'Bucket' },
  schema: { type: 'object', 'x-kubernetes-preserve-unknown-fields': true },
  status: { diagnoses: [] },
};

async function open(editors) {
  const { Editor, code } = await loadEditor(bucket, editors);
  const manifest = {
    apiVersion: 'example.org/v1',
    kind: 'Bucket',
    metadata: { name: 'a' },
    spec: { public: true, sizeGiB: 500 },
  };
  const findings = validateManifest(manifest, withCode(bucket, code), {
    previous: 'none',
  });
  return [Editor.name, ...findings.map(each => each.code)];
}

it('loads the example module’s inputs and check', async () => {
  expect(await open([...BUILT_IN_EDITORS, bucketEditor])).toEqual([
    'BucketInputs',
    'public-too-large',
  ]);
});

it('does not pass the checks of code that the app lacks', async () => {
  expect(await open(BUILT_IN_EDITORS)).toEqual([
    ProfileEditor.name,
    'not-checked',
  ]);
});

it('prefers the profile’s own editor, and keeps the shared code', async () => {
  const own = {
    profile: 'bucket',
    loader: async () => ({ Editor: function Own() {} }),
  };
  expect(await open([bucketEditor, own])).toEqual(['Own', 'public-too-large']);
});

it('refuses two editors for one name', async () => {
  await expect(open([bucketEditor, bucketEditor])).rejects.toThrow(
    'two editors for the code "example/bucket"',
  );
});

it('has the code of every built-in kind', async () => {
  const { profiles, code } = BUILT_IN_KINDS;
  for (const profile of profiles) {
    expect((await loadEditor(profile, BUILT_IN_EDITORS)).code).toBe(profile);
  }
  for (const name of Object.keys(code)) {
    expect((await loadEditor({ code: name }, BUILT_IN_EDITORS)).code).toBe(
      code[name],
    );
  }
});
