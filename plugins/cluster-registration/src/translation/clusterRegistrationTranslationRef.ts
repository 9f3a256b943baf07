import { createTranslationRef } from '@backstage/frontend-plugin-api';
import { cardMessages } from './cardMessages';
import { commonMessages } from './commonMessages';
import { fleetMessages } from './fleetMessages';

/**
 * The plugin's messages, to translate or reword.
 *
 * @public
 */
export const clusterRegistrationTranslationRef = createTranslationRef({
  id: 'cluster-registration',
  messages: { ...commonMessages, card: cardMessages, fleet: fleetMessages },
});
