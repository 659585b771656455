import { listing, result } from '../testing/story.ts';
import { testRule } from '../testing/test-rule.ts';

const withSchema = (inputSchema) => listing().stdout(result(1, { tools: [{ name: 'add_event', inputSchema }] }));
const withProperty = (schema) => withSchema({ type: 'object', properties: { day: schema } });

testRule('invalid-tool-schema', {
  finds: {
    'an array for properties': [
      withSchema({ type: 'object', properties: [] }),
      { marked: '"properties":[]', says: 'add_event' },
    ],
    'no schema': [withSchema(undefined), { says: 'inputSchema' }],
    'no type': [withSchema({}), { says: 'inputSchema.type' }],
    'a type from another language': [withProperty({ type: 'str' }), { marked: '"type":"str"' }],
    'required as a flag': [withProperty({ type: 'string', required: true }), { marked: '"required":true' }],
    'a bad branch of a union': [withProperty({ anyOf: [{ type: 'str' }] }), { says: 'day.anyOf[0].type' }],
    'a reference to nothing': [withProperty({ $ref: '#/$defs/Day' }), { says: '$ref' }],
    'a Zod object': [withSchema({ _def: {} }), { says: 'z.toJSONSchema' }],
    'snake case': [
      listing().stdout(result(1, { tools: [{ name: 'a', input_schema: {} }] })),
      { says: 'Rename `input_schema`' },
    ],
  },
  allows: {
    'unions, references and odd names': withProperty({
      type: ['object', 'null'],
      properties: { type: { $ref: '#' }, required: true },
    }),
  },
});
