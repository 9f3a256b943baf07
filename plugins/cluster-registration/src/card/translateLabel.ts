import { commonMessages } from '../translation/commonMessages';
import type { Translate } from '../translation/useTranslation';

/** A word that a profile from the configuration chose stays as it is. */
export function translateLabel(t: Translate, label: string): string {
  if (label === 'Registered' || label === 'Updating' || label === 'Retrying') {
    return t(`card.label.${label}`);
  }
  return Object.keys(commonMessages.phase).includes(label)
    ? t(`phase.${label as keyof typeof commonMessages.phase}`)
    : label;
}
