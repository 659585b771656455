import { failure, greeted, line, opened, request, result, welcome } from '../testing/story.ts';
import { testRule } from '../testing/test-rule.ts';

const withId = (value, id) => line(value).replace('"id":1', `"id":${id}`);
const pinged = (id) => opened().stdin(withId(request(1, 'ping'), id));

testRule('id-mismatch', {
  finds: {
    'a number as a string': [pinged(1).stdout(result('1')), { marked: '"id":"1"', cost: 'ping' }],
    'a string as a number': [pinged('"1"').stdout(result(1)), { says: 'turned into a number' }],
    'rounding past 2^53': [
      pinged('9007199254740993').stdout(withId(result(1), '9007199254740992')),
      { says: 'rounded' },
    ],
    'id 0 taken for none': [greeted().stdout(welcome({}, null)), { cost: 'initialize' }],
  },
  allows: { 'a large id kept whole': pinged('9007199254740993').stdout(withId(result(1), '9007199254740993')) },
  leaves: {
    'a server that says why it cannot start': [
      greeted()
        .stdout(failure(null, -32_603, 'API_KEY is required'))
        .exit(1),
      'handshake-rejected',
    ],
  },
});
