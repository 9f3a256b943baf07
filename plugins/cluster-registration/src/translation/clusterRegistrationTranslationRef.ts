import { createTranslationRef } from '@backstage/frontend-plugin-api';
import { cardMessages } from './cardMessages';
import { commonMessages } from './commonMessages';
import { detailMessages } from './detailMessages';
import { doctorMessages } from './doctorMessages';
import { fleetMessages } from './fleetMessages';
import { importMessages } from './importMessages';

/**
 * The plugin's messages, to translate or reword.
 *
 * @public
 */
export const clusterRegistrationTranslationRef = createTranslationRef({
  id: 'cluster-registration',
  messages: {
    ...commonMessages,
    card: cardMessages,
    detail: detailMessages,
    doctor: doctorMessages,
    fleet: fleetMessages,
    import: importMessages,
  },
});
