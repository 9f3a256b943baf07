import { test } from './support/fixtures';
import { walkJourney } from './support/walkJourney';

// The replicas' test walks it in the dark theme.
test('from the form to a registered cluster', ({ page, sandbox, capture }) =>
  walkJourney({ page, sandbox, capture }, 'payments-dev', 'light'));
