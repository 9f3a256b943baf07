import { readUses } from './readUses';

const A = '.metadata.annotations';
const usesIn = (template, goTemplate = true) =>
  readUses([template], goTemplate).map(use =>
    [
      use.map[0],
      use.key ?? '*',
      use.required ? 'required' : (use.default ?? 'optional'),
    ].join(' '),
  );

it.each([
  [`{{ ${A}.a }}`, 'a a required'],
  ['{{.metadata.labels.env | lower}}', 'l env required'],
  [`{{ index ${A} "x.org/a" | trimPrefix "*." }}`, 'a x.org/a required'],
  ['{{ index . "metadata" "annotations" `a` }}', 'a a required'],
  [`{{ (index $ "metadata").labels.a }}`, 'l a required'],
  [`{{ get ${A} "a" | default "1 | 2)" }}`, 'a a 1 | 2)'],
  [`{{ default "v" (index (default (dict) ${A}) "a") }}`, 'a a v'],
  [`{{ default .name (index ${A} "a") }}`, 'a a optional'],
  [
    `{{ default (index ${A} "b") (index ${A} "a") }}`,
    'a a optional',
    'a b optional',
  ],
  [`{{ or (index ${A} "a") "v" }}`, 'a a v'],
  ['{{ dig "metadata" "annotations" "a" "v" . }}', 'a a v'],
  [
    '{{ $c := toJson . | fromJson }}{{ dig "annotations" "a" "" $c.metadata }}',
    'a a optional',
  ],
  [`{{- $a := default (dict) ${A} }}\n{{ index $a "a" }}`, 'a a required'],
  [
    `{{ if hasKey ${A} "a" }}{{ ${A}.a }}{{ end }}{{ ${A}.b }}`,
    'a a optional',
    'a b required',
  ],
  [`{{ with ${A} }}{{ .a }}{{ else }}{{ .name }}{{ end }}`, 'a a optional'],
  [`{{ eq (index .metadata.labels "a") "true" }}`, 'l a optional'],
  [`{{ default "v" ${A}.a }} {{ ${A}.a }}`, 'a a required'],
  [`{{ index ${A} (printf "%s_role" .values.chart) }}`, 'a * optional'],
  ['{{ range $k, $v := .metadata.labels }}{{ $k }}{{ end }}', 'l * optional'],
  [`{{/* ${A}.a */}} metadata.labels.b {{ .name }}`],
  [`{{ index ( ${A} }} {{ ) | }}`, 'a * optional'],
])('reads %s', (template, ...expected) => {
  expect(usesIn(template)).toEqual(expected);
});

it('takes dots for part of the key in the older syntax', () => {
  expect(
    usesIn('{{metadata.annotations.x.org/a}}/{{ metadata.labels.env }}', false),
  ).toEqual(['a x.org/a required', 'l env required']);
});
