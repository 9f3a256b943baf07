import { commonMessages } from '../translation/commonMessages';
import type { Translate } from '../translation/useTranslation';

const LABELS = ['Registered', 'Installing', 'Updating', 'Retrying'] as const;

/** A word that a profile from the configuration chose stays as it is. */
export function translateLabel(t: Translate, label: string): string {
  const known = LABELS.find(each => each === label);
  if (known) {
    return t(`card.label.${known}`);
  }
  if (label === 'Unknown') {
    return t('card.label.unknown');
  }
  return Object.keys(commonMessages.phase).includes(label)
    ? t(`phase.${label as keyof typeof commonMessages.phase}`)
    : label;
}
