import { CACHEABLE, discover, failure, greeted, MODERN_META, request, result, story } from '../testing/story.ts';
import { testRule } from '../testing/test-rule.ts';

const refused = () => greeted().stdout(failure(0, -32_022, 'Unsupported', { supported: ['2026-07-28'] }));

testRule('era-mismatch', {
  finds: {
    'a legacy client': [refused().finish(), { method: 'initialize' }],
    'a modern client': [
      story().stdin(discover()).stdout(failure('probe', -32_601)).finish(),
      { method: 'server/discover' },
    ],
    'a modern server that ignores initialize': [
      greeted().timeOut().finish().experiment('other-era', 'answered'),
      { cost: 'initialize' },
    ],
  },
  allows: {
    'a probe on a process of its own': story()
      .stdin(discover('server-discover-probe-1'))
      .stdout(failure('server-discover-probe-1', -32_601))
      .finish(),
    'a modern client whose first call fails': story()
      .stdin(request(1, 'tools/call', { name: 'no', ...MODERN_META }))
      .stdout(failure(1, -32_602))
      .stdin(request(2, 'tools/list', MODERN_META))
      .stdout(result(2, { ...CACHEABLE, tools: [] }))
      .finish(),

    'a client that goes on to the other era': refused()
      .stdin(discover())
      .stdout(result('probe', { ...CACHEABLE, supportedVersions: ['2026-07-28'], capabilities: {} }))
      .finish(),
  },
});
