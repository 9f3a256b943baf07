import type {
  FacetValue,
  ResourcesResponse,
} from '@cluster-registration/backstage-plugin-cluster-registration-common';
import { makeStyles } from '@material-ui/core/styles';
import groupBy from 'lodash/groupBy';
import unionBy from 'lodash/unionBy';
import { useDeferredValue, useMemo, useState } from 'react';
import { matchesWords } from '../../components/matchesWords';
import { TextInput } from '../../components/TextInput';
import { wrappingRow } from '../../components/wrappingRow';
import { useTranslation } from '../../translation/useTranslation';

const SEARCH_FROM = 12;

const useStyles = makeStyles(theme => ({
  bar: {
    ...wrappingRow(theme.spacing(1.5)),
    padding: theme.spacing(0, 2, 1.5),
    '& > *': { flex: '0 1 220px' },
  },
}));

type Columns = {
  /** How many there are before any is searched for. */
  total: number;
  groups: [title: string, components: FacetValue[]][];
  columns: FacetValue[];
  /** The inputs that narrow them, where there are many. */
  controls: JSX.Element | false;
};

/** A column for each component that any of the matching clusters has on, or one on this page still has. */
export function useColumns({ items, facets }: ResourcesResponse): Columns {
  const t = useTranslation();
  const classes = useStyles();
  const [search, setSearch] = useState('');
  const [chosen, setChosen] = useState('');
  const words = useDeferredValue(search);
  const switchedOff = t('fleet.matrix.switchedOff');

  const all = useMemo(() => {
    const reported = items
      .flatMap(({ argoCd }) => argoCd?.components ?? [])
      .map(({ id }) => ({
        value: id,
        title: id,
        group: switchedOff,
        count: 0,
      }));
    return unionBy(facets.component, reported, 'value');
  }, [items, facets, switchedOff]);
  const titles = [...new Set(all.map(each => each.group ?? ''))];
  const group = titles.includes(chosen) ? chosen : '';
  const shown = useMemo(() => {
    const isFound = matchesWords(words);
    const found = all.filter(
      each =>
        (!group || each.group === group) &&
        isFound(each.group, each.title, each.value),
    );
    const groups = Object.entries(groupBy(found, 'group'));
    return { groups, columns: groups.flatMap(([, each]) => each) };
  }, [all, group, words]);

  const controls = (all.length >= SEARCH_FROM || Boolean(search || group)) && (
    <div className={classes.bar}>
      <TextInput
        type="search"
        label={t('fleet.matrix.find')}
        value={search}
        onChange={setSearch}
      />
      <TextInput
        label={t('fleet.matrix.group')}
        options={[
          { value: '', label: t('fleet.matrix.allGroups') },
          ...titles.map(value => ({ value, label: value })),
        ]}
        SelectProps={{ displayEmpty: true }}
        InputLabelProps={{ shrink: true }}
        value={group}
        onChange={setChosen}
      />
    </div>
  );
  return { total: all.length, ...shown, controls };
}
