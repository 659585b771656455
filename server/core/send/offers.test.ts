import { expect, test } from 'vitest';
import { offersOf } from './offers.ts';

const paramsOf = (lists, json) => JSON.parse(offersOf(lists)[0].offers[0].request(json)).params;

test('a template is expanded, and only its path is required', () => {
  const lists = { resourceTemplates: [{ uriTemplate: 'weather://{city}/now{?unit,days}' }] };
  expect(offersOf(lists)[0].offers[0].schema.required).toEqual(['city']);
  expect(paramsOf(lists, '{"city":"東京","days":"2"}')).toEqual({ uri: 'weather://%E6%9D%B1%E4%BA%AC/now?days=2' });
});

test('a broken template takes a whole URI', () => {
  expect(paramsOf({ resourceTemplates: [{ uriTemplate: 'a://{b' }] }, '{"uri":"a://1"}')).toEqual({ uri: 'a://1' });
});

test('a name that is listed twice is offered once, and empty kinds are left out', () => {
  const groups = offersOf({ tools: [{ name: 'a' }, { name: 'a' }, {}], prompts: [] });
  expect(groups).toMatchObject([{ title: 'Tools', offers: [{ name: 'a' }, { name: '' }] }]);
});
