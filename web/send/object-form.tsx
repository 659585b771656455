import { schemaProblem } from '../../server/core/send/schema-problem.ts';
import { fieldModel } from '../../server/core/send/schema-shape.ts';
import { parseJson } from '../../server/core/text/json.ts';
import { Prose } from '../ui/prose.tsx';
import { PropertyFields, SchemaField } from './schema-field.tsx';

interface ObjectFormProps {
  schema: unknown;
  json: string;
  onChange: (json: string) => void;
}

/** The fields for a schema whose value is an object. */
export function ObjectForm({ schema, json, onChange }: ObjectFormProps) {
  const { shape, isOpen } = fieldModel(schema, schema);
  const value = { root: schema, json, onChange: (changed = '{}') => onChange(changed) };
  if (shape.kind === 'group') return <PropertyFields properties={shape.properties} {...value} />;
  return (
    (shape.kind === 'variants' || isOpen) && <SchemaField name="arguments" schema={schema} isRequired {...value} />
  );
}

/** It never blocks a form: how a server takes wrong input is worth seeing too. */
export function SchemaProblem({ schema, json }: Omit<ObjectFormProps, 'onChange'>) {
  const problem = schemaProblem(schema, parseJson(json));
  return <output className="schema-problem">{problem && <Prose text={problem} />}</output>;
}
