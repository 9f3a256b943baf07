import InputAdornment from '@material-ui/core/InputAdornment';
import SearchIcon from '@material-ui/icons/Search';
import { useEffect, useRef, useState } from 'react';
import useDebounce from 'react-use/esm/useDebounce';
import { TextInput } from '../../components/TextInput';
import { useTranslation } from '../../translation/useTranslation';
import type { FleetQuery } from '../useFleetQuery';

const PAUSE_MS = 150;

export function SearchBox({
  query,
  className,
}: {
  query: FleetQuery;
  className: string;
}): JSX.Element {
  const t = useTranslation();
  const inUrl = query.filter.search ?? '';
  const [text, setText] = useState(inUrl);
  const sent = useRef(inUrl);

  // Follows the Back button, but not the echo of what was typed a moment ago.
  useEffect(() => {
    if (inUrl !== sent.current) {
      sent.current = inUrl;
      setText(inUrl);
    }
  }, [inUrl]);

  useDebounce(
    () => {
      if (text !== sent.current) {
        const replace = sent.current !== '';
        sent.current = text;
        query.update(
          { filter: { ...query.filter, search: text } },
          { replace },
        );
      }
    },
    PAUSE_MS,
    [text, query],
  );

  return (
    <TextInput
      className={className}
      type="search"
      label={t('fleet.filter.search')}
      placeholder={t('fleet.filter.searchHint')}
      value={text}
      onChange={setText}
      InputProps={{
        startAdornment: (
          <InputAdornment position="start">
            <SearchIcon fontSize="small" color="action" />
          </InputAdornment>
        ),
      }}
    />
  );
}
