import { readFileSync } from 'node:fs';
import { parse } from 'yaml';
import { inCheckout } from '../checkout';
import { applyDiff } from './applyDiff';
import { GUIDE_STAGES, MODULE_STAGES } from './followGuide';
import { installGuide } from './installGuide';

const SCOPE = '@cluster-registration/backstage-plugin-';
const read = (path: string) => readFileSync(inCheckout(path), 'utf8');
const blocks = [...installGuide('legacy').values()].flat();
const everything = blocks.map(({ text }) => text).join('');

describe('docs/install.md', () => {
  it.each(['new', 'legacy'] as const)(
    'has no block that test:install passes over: %s',
    frontend => {
      expect([...installGuide(frontend).keys()]).toEqual(
        Object.values(GUIDE_STAGES).flat(),
      );
    },
  );

  it('edits App.tsx on the legacy system only', () => {
    const files = (frontend: 'new' | 'legacy') =>
      installGuide(frontend)
        .get('Frontend')!
        .map(({ file }) => file);
    expect(files('legacy')).toContain('packages/app/src/App.tsx');
    expect(files('new')).toEqual([undefined]);
  });

  it('imports what the frontend exports', () => {
    const imports = new RegExp(`import {([^}]*)} from '${SCOPE}`, 'g');
    const names = [...everything.matchAll(imports)].flatMap(([, list]) =>
      list.match(/\w+/g)!,
    );
    const exported = read('plugins/cluster-registration/src/index.ts');
    expect(names).toContain('EntityClusterStatusCard');
    expect(exported.match(/\w+/g)).toEqual(expect.arrayContaining(names));
  });

  it('adds to the backend what our own backend has', () => {
    const ours = new RegExp(`import\\('${SCOPE}.*?'\\)`, 'g');
    expect(everything.match(ours)).toEqual(
      read('packages/backend/src/index.ts').match(ours),
    );
  });

  it('keeps the values of a task out of the audit log', () => {
    const config = blocks.find(({ file }) => file === 'app-config.yaml');
    expect(parse(config!.text).scaffolder.auditor).toEqual({
      taskParameterMaxLength: 0,
    });
  });
});

it('test:install passes over no step of docs/extending.md', () => {
  expect([...installGuide('new', 'docs/extending.md').keys()]).toEqual(
    Object.values(MODULE_STAGES).flat(),
  );
});

describe('applyDiff', () => {
  it('adds and removes lines, hunk by hunk', () => {
    expect(applyDiff('a\nb\nc\n', ' a\n+$&\n+\n@@\n-c\n+d\n')).toBe(
      'a\n$&\n\nb\nd\n',
    );
  });

  it.each([
    ['b\n', 0],
    ['a\na\n', 2],
  ])('refuses to guess where in %j', (source, places) => {
    expect(() => applyDiff(source, ' a\n+b\n')).toThrow(`Found ${places}`);
  });
});
