import { Progress } from '@backstage/core-components';
import {
  MAX_WAVE_SIZE,
  countOutcomes,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import Alert from '@material-ui/lab/Alert';
import uniq from 'lodash/uniq';
import { untilAnswered, useBackendQuery } from '../../api/useBackendQuery';
import { TextInput } from '../../components/TextInput';
import { Columns } from '../../form/Columns';
import { Fold } from '../../form/Fold';
import { Option } from '../../form/Option';
import { Section } from '../../form/Section';
import {
  type ChangeFormProps,
  type Selection,
  waveProblem,
  withoutReview,
} from './ChangeValue';
import { Consequences } from './Consequences';
import { Diff } from './Diff';
import { fieldChoices } from './fieldChoices';
import { FieldEdits } from './FieldEdits';
import { Findings } from './Findings';
import { OutcomeTable } from './OutcomeTable';
import { useOutcome } from './useOutcome';
import { usePlan } from './usePlan';

const MAX_DIFFS = 10;

// The table says why each is refused.
const ABOUT_ALL = ['wave-waits', 'too-many', 'nothing-selected'];

/** The same few fields for many resources, with what that comes to for each. */
export function BulkChange(
  props: ChangeFormProps & { selection: Selection },
): JSX.Element {
  const { selection, value, onChange } = props;
  const badWave = waveProblem(value);
  const { plan, current, error } = usePlan(
    {
      ...selection,
      ...withoutReview(value),
      seen: undefined,
      ...(badWave && { waveSize: undefined }),
    },
    props.stopped,
  );
  const shown = current ? plan : undefined;
  const confirmation = useOutcome(shown?.items, shown?.previewDigest, props);
  const { items = [], findings = [], diffs = [] } = plan ?? {};
  const profiles = uniq(items.map(({ ref }) => ref.profile)).sort();
  const targets = uniq(items.map(({ ref }) => ref.target)).sort();
  const choices = useBackendQuery(
    ['field choices', profiles, targets],
    async (api, signal) => {
      const forms = await Promise.all(
        profiles.map(each => api.getForm(each, signal)),
      );
      return fieldChoices(
        uniq(
          forms.flatMap(form =>
            form.targets
              .filter(({ id }) => targets.includes(id))
              .map(({ profile }) => profile ?? form.profile),
          ),
        ),
      );
    },
    { pollMs: untilAnswered },
  );
  const refused = items.filter(({ outcome }) => outcome === 'refused').length;
  const problem = error ?? choices.error;

  return (
    <Columns
      widePreview
      preview={
        <>
          <Section title="What happens to each" help={countOutcomes(items)}>
            {!current && !error && <Progress />}
            {problem && <Alert severity="error">{problem.message}</Alert>}
            {items.length > 0 && <OutcomeTable items={items} />}
            <Findings
              findings={findings.filter(({ code }) => ABOUT_ALL.includes(code))}
            />
            {refused > 0 && refused < items.length && (
              <Option
                title="Go ahead without the refused ones"
                description="Otherwise nothing is changed. The pull request names them."
                checked={Boolean(value.skipRefused)}
                onChange={skipRefused => onChange({ ...value, skipRefused })}
              />
            )}
          </Section>
          <Consequences items={items} confirmation={confirmation} />
          {diffs.length > 0 && (
            <Fold
              title="Diffs"
              summary={
                diffs.length > MAX_DIFFS
                  ? `The first ${MAX_DIFFS} of ${diffs.length} files`
                  : 'What will be committed'
              }
            >
              {diffs.slice(0, MAX_DIFFS).map(diff => (
                <Section key={diff.target + diff.path} minor title={diff.path}>
                  <Diff {...diff} />
                </Section>
              ))}
            </Fold>
          )}
        </>
      }
    >
      <Section
        title="What should change?"
        help="Everything else stays as each one has it."
      >
        {Boolean(choices.data?.length) && (
          <FieldEdits
            choices={choices.data ?? []}
            patch={value.patch ?? {}}
            onChange={patch => onChange({ ...value, patch })}
          />
        )}
        <TextInput
          label="Hand them to another owner"
          value={value.owner ?? ''}
          onChange={text =>
            onChange({ ...value, owner: text.trim() || undefined })
          }
          helperText="A group that may use their namespaces."
        />
      </Section>
      <Section title="All at once, or in waves?">
        <TextInput
          label="Wave size"
          type="number"
          inputProps={{ min: 1, max: MAX_WAVE_SIZE }}
          value={value.waveSize ?? ''}
          onChange={text =>
            onChange({ ...value, waveSize: text ? Number(text) : undefined })
          }
          error={Boolean(badWave)}
          helperText={
            badWave ??
            'Leave it empty to change all at once. Otherwise, make the same request again for each wave, once the last is merged and ready.'
          }
        />
      </Section>
    </Columns>
  );
}
