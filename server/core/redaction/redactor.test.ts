import { inspect } from 'node:util';
import { describe, expect, test } from 'vitest';
import { toWireText } from '../text/wire-text.ts';
import { noise, privateKey, shapedSecrets } from './testing/fake-secrets.ts';
import { answer, brief, call, line, type Setting, share } from '../testing/share.ts';
import { valueIdOf } from './words.ts';

const { github = '' } = shapedSecrets();

const log = async (text: string, setting?: Setting) => brief((await share([['stderr', text]], setting)).stderr);
const stdout = async (text: string, setting?: Setting) => brief((await share([['stdout', text]], setting)).stdout);

describe('in a log', () => {
  test.each([
    ['mail alice.b+x@example.co.jp.', 'mail ‹email›.'],
    ['at /Users/alice/app/index.js:3', 'at /Users/‹user›/app/index.js:3'],
    ['in /home/太郎 and file:///home/bob/x', 'in /home/‹user› and file:///home/‹user›/x'],
    ['/Users/jane roe/x C:\\Users\\山田　太郎\\x', '/Users/‹user›/x C:\\Users\\‹user›\\x'],
    ['File "C:\\Users\\John Smith\\main.py"', 'File "C:\\Users\\‹user›\\main.py"'],
    ['{"cwd":"c:\\\\users\\\\tom\\\\app"}', '{"cwd":"c:\\\\users\\\\‹user›\\\\app"}'],
    ['GET /?file=%2Fhome%2Falice%2Fx&to=bob%40example.com', 'GET /?file=%2Fhome%2F‹user›%2Fx&to=‹email›'],
    ['postgres://app:tiger@db.example.com/main', 'postgres://app:‹credential›@db.example.com/main'],
    ['{"msg":"a\\nbob@example.com"}', '{"msg":"a\\n‹email›"}'],
    [
      '{"body":"{\\"password\\":\\"ti\\\\\\"ger\\",\\"a\\":1}"}',
      '{"body":"{\\"password\\":\\"‹credential›\\",\\"a\\":1}"}',
    ],
    ['{"credentials":{"id":"abc","pin":4821},"port":80}', '{"credentials":{"id":"‹credential›","pin":0},"port":80}'],
    ["{ password: \u001b[32m'tiger'\u001b[39m }", "{ password: \u001b[32m'‹credential›'\u001b[39m }"],
    ['hunter22 was refused\npassword=hunter22', '‹credential› was refused\npassword=‹credential›'],
    [`blob ${btoa('{"password":"tiger"}')}`, 'blob ‹credential›'],
    [privateKey([noise(64), 'QQ=='], '\r\n'), privateKey(['‹credential›', '‹credential›'], '\r\n')],
  ])('%s', async (text, expected) => {
    expect(await log(text)).toBe(expected);
  });

  test.each([
    '[dotenv@17.2.1] injecting env (2) from .env -- tip: 🔐 encrypt with Dotenvx: https://dotenvx.com',
    '天気サーバーを起動しました\r\n\n',
    "    at Module._compile (node:internal/modules/cjs/loader:1521:14) {\n  code: 'MODULE_NOT_FOUND',\n  requireStack: []\n}\n",
    '{"level":30,"time":1798949550000,"pid":7,"msg":"listening"}',
    'git@github.com:acme/weather.git',
    'see https://example.com/home/about and icon@2x.png',
    'built for x86_64-Linux/AB+cdEF',
  ])('%s stays', async (text) => {
    expect(await log(text)).toBe(text);
  });

  test('a mirrored message that is cut short takes no later line with it', async () => {
    expect(await log(`recv ${call(1, { city: 'Kyoto by the river' }).slice(0, -12)}\nError: no route\n`)).toMatch(
      /"city":"‹content›\nError: no route\n$/,
    );
  });
});

describe('environment values', () => {
  test('go wherever they are printed, though only their fingerprints were stored', async () => {
    const env = { WORKSPACE: 'acme "north" 東京', DB_URL: 'postgres://app:tiger-lily@db/main' };
    const text = `${env.WORKSPACE} ${JSON.stringify(env.WORKSPACE)} ${encodeURIComponent(env.WORKSPACE)} xtiger-lilyx`;
    expect(await log(text, { env })).toBe('‹environment› "‹environment›" ‹environment› x‹environment›x');
  });

  test('go in a form, in hex, and line by line', async () => {
    const env = { LOGIN: 'quiet heron', NOTE: 'the first of two\nand the second' };
    const text = `${new URLSearchParams({ a: env.LOGIN }).toString()} ${inspect(Buffer.from(env.LOGIN))} > and the second`;
    expect(await log(text, { env })).toBe('a=‹environment› <Buffer ‹environment›> > ‹environment›');
  });

  test('go from hex and UTF-16 also when they are not ASCII', async () => {
    const env = { LOGIN: 'heron "p@ss/日本' };
    expect(await log(Buffer.from(env.LOGIN).toString('hex'), { env })).toBe('‹environment›');
    const { stderr } = await share([['stderr', toWireText(Buffer.from(`as ${env.LOGIN} now\n`, 'utf16le'))]], { env });
    expect(brief(stderr.replaceAll('\0', ''))).toBe('as ‹environment›\udcff now\n');
  });

  test('go when they are cut short, folded by a console, or encoded twice', async () => {
    const key = noise(40);
    const env = { SERVICE: key };
    expect(await log(`using ${key.slice(0, 20)}...`, { env })).toBe('using ‹environment›...');
    const folded = `INFO ${key.slice(0, 9)}  server.py:12\n          ${key.slice(9)} \n`;
    expect(await log(folded, { env })).toBe('INFO ‹environment›\n          ‹environment› \n');
    expect(await log(btoa(JSON.stringify({ note: 'x'.repeat(9000), v: 'a"b cd' })), { env: { A: 'a"b cd' } })).toBe(
      '‹environment›',
    );
  });

  test.each([
    '{"jsonrpc":"2.0","id":2 tigerlily ,"result":{}}',
    '{"jsonrpc":"2.tigerlily\n0"}',
    '{"jsonrpc":"2. tigerlily 0"}',
    '{"id":"tigerlily","level":30}',
  ])('go from what only looks like an envelope: %s', async (text) => {
    expect(await stdout(text, { env: { A: 'tigerlily' }, mode: 'keep-content' })).toBe(
      text.replace('tigerlily', '‹environment›'),
    );
  });

  test('spare ordinary values and the envelope', async () => {
    const env = {
      A: '1',
      B: 'true',
      C: 'jsonrpc',
      D: 'tools/list',
      E: '2025-11-25',
      API_KEY: 'result',
      F: 'production',
    };
    const text =
      line({ id: 1, method: 'tools/list' }) + line({ id: 1, result: { protocolVersion: '2025-11-25', isError: true } });
    expect(await stdout(`production 1 true\n${text}`, { env })).toBe(`production 1 true\n${text}`);
  });
});

describe('user content', () => {
  test('goes, while the bytes around it stay as they were written', async () => {
    const text =
      '{ "id" : 9007199254740993,"method":"tools/call", "params":{"name":"f","arguments":{"a":"\\u6771","n":1.50,"ok":true,"Jane Roe":[]}}}\r\n';
    expect(await stdout(text)).toBe(
      text.replace('\\u6771', '‹content›').replace('1.50', '0').replace('Jane Roe', '‹content›'),
    );
  });

  test('keeps the formats that schemas ask for', async () => {
    const content = [
      { type: 'image', mimeType: 'image/png', data: btoa('pixels') },
      { type: 'resource_link', uri: 'file:///plans.txt' },
    ];
    const shared = await share([['stdout', line({ id: 1, result: { content } })]]);
    expect(JSON.parse(shared.stdout).result.content).toEqual([
      { type: 'image', mimeType: 'image/png', data: 'REDACTED+content+1++' },
      { type: 'resource_link', uri: 'file:///REDACTED-content-2' },
    ]);
  });

  test.each([
    { method: 'prompts/get', params: { name: 'greet', arguments: { who: 'Jane Roe' } } },
    { method: 'resources/read', params: { uri: 'notes://Jane Roe' } },
    {
      method: 'sampling/createMessage',
      params: { systemPrompt: 'Jane', messages: [{ role: 'user', content: { type: 'text', text: 'Roe' } }] },
    },
    {
      method: 'elicitation/create',
      params: {
        message: 'Jane?',
        requestedSchema: { type: 'object', properties: { who: { type: 'string', default: 'Roe' } } },
      },
    },
    { method: 'completion/complete', params: { argument: { name: 'who', value: 'Jane' } } },
    { method: 'vendor/new', params: { anything: ['Jane'], _meta: { note: 'Roe' } } },
    { result: { action: 'accept', content: { who: 'Jane Roe' } } },
    { result: { contents: [{ uri: 'notes://Jane', text: 'Roe' }] } },
    { result: { description: 'Jane', messages: [{ role: 'user', content: { type: 'audio', data: 'Roe=' } }] } },
  ])('goes from %j', async (message) => {
    const text = line({ id: 1, ...message });
    const shared = await stdout(text);
    expect(shared).not.toMatch(/Jane|Roe/);
    expect(shared.match(/"\w+":/g)).toEqual(text.match(/"\w+":/g));
  });

  test('is not what a tool definition holds, apart from a default password', async () => {
    const properties = {
      city: { enum: ['Tokyo'] },
      password: { type: 'string', description: 'The password', default: 'tiger' },
    };
    const list = line({
      id: 2,
      result: { tools: [{ name: 'login', inputSchema: { properties, required: ['password', 'city'] } }] },
    });
    const shared = await share([
      ['stdin', call(1, { city: 'Tokyo' })],
      ['stdout', list],
    ]);
    expect(brief(shared.stdout)).toBe(list.replace('tiger', '‹credential›'));
  });

  test.each([
    ['Tokyo', 'fetching tokyo now', 'fetching ‹content› now'],
    ['東京', '東京の天気を取得', '‹content›の天気を取得'],
    ['東京', "args={'city': '\\u6771\\u4eac'}", "args={'city': '‹content›'}"],
    ['東京', 'query \udc93\udc8c\udc8b\udc9e done', 'query ‹content›\udcff done'],
    ['my biopsy results came back on Monday', 'q=my+biopsy+results+came... sent', 'q=‹content›... sent'],
    ['Jane Roe', 'INFO for Jane   a.py:1\n          Roe  \n', 'INFO for ‹content›\n          ‹content›  \n'],
    ['first line\nJane Roe', 'name: Jane Roe', 'name: ‹content›'],
    ['{"patient":"Jane Roe"}', 'patient Jane Roe', 'patient ‹content›'],
    [4_111_111_111, 'card 4111111111', 'card ‹content›'],
    [42, 'at index.js:42', 'at index.js:42'],
  ])('%s is recognised in a log, also before it crosses', async (value, text, expected) => {
    const shared = await share([
      ['stderr', text],
      ['stdin', call(1, { value })],
    ]);
    expect(brief(shared.stderr)).toBe(expected);
  });

  test.each([
    ['a raw newline', '{"jsonrpc":"2.0","id":1,"result":{"text":"Jane\nRoe"}}\nstarted\n'],
    [
      'unescaped quotes',
      '{"jsonrpc":"2.0","id":1,"result":{"text":"{"id":5,"a":"Jane"}}} said "Roe", twice"}}\nstarted\n',
    ],
    [
      'a message inside it',
      `{"result":{"text":"Jane${line({ method: 'ping', id: 2 })}Roe"},"jsonrpc":"2.0","id":1}\nstarted\n`,
    ],
    ['a log inside a key', '{"jsonrpc":"2.0","id":1,"resLOG\nult":{"content":[{"text":"Jane Roe"}]}}\nstarted\n'],
    ["Python's print", "{'jsonrpc': '2.0', 'id': 1, 'result': {'content': [{'text': \"Jane's Roe\"}]}}\nstarted\n"],
    ["Node's console.log", "{\n  jsonrpc: '2.0',\n  result: { content: [ { text: 'Jane Roe' } ] }\n}\nstarted\n"],
    ['glue that opens a brace', `{"half ${answer(1, 'Jane Roe')}started\n`],
    ['a missing comma', '{"jsonrpc":"2.0","id":1 "result":{"content":[{"text":"Jane Roe"}]}}\nstarted\n'],
    ['a missing quote', '{"jsonrpc:"2.0","id":1,"result":{"content":[{"text":"Jane Roe"}]}}\nstarted\n'],
    ['a quote too many', '{"jsonrpc":"2.0","id"":1,"result":{"rows":["Jane Roe"]}}\nstarted\n'],
    ['an early brace', '{"jsonrpc":"2.0","id":1},"result":"Jane Roe"}\nstarted\n'],
    [
      'a message inside its many lines',
      `{\n  "result": {\n    "cont${line({ method: 'ping', id: 2 })}ent": [\n      "Jane"\n    ],\n    "a": "Roe"\n  }\n}\nstarted\n`,
    ],
    [
      'a message between its lines',
      `{\n  "result": {\n${line({ method: 'ping', id: 2 })}    "a": "Jane Roe"\n  }\n}\nstarted\n`,
    ],
    [
      'a message inside its line',
      `{"result":{"text":"Jane${line({ method: 'ping', id: 2 }).trim()}Roe"},"jsonrpc":"2.0","id":1}\nstarted\n`,
    ],
    [
      'a message before a value',
      `{"jsonrpc":"2.0","id":1,"result":{"a":${line({ method: 'ping', id: 2 })}"janeRoe"}}\nstarted\n`,
    ],
    ['UTF-16', `${answer(1, 'Jane Roe').replaceAll(/[^]/g, '$&\0')}started\n`],
  ])('goes from a message with %s, and the next stray line stays', async (_, text) => {
    const { everything, stdout: after } = await share([['stdout', text]]);
    expect(everything).not.toMatch(/Jane|Roe/);
    expect(after).toMatch(/started\n$/);
    expect(after.split('\n')).toHaveLength(text.split('\n').length);
  });
});

describe('options', () => {
  const traffic = call(1, { city: 'Tokyo', apiKey: 'tiger', note: `use ${github} at acme` });

  test('keep-content keeps content but never credentials', async () => {
    expect(await stdout(traffic, { mode: 'keep-content' })).toBe(
      traffic.replace('tiger', '‹credential›').replace(github, '‹credential›'),
    );
  });

  test('keep-content keeps an image, whatever its letters spell, and a random id stays', async () => {
    const data = `${noise(600)}AIza${noise(600, 2)}`;
    const text = line({ id: noise(32), result: { content: [{ type: 'image', data }] } });
    expect(await stdout(text, { mode: 'keep-content' })).toBe(text);
  });

  test('chosen text goes everywhere but from the envelope', async () => {
    expect(await stdout(`acme tools\n${traffic}`, { mode: 'keep-content', redact: ['acme', 'tools', '","'] })).toMatch(
      /^‹chosen› ‹chosen›\n\{"jsonrpc":"2.0","id":1,"method":"tools\/call",.* at ‹chosen›"\}\}\}\n$/,
    );
  });

  test('a kept value stays everywhere, and a secret inside it still goes', async () => {
    const keep = [valueIdOf('Tokyo', 'content'), valueIdOf(`use ${github} at acme`, 'content')];
    expect(await stdout(`in Tokyo\n${traffic}`, { keep })).toMatch(/^in Tokyo\n.*"Tokyo".*"use ‹credential› at acme"/);
  });

  test('structure-only describes text, and keeps methods and ids', async () => {
    expect(await stdout(`\ufeffstarted\n\n起動${call(1, { city: 'Tokyo' })}`, { mode: 'structure-only' })).toBe(
      '\ufeffASCII text, 7 bytes\n\nUTF-8 text, 6 bytes{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"‹text›","arguments":{"‹text›":"‹content›"}}}\n',
    );
  });
});

test('equal values get equal placeholders, however they are written', async () => {
  const shared = await share([
    ['stdin', call(1, { to: '東京', from: 'Osaka' })],
    ['stdout', answer(1, 'TOKYO').replace('TOKYO', '\\u6771\\u4eac')],
    ['stderr', 'to 東京\n'],
  ]);
  const [tokyo, osaka] = shared.stdin.match(/REDACTED-\w+-\d+/g) ?? [];
  expect(osaka).not.toBe(tokyo);
  expect(shared.stdout).toContain(`"${tokyo}"`);
  expect(shared.stderr).toBe(`to ${tokyo}\n`);
  expect(shared.counts).toEqual({ content: 4 });
});

test('a private key is found across the edge of a block', async () => {
  const key = privateKey([noise(64), 'shortTail'], '\n').split(/(?<=\n)/);
  const shared = await share([
    ['stderr', `${'filler\n'.repeat(40_000)}${key[0]}${key[1]}`],
    ['stderr', key.slice(2).join('')],
  ]);
  expect(shared.stderr).not.toContain('shortTail');
});
