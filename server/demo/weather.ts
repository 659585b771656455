import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { z } from 'zod';

const FORECASTS = [
  { city: 'Tokyo', localName: '東京', weather: '晴れ、最高 12°C、最低 3°C' },
  { city: 'Osaka', localName: '大阪', weather: 'くもり、最高 10°C、最低 4°C' },
  { city: 'Sapporo', localName: '札幌', weather: '雪、最高 -2°C、最低 -8°C' },
];
const CITIES = FORECASTS.map(({ city }) => city);

function forecastFor(name: string): string | undefined {
  const found = FORECASTS.find(
    ({ city, localName }) => city.toLowerCase() === name.toLowerCase() || localName === name,
  );
  return found && `${found.localName}: ${found.weather}`;
}

/** The healthy server. Each broken demo adds one mistake to it. */
export function createWeatherServer(): McpServer {
  const server = new McpServer({ name: 'weather', version: '1.0.0' }, { capabilities: { logging: {} } });

  server.registerTool(
    'get_forecast',
    {
      description: "Today's forecast for a city. 都市の今日の天気予報を返します。",
      inputSchema: { city: z.string().default('Tokyo').describe(CITIES.join(', ')) },
      annotations: { readOnlyHint: true },
    },
    ({ city }) => {
      const forecast = forecastFor(city);
      const text = forecast ?? `No forecast for ${city}. Try ${CITIES.join(', ')}.`;
      return { content: [{ type: 'text', text }], isError: forecast === undefined };
    },
  );

  server.registerResource(
    'cities',
    'weather://cities',
    { title: '対応している都市', mimeType: 'text/plain' },
    (uri) => ({
      contents: [{ uri: uri.href, text: CITIES.join('\n') }],
    }),
  );

  return server;
}

export async function serveOnStdio(server: McpServer): Promise<void> {
  await server.connect(new StdioServerTransport());
  console.error('Weather server running on stdio (天気サーバーを起動しました)');
}
