import { useEntity } from '@backstage/plugin-catalog-react';
import {
  RESOURCE_ANNOTATION,
  parseResourceRef,
} from '@cluster-registration/backstage-plugin-cluster-registration-common';
import type { ComponentType } from 'react';
import { Notice } from '../components/Notice';
import { Panel } from '../components/Panel';
import { useTranslation } from '../translation/useTranslation';

type WithResourceRefProps = {
  /** Of the panel that explains a bad annotation. */
  title: string;
  component: ComponentType<{ resourceRef: string }>;
};

/** Shows a component for the resource that the entity's annotation names. */
export function WithResourceRef({
  title,
  component: Component,
}: WithResourceRefProps): JSX.Element {
  const t = useTranslation();
  const resourceRef =
    useEntity().entity.metadata.annotations?.[RESOURCE_ANNOTATION] ?? '';
  // The key drops all that was known when the entity changes.
  return parseResourceRef(resourceRef) ? (
    <Component key={resourceRef} resourceRef={resourceRef} />
  ) : (
    <Panel title={title}>
      <Notice
        severity="error"
        title={t('card.badAnnotation.title')}
        detail={JSON.stringify(resourceRef)}
      >
        {t('card.badAnnotation.text', { annotation: RESOURCE_ANNOTATION })}
      </Notice>
    </Panel>
  );
}
