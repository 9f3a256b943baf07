import type {
  CustomFieldValidator,
  FieldExtensionOptions,
} from '@backstage/plugin-scaffolder-react';
import { type ComponentType, Suspense, lazy } from 'react';
import type { FieldProps } from '../form/types';
import { useFreshForm } from '../form/useFreshForm';

// The fields bring the YAML writer and the validator along, so they load only with the form.
const load = () => import('./fields');

type FormField = Omit<FieldExtensionOptions, 'schema'>;

type Fields = Awaited<ReturnType<typeof load>>;

function field<Value>(
  name: string,
  pick: (fields: Fields) => ComponentType<FieldProps<Value>>,
  pickValidator?: (fields: Fields) => CustomFieldValidator<unknown>,
): FormField {
  const Field = lazy(async () => ({ default: pick(await load()) }));
  function FreshField(props: FieldProps<Value>): JSX.Element {
    return (
      <>
        <span hidden ref={useFreshForm(props.formContext?.formData)} />
        <Suspense fallback={null}>
          <Field {...props} />
        </Suspense>
      </>
    );
  }
  return {
    name: `ClusterRegistration${name}`,
    component: props => <FreshField {...(props as FieldProps<Value>)} />,
    validation:
      pickValidator &&
      (async (...args) => pickValidator(await load())(...args)),
  };
}

export const FORM_FIELDS: FormField[] = [
  field(
    'Name',
    m => m.NameField,
    m => m.validateIdentity,
  ),
  field('Target', m => m.TargetField),
  field('Owner', m => m.OwnerField),
  field('Namespace', m => m.NamespaceField),
  field('Description', m => m.DescriptionField),
  field('Profile', m => m.ProfileField),
  field('Preset', m => m.PresetField),
  field(
    'Spec',
    m => m.SpecField,
    m => m.validateRequest,
  ),
  field('Summary', m => m.SummaryField),
  field('Resource', m => m.ResourceField),
  field('DecommissionMode', m => m.ModeField),
  field('DecommissionEffects', m => m.EffectsField),
  field(
    'DecommissionConfirm',
    m => m.ConfirmField,
    m => m.validateDecommission,
  ),
  field('Resources', m => m.ResourcesField),
  field(
    'Change',
    m => m.ChangeField,
    m => m.validateChange,
  ),
  field('ImportTarget', m => m.ImportTargetField),
  field(
    'ImportNames',
    m => m.ImportNamesField,
    m => m.validateImportNames,
  ),
  field('ImportOwner', m => m.ImportOwnerField),
  field('ImportNamespace', m => m.ImportNamespaceField),
  field('ImportSecrets', m => m.ImportSecretsField),
  field('ImportShown', m => m.ImportShownField),
  field(
    'ImportPreview',
    m => m.ImportPreviewField,
    m => m.validateImport,
  ),
];
