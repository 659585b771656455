import { Plus, X } from 'lucide-react';
import { type ReactNode, useId, useState } from 'react';
import { arrayText, itemsOf, membersOf, withMembers } from '../../server/core/send/json-text.ts';
import { type FieldModel, fieldModel, initialJson, type Property } from '../../server/core/send/schema-shape.ts';
import { variantFor, variantLabel } from '../../server/core/send/variants.ts';
import { Button, IconButton } from '../ui/button.tsx';
import { ChoiceInput, ChoicesInput, type JsonValueProps, TypedInput } from './value-inputs.tsx';
import './schema-field.css';

interface FieldProps extends JsonValueProps {
  name: string;
  schema: unknown;
  /** The whole schema, which `$ref` points into. */
  root: unknown;
  isRequired?: boolean;
  /** A control at the far end of the label. */
  aside?: ReactNode;
}

/** One field for each property of an object. Members that the schema does not name are kept. */
export function PropertyFields(props: JsonValueProps & { properties: Property[]; root: unknown }) {
  const { properties, root, json, onChange } = props;
  const members = membersOf(json);
  return properties.map(({ name, schema, isRequired }) => (
    <SchemaField
      key={name}
      {...{ name, schema, root, isRequired }}
      json={members.get(name)}
      onChange={(changed) => onChange(withMembers(json, { [name]: changed }))}
    />
  ));
}

function ListItems({ name, schema, root, json, onChange, isRequired }: FieldProps) {
  const items = itemsOf(json);
  const change = (changed: string[]): void =>
    onChange(changed.length > 0 || isRequired ? arrayText(changed) : undefined);
  return (
    <>
      {items.map((item, index) => (
        <SchemaField
          // oxlint-disable-next-line react/no-array-index-key -- an item has no identity but its place
          key={index}
          name={`${name}[${index}]`}
          {...{ schema, root }}
          json={item}
          onChange={(changed) => change(items.with(index, changed ?? initialJson(schema, root)))}
          aside={
            <IconButton label={`Remove ${name}[${index}]`} icon={X} onClick={() => change(items.toSpliced(index, 1))} />
          }
        />
      ))}
      <div>
        <Button icon={Plus} onClick={() => change([...items, initialJson(schema, root)])}>
          Add to {name}
        </Button>
      </div>
    </>
  );
}

function Variants({ variants, ...field }: FieldProps & { variants: unknown[] }) {
  const { name, root, json, onChange } = field;
  const [chosen, setChosen] = useState(() => variantFor(variants, root, json));
  return (
    <>
      <select
        aria-label={`Kind of ${name}`}
        value={chosen}
        onChange={({ target }) => {
          setChosen(target.selectedIndex);
          onChange(initialJson(variants[target.selectedIndex], root));
        }}
      >
        {variants.map((variant, index) => (
          // oxlint-disable-next-line react/no-array-index-key -- the list never changes
          <option key={index} value={index}>
            {variantLabel(variant, root)}
          </option>
        ))}
      </select>
      <SchemaField {...field} key={chosen} schema={variants[chosen]} aside={undefined} />
    </>
  );
}

/** What is inside a field that holds other fields. Nothing is opened unasked, since a schema may contain itself. */
function Nested({ model: { shape }, ...field }: FieldProps & { model: FieldModel }) {
  const { name, schema, root, json, onChange } = field;
  if (shape.kind === 'choices') return <ChoicesInput choices={shape.choices} json={json} onChange={onChange} />;
  if (shape.kind === 'list') return <ListItems {...field} schema={shape.item} />;
  if (json === undefined) {
    const first = shape.kind === 'variants' ? shape.variants[0] : schema;
    return (
      <div>
        <Button icon={Plus} onClick={() => onChange(initialJson(first, root))}>
          Set {name}
        </Button>
      </div>
    );
  }
  if (shape.kind === 'variants') return <Variants {...field} variants={shape.variants} />;
  return shape.kind === 'group' && <PropertyFields properties={shape.properties} {...{ root, json, onChange }} />;
}

export function SchemaField(field: FieldProps) {
  const { name, schema, root, isRequired, json, onChange } = field;
  const id = useId();
  const model = fieldModel(schema, root);
  const { shape, summary, title, description, fallback } = model;
  const isSingle = shape.kind === 'text' || shape.kind === 'json' || shape.kind === 'choice';
  const canUnset = !isRequired && json !== undefined && (shape.kind === 'group' || shape.kind === 'variants');
  // Pydantic titles every field with its own name in other letters.
  const isTitleNews = title?.replaceAll(/\W/g, '').toLowerCase() !== name.replaceAll(/[\W_]/g, '').toLowerCase();
  const hint = [isTitleNews && title, description].filter(Boolean).join(': ');
  const input = { id, json, onChange, fallback, 'aria-required': isRequired, 'aria-describedby': `${id}-hint` };

  return (
    <div className="schema-field" {...(!isSingle && { role: 'group', 'aria-labelledby': `${id}-name` })}>
      <div className="schema-field-head">
        <label id={`${id}-name`} className="code" htmlFor={isSingle ? id : undefined}>
          {name}
        </label>
        <span className="muted">{[summary, isRequired && 'required'].filter(Boolean).join(' · ')}</span>
        {field.aside ??
          (canUnset && <IconButton label={`Unset ${name}`} icon={X} onClick={() => onChange(undefined)} />)}
      </div>
      {shape.kind === 'choice' && <ChoiceInput {...input} choices={shape.choices} />}
      {(shape.kind === 'text' || shape.kind === 'json') && <TypedInput {...input} isText={shape.kind === 'text'} />}
      <p id={`${id}-hint`} className="schema-field-hint">
        {hint}
      </p>
      {!isSingle && (
        <div className="schema-field-nested stack">
          <Nested {...field} model={model} />
        </div>
      )}
    </div>
  );
}
