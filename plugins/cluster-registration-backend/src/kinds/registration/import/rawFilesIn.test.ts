import { rawFilesIn } from './rawFilesIn';

const RAW = `apiVersion: clusterbook.stuttgart-things.com/v1alpha1
kind: ClusterbookCluster
metadata:
  name: edge
spec:
  clusterName: edge
`;

it.each([
  ['a tab', 'all.yaml', { bytes: Buffer.from(`${RAW}\ta: b\n`) }, 7],
  ['Latin-1', 'all.yaml', { bytes: Buffer.from(`${RAW}# é`, 'latin1') }, 7],
  [
    'a link',
    'edge.yaml',
    { bytes: Buffer.from('x'), opaque: 'link' },
    undefined,
  ],
])('does not take a file with %s for none', (_, name, file, line) => {
  const [found, ...others] = rawFilesIn(`legacy/${name}`, {
    blob: '',
    ...file,
  });
  expect([found.manifest.metadata.name, found.editable, others]).toEqual([
    'edge',
    false,
    [],
  ]);
  expect(found.fault.line).toBe(line);
});
