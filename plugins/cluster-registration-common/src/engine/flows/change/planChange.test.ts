import { formatFinding } from '../../findings/findings';
import { planChange } from './planChange';

it.each([
  [
    { labels: { env: 'dev' } },
    { labels: { evn: null } },
    [/no such key. Did you mean "env"/],
  ],
  [
    { labels: { team: 'a' } },
    { labels: { tean: null } },
    [/no such key. Did you mean "team"/],
  ],
  [{}, { annotations: { note: null } }, [/no such key.$/]],
  [{}, { autoProject: null }, []],
])(
  'says what %j lacks of %j, and that it is already so',
  (spec, patch, texts) => {
    const { outcome, findings } = planChange(
      { changes: [], consequences: [], findings: [] },
      {
        subject: {
          manifest: { metadata: { name: 'edge' }, spec },
          live: 'unknown',
        },
        patch: { spec: patch },
        schema: {},
        proposals: [],
      },
    );
    expect(outcome).toBe('already-so');
    expect(findings.map(formatFinding)).toEqual(
      texts.map(text => expect.stringMatching(text)),
    );
  },
);
