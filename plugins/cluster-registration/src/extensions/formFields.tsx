import type { FieldExtensionOptions } from '@backstage/plugin-scaffolder-react';
import { Suspense, lazy } from 'react';
import type { FieldProps } from '../form/types';
import { useFreshForm } from '../form/useFreshForm';

// The fields bring the YAML writer and the validator along, so they load only with the form.
const load = () => import('./fields');

type FormField = Omit<FieldExtensionOptions, 'schema'>;

type ExportName = keyof Awaited<ReturnType<typeof load>>;

type FieldName<Name = ExportName> = Name extends `${infer Short}Field`
  ? Short
  : never;

/** The component is the export `<name>Field`, and templates know it as `ClusterRegistration<name>`. */
function field(
  name: FieldName,
  validator?: ExportName & `validate${string}`,
): FormField {
  const Field = lazy(async () => {
    const fields = await load();
    return { default: fields.kept(name, fields[`${name}Field`]) };
  });
  function FreshField(props: FieldProps<unknown>): JSX.Element {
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
    component: props => <FreshField {...(props as FieldProps<unknown>)} />,
    validation:
      validator && (async (...args) => (await load())[validator](...args)),
  };
}

export const FORM_FIELDS: FormField[] = [
  field('Name', 'validateIdentity'),
  field('Target'),
  field('Owner'),
  field('Namespace'),
  field('Description'),
  field('Profile'),
  field('Preset'),
  field('Spec', 'validateRequest'),
  field('Labels'),
  field('Annotations'),
  field('Summary'),
  field('Resource'),
  field('DecommissionMode'),
  field('DecommissionEffects'),
  field('DecommissionConfirm', 'validateDecommission'),
  field('Resources'),
  field('Change', 'validateChange'),
  field('ImportTarget'),
  field('ImportNames', 'validateImportNames'),
  field('ImportOwner'),
  field('ImportNamespace'),
  field('ImportSecrets'),
  field('ImportShown'),
  field('ImportPreview', 'validateImport'),
];
