import { describe, expect, test } from 'vitest';
import { findCertainCredentials, findCredentials } from './credentials.ts';
import { noise, privateKey, shapedSecrets } from './testing/fake-secrets.ts';

const valuesIn = (text: string, find = findCredentials) => find(text).map(({ start, end }) => text.slice(start, end));

describe('findCredentials', () => {
  test.each(Object.entries(shapedSecrets()))('knows a %s key by its shape, and is certain', (_, secret) => {
    expect(valuesIn(`using ${secret}, retrying`)).toEqual([secret]);
    expect(valuesIn(`using ${secret}, retrying`, findCertainCredentials)).toEqual([secret]);
  });

  test.each([
    ['password=§ user=bob', 'hunter'],
    ['DB_PASSWORD: §', 'p@ss;w0rd!'],
    ['PGPASSWORD=§ psql', 'swordfish'],
    ['{"clientSecret": "§", "a": 1}', 'two \\" words'],
    ["{'api_key': '§'}", 'abcdef'],
    ['{ accessToken: `§` }', 'abcdef'],
    ['{"pin":§}', '4821'],
    ['GET /v1?appid=§&units=metric', '0f3a9c1b22d4'],
    ['Server=db;Pwd=§;Database=x', 'tiger'],
    ['<password>§</password>', 'tiger'],
    ['Authorization: Bearer §', 'opaque'],
    ['"authorization":"Basic §"', 'Ym9iOnRpZ2Vy'],
    ['sent Bearer §.', 'abc123def456'],
    ['Cookie: §', 'sid=abc; theme=dark'],
    ["[('X-Api-Key', '§')]", 'tiger'],
    ['{"name":"API_TOKEN","value":"§"}', 'tiger'],
    ["argv: [ '--token', '§' ]", 'tiger'],
    ['run --api-key § --verbose', 'tiger'],
    ['the password is §', 'tiger1234'],
    ['API key: §', 'tiger'],
    ['パスワード：§、再試行', 'tiger'],
    ['postgres://app:§@db.internal/main', 'p@ss/word'],
    ['redis://:§@cache:6379', 'tiger'],
    ['curl -u bob:§ host', 'tiger'],
    ['app:§@tcp(db:3306)/main', 'tiger'],
    ['password:\n  §\n', 'tiger'],
    ['password: §\nuser: bob', 'correct horse battery'],
    ['password=§ user=bob', '(ti"ger$'],
    ['API_KEYS=[§]', 'tiger,lily'],
    ['Incorrect API key provided: §.', 'abcd1234efgh'],
    ['Authorization: §', 'Splunk tiger'],
    ['GET /callback?code=§&state=1', 'abcdefghijklmnop'],
    ["[(b'authorization', b'Bearer §')]", 'tiger'],
    ["auth=('bob', '§')", 'tiger'],
    ['<add key="ApiKey" value="§" />', 'tiger'],
    ['<wsse:Password Type="text">§</wsse:Password>', 'tiger'],
    ['["password"]=> string(5) "§"', 'tiger'],
    ['| API_KEY | § |', 'abcd1234efgh'],
    ['Using token §', 'several-plain-words'],
    ['login password: § for user bob', 'Swordfish'],
    ['MAPS_KEY=§', 'tiger'],
    ['password: §', 'MY_OWN_SECRET'],
    ['mysql -uroot -p§ shop', 'tiger'],
    ["CREATE USER bob IDENTIFIED BY '§'", 'tiger'],
    ['{"value":"§","name":"API_TOKEN"}', 'tiger'],
    ['APIキー「§」は無効です', 'tigerlily'],
    ['got § back', noise(32)],
  ])('finds the value in %s', (template, value) => {
    expect(valuesIn(template.replace('§', value))).toEqual([value]);
  });

  test('finds the body of a private key, also when it is cut short', () => {
    const key = privateKey([noise(64), noise(64, 2), 'QQ==']);
    expect(valuesIn(key)).toEqual([`${noise(64)}\n${noise(64, 2)}\nQQ==\n`]);
    expect(valuesIn(key.slice(0, 120))).toEqual([key.slice(32, 120)]);
  });

  test.each([
    'Error: Missing API key: OPENWEATHER_API_KEY',
    "KeyError: 'GITHUB_TOKEN'",
    'api_key = os.environ["API_KEY"]',
    'SyntaxError: Unexpected token \'s\', "started" is not valid JSON',
    'token: expired',
    'Args:\n    api_key: OpenWeather API key\n    password: Database password\n    secret: Used to sign requests',
    'Failed to load credentials: ENOENT: no such file',
    'Invalid token: signature has expired',
    'API key: <not set>',
    'credentials: /etc/app/credentials.json',
    'const token = req.headers.authorization;',
    'client = OpenAI(api_key=api_key)',
    'def login(password: str, token: Optional[str] = None):',
    'at getToken (/app/src/auth/token.js:12:5)',
    '  --token TOKEN     GitHub token',
    'getOAuth2AccessTokenForUserV2Async',
    'token = get_token(name)',
    'API_KEY: environment variable is required',
    'password: must be set',
    'Your API token: get one from the dashboard',
    '{"progressToken":"abc123def456","maxTokens":100000}',
    '{"password":{"type":"string"},"required":["password","username"]}',
    'at verify (/app/node_modules/jsonwebtoken/auth.js:12:5)',
    'listening on http://localhost:3000/@scope/name',
    'PWD=/srv/app',
    'Bearer authentication failed',
    'task-runner-for-the-weather-server started',
    'commit 3f786850e387550fdab836ed7e6dc881de23001b',
    'password=REDACTED-credential-12 Bearer REDACTED-credential-3 postgres://a:REDACTED-environment-1@db',
  ])('leaves %s alone', (text) => {
    expect(valuesIn(text)).toEqual([]);
  });
});

test.each([
  'password: hunter',
  'cache key=user1234abcd',
  `request ${noise(32)}`,
  'set API_KEY=your-key-here-123',
  'try postgres://user:password@localhost/db',
  `api_key=${noise(12)}...`,
])('findCertainCredentials raises no alarm for %s', (text) => {
  expect(findCertainCredentials(text)).toEqual([]);
});
